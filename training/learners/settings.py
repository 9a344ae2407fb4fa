"""The base of each learner's settings. Every field of a `Settings` is also a flag of its command."""

import argparse
from dataclasses import dataclass, field, fields
from typing import Any, Self

from training.refusal import Refusal


def setting(default: float, least: float, most: float, meaning: str) -> Any:
    """A field that is a number within a range."""
    return field(default=default, metadata={"range": (least, most), "help": meaning})


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Settings:
    """What every kind of run has."""

    seed: int = setting(1, 0, 2**32, "fixes the whole run")

    def __post_init__(self) -> None:
        for each in fields(self):
            least, most = each.metadata["range"]
            if not least <= getattr(self, each.name) <= most:
                raise Refusal(f"{_flag(each.name)} must be from {least} to {most}")

    @classmethod
    def add_flags(cls, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu", help="where to train (cpu)")
        for each in fields(cls):
            meaning = f"{each.metadata['help']} ({each.default})"
            parser.add_argument(
                _flag(each.name), type=each.type, default=each.default, metavar="N", help=meaning
            )

    @classmethod
    def from_flags(cls, flags: argparse.Namespace) -> Self:
        return cls(**{each.name: getattr(flags, each.name) for each in fields(cls)})


def by_ratio(first: float, last: float, progress: float) -> float:
    """A value that falls geometrically from `first` to `last`, as `progress` goes from 0 to 1."""
    return float(first * (last / first) ** progress)
