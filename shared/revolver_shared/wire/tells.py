"""The habits that give a player away, as facts. Each client words one with the sentence `tells.KIND`."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.wire.mansion import Mansion

TellKind = Literal[
    "start",  # they started in `room`
    "rest",  # they ended a turn in `room`
    "retreat",  # after a shot from `cue`, they retreated to `room`
    "move",  # when they were known to be in `cue`, they moved to `room`
    "answer",  # when they named `cue` in an answer, they were in `room`
    "trap",  # they set a trap in `room`
    "charge",  # they set a charge for `room`
]


class Tell(TypedDict):
    """One habit. Of `out_of` occasions, so many `times` the secret was this `room`."""

    kind: TellKind
    cue: NotRequired[str]  # the room that the opponent had to go on
    room: str
    times: int
    out_of: int


class Tells(TypedDict):
    """A player's habits in their latest games against the computer. It is sent to them alone."""

    type: Literal["tells"]
    games: int  # how many were studied
    tells: Sequence[OnErrorOmit[Tell]]  # the plainest first
    mansion: Mansion  # for the rooms' names, which a player with no seat has not been sent
