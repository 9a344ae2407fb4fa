"""Everything that decides how a run learns. Each field is also a flag."""

import argparse
from dataclasses import dataclass, field, fields
from typing import Any, Self

from training.command import Refusal


def _setting(default: float, least: float, most: float, meaning: str) -> Any:
    return field(default=default, metadata={"range": (least, most), "help": meaning})


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Settings:
    """What every kind of run has."""

    seed: int = _setting(1, 0, 2**32, "fixes the whole run")

    def __post_init__(self) -> None:
        for setting in fields(self):
            least, most = setting.metadata["range"]
            if not least <= getattr(self, setting.name) <= most:
                raise Refusal(f"{_flag(setting.name)} must be from {least} to {most}")

    @classmethod
    def add_flags(cls, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu", help="where to train (cpu)")
        for setting in fields(cls):
            meaning = f"{setting.metadata['help']} ({setting.default})"
            parser.add_argument(
                _flag(setting.name), type=setting.type, default=setting.default, metavar="N", help=meaning
            )

    @classmethod
    def from_flags(cls, flags: argparse.Namespace) -> Self:
        return cls(**{setting.name: getattr(flags, setting.name) for setting in fields(cls)})


@dataclass(frozen=True)
class SelfPlaySettings(Settings):
    """For `training.train`. The defaults trained the shipped weights."""

    updates: int = _setting(170_000, 1, 10**9, "each on one position of every table")
    tables: int = _setting(4096, 8, 32768, "games played at once")
    policy_width: int = _setting(400, 8, 2048, "of the policy network's hidden layers")
    value_width: int = _setting(560, 8, 2048, "of the value network's hidden layers")
    depth: int = _setting(4, 1, 16, "hidden layers in each network")
    rate: float = _setting(0.001, 0, 1, "the learning rate falls in a line from this to 0")
    first_entropy: float = _setting(0.025, 1e-6, 1, "the entropy bonus falls by ratio from this")
    last_entropy: float = _setting(0.004, 1e-6, 1, "to this")
    averaging: float = _setting(0.001, 1e-6, 1, "how far the moving average follows at each update")
    floor: float = _setting(0.0025, 1e-6, 1, "added to the chance of each legal action in Bayes' rule")
    discount: float = _setting(0.997, 0.5, 1, "a turn, so that a win is better sooner")
    revival: float = _setting(
        0.05, 0, 1, "a pull towards a better action that does not fade as it grows rare"
    )
    waste: float = _setting(0.05, 0, 1, "the cost of a shot at a ruled-out room, or of listening for nothing")
    focus: float = _setting(0.25, 0, 1, "the share of the rival's loss that goes to the secret that it holds")
    exploration: float = _setting(0.45, 0, 1, "the rival acts at random this often, or 4/9 or 1/9 as often")
    shake: float = _setting(0.02, 0, 1, "the chance at each step that a seat's odds are shaken")
    judged: float = _setting(
        0.35, 0, 1, "the share of games in which the rival is a judge that learns alongside"
    )


@dataclass(frozen=True)
class JudgeSettings(Settings):
    """For `training.judge`. Of the rates tried, from 0.0002 to 0.0015, this one finds the most."""

    updates: int = _setting(7000, 1, 10**9, "each on one position of every table")
    tables: int = _setting(512, 8, 32768, "games played at once")
    rate: float = _setting(0.0005, 0, 1, "the learning rate falls in a line from this to 0")
    averaging: float = _setting(0.01, 1e-6, 1, "how far the moving average follows at each update")
    discount: float = _setting(0.99, 0.5, 1, "a turn, or the judge would wait for ever")
    focus: float = _setting(0.5, 0, 1, "the share of the loss that goes to the secret that it holds")


@dataclass(frozen=True)
class ResponseSettings(Settings):
    """For `training.exploit`."""

    decisions: int = _setting(20_000_000, 1, 10**12, "its own, not counting forced actions")
    tables: int = _setting(1024, 8, 32768, "games played at once")
    width: int = _setting(256, 8, 2048, "of the hidden layers of each network that begins untrained")
    first_rate: float = _setting(8e-3, 0, 1, "the learning rate falls in a line from this")
    last_rate: float = _setting(1e-4, 0, 1, "to this")
    first_entropy: float = _setting(0.06, 1e-6, 1, "the entropy bonus falls by ratio from this")
    last_entropy: float = _setting(0.002, 1e-6, 1, "to this")
    averaging: float = _setting(0.02, 1e-6, 1, "how far the moving average follows at each update")
    trace: float = _setting(0.6, 0, 1, "how much the critic learns from what came later (lambda)")
    tremble: float = _setting(0.03, 0, 1, "the share of its actions that it tries at random")


def by_ratio(first: float, last: float, progress: float) -> float:
    return float(first * (last / first) ** progress)
