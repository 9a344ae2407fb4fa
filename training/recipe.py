"""Everything that decides how a run learns. Each field is also a flag."""

import argparse
from collections.abc import Container
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from training.command import Refusal


def _setting(default: float, least: float, most: float, meaning: str) -> Any:
    return field(default=default, metadata={"range": (least, most), "help": meaning})


@dataclass(frozen=True)
class Recipe:
    """The defaults trained the shipped weights."""

    decisions: int = _setting(160_000_000, 1, 10**12, "the learner's own, not counting forced actions")
    seed: int = _setting(1, 0, 2**32, "fixes the whole run")
    width: int = _setting(192, 8, 1024, "of the hidden layers of each network that begins untrained")
    tables: int = _setting(1024, 64, 16384, "games played at once")
    first_rate: float = _setting(8e-3, 0, 1, "the learning rate falls in a line from this")
    last_rate: float = _setting(1e-4, 0, 1, "to this")
    first_entropy: float = _setting(0.02, 1e-6, 1, "the pull towards uniform play falls by ratio from this")
    last_entropy: float = _setting(0.003, 1e-6, 1, "to this")
    floor: float = _setting(
        1.0, 0, 100, "the push that keeps rare actions alive, in multiples of the entropy"
    )
    magnet: float = _setting(0.2, 0, 10, "the pull towards the policy's own moving average")
    averaging: float = _setting(0.02, 1e-6, 1, "how far that average follows the policy at each update")
    trace: float = _setting(0.6, 0, 1, "how much the critic learns from what came later (lambda)")
    tremble: float = _setting(0.08, 0, 1, "the share of its actions that the learner tries at random")
    exploited: int = _setting(0, 0, 100, "games in a hundred played against an exploiter that also learns")
    exploiter_entropy: float = _setting(0.005, 0, 1, "the exploiter's pull towards uniform play")
    memory: int = _setting(0, 0, 1, "1 shows the policy each seat's last five actions")
    random_openings: int = _setting(0, 0, 100, "games in a hundred that begin with random actions")

    def __post_init__(self) -> None:
        for setting in fields(self):
            least, most = setting.metadata["range"]
            if not least <= getattr(self, setting.name) <= most:
                raise Refusal(f"{_flag(setting.name)} must be from {least} to {most}")

    def rate(self, progress: float) -> float:
        return self.first_rate + (self.last_rate - self.first_rate) * progress

    def entropy(self, progress: float) -> float:
        return float(self.first_entropy * (self.last_entropy / self.first_entropy) ** progress)

    def add_flags(self, parser: argparse.ArgumentParser, without: Container[str] = ()) -> None:
        for setting in fields(self):
            if setting.name in without:
                continue
            default, meaning = getattr(self, setting.name), setting.metadata["help"]
            parser.add_argument(
                _flag(setting.name),
                type=setting.type,
                default=default,
                metavar="N",
                help=f"{meaning} ({default})",
            )

    def with_flags(self, flags: argparse.Namespace) -> "Recipe":
        return replace(self, **{name: value for name, value in vars(flags).items() if name in asdict(self)})


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


# It wants the highest score, so it needs neither magnet nor floor, and it sees all the features.
BEST_RESPONSE = Recipe(
    decisions=20_000_000,
    width=128,
    first_entropy=0.06,
    last_entropy=0.002,
    floor=0,
    magnet=0,
    tremble=0.03,
    memory=1,
)
