"""The frames that a server sends in protocol version 1."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from revolver_shared.actions import ActionJson
from revolver_shared.events import EventJson, Seat
from revolver_shared.view import View, WatcherView

Level = Literal["easy", "normal", "hard"]

# Why a hint suggests its action.
Why = Literal[
    "open_start",  # a starting room with several ways out
    "sure_hit",  # the opponent can be nowhere else
    "likely_hit",  # worth trying at `chance` per cent
    "narrow_down",  # a listen or an echo leaves fewer rooms open
    "hide",  # the opponent has too good an idea of where you are
    "close_in",  # towards a room from which to strike
    "lay_trap",  # a trap to set off later, from anywhere
    "gain_energy",  # second wind
    "set_charge",  # a charge where the opponent may come to be
    "herd",  # a flood or the trapdoor takes a room away from the opponent
    "vague_answer",  # this answer gives the least away
    "safe_retreat",  # the retreat that is hardest to punish
    "wait",  # nothing left that is worth doing
]


class Advice(TypedDict):
    action: ActionJson
    why: Why
    chance: NotRequired[int]


class Seated(TypedDict):
    type: Literal["seated"]
    code: str
    seat: Seat
    token: str
    mansion: dict[str, Any]
    score: NotRequired[tuple[int, int]]  # games won before this one, by seat
    computer: NotRequired[Level]  # the level that really plays
    stands_in_for: NotRequired[Level]


class Watching(TypedDict):
    type: Literal["watching"]
    code: str
    mansion: dict[str, Any]


class Update(TypedDict):
    type: Literal["update"]
    seq: int
    events: Sequence[EventJson]
    view: View | WatcherView


class Error(TypedDict):
    type: Literal["error"]
    code: str
    message: str
    reason: NotRequired[str]
    about: NotRequired[str]  # the type of the frame that it answers


class Presence(TypedDict):
    type: Literal["presence"]
    seat: Seat
    here: bool


class Chat(TypedDict):
    type: Literal["chat"]
    seat: Seat
    text: str


class RematchOffer(TypedDict):
    type: Literal["rematch"]
    seat: Seat


class Hint(Advice):
    type: Literal["hint"]
    seq: int


class WhyNot(TypedDict):
    type: Literal["why_not"]
    action: ActionJson
    reason: str | None


class Proof(TypedDict):
    type: Literal["proof"]
    proof: str
    direct: bool


class RecordFrame(TypedDict):
    type: Literal["record"]
    record: dict[str, Any]


Message = (
    Seated | Watching | Update | Error | Presence | Chat | RematchOffer | Hint | WhyNot | Proof | RecordFrame
)
