"""The lessons, the computer's six levels, and the three names for some of those."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Literal

from annotated_types import Interval

LAST_LESSON = 2
WEAKEST, STRONGEST = 1, 6
STRENGTHS = range(WEAKEST, STRONGEST + 1)

Strength = Annotated[int, Interval(ge=WEAKEST, le=STRONGEST)]
Level = Literal["easy", "normal", "hard"]

STRENGTH_OF: Mapping[Level, int] = MappingProxyType({"easy": 1, "normal": 3, "hard": 6})


def level_of(strength: int) -> Level:
    """What a program that knows only the names is told."""
    if strength <= 2:
        return "easy"
    return "normal" if strength <= 4 else "hard"
