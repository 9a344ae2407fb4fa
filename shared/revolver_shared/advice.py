"""A hint, and the reasons that it can give."""

from typing import Literal, NotRequired

from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.actions import ActionJson

Why = Literal[
    "open_start",  # a good starting room
    "sure_hit",  # the opponent can be nowhere else
    "likely_hit",  # worth trying at `chance` per cent
    "narrow_down",  # a listen or an echo, with several rooms open
    "hide",  # the opponent has too good an idea of where you are
    "close_in",  # a room with a better shot
    "lay_trap",  # a trap to set off later, from anywhere
    "gain_energy",  # second wind
    "set_charge",  # a charge, which the opponent must guess at
    "herd",  # the trapdoor takes a room away from the opponent
    "vague_answer",  # an answer that leaves several rooms open
    "safe_retreat",  # the best of the retreats
    "wait",  # nothing left that is worth doing
]

# Where no `Why` is exactly true. The first release's client ends at a `why` that it does not know.
Reason = Literal[
    "reach_effect",  # a room with an effect
    "keep_moving",  # any other move
    "free_move",  # the jump
    "block",  # a flood that can hit nobody, but closes a room
    "best_chance",  # nothing else is better
]


class Advice(TypedDict):
    """What to do next, and why. A `reason` is more exact than the `why` beside it."""

    action: ActionJson
    why: NotRequired[OnErrorOmit[Why]]
    reason: NotRequired[OnErrorOmit[Reason]]
    chance: NotRequired[int]  # of a hit, in per cent
