"""The frames that a server sends in protocol version 1."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from revolver_shared.actions import ActionJson
from revolver_shared.events import Events, Seat
from revolver_shared.mansion import Mansion
from revolver_shared.protocol import Level
from revolver_shared.record import Record
from revolver_shared.view import Score, View, WatcherView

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
    """What to do next, and why."""

    action: ActionJson
    why: Why
    chance: NotRequired[int]


class Seated(TypedDict):
    """The connection has a seat. The next update holds the seat's whole history."""

    type: Literal["seated"]
    code: str
    seat: Seat
    token: str
    mansion: Mansion
    score: NotRequired[Score]  # before this game
    computer: NotRequired[Level]  # the level that really plays
    stands_in_for: NotRequired[Level]


class Watching(TypedDict):
    """The connection watches a table. The next update holds the public history."""

    type: Literal["watching"]
    code: str
    mansion: Mansion


class Update(TypedDict):
    """What has happened since the last update, and how the game stands."""

    type: Literal["update"]
    seq: int
    events: Events
    view: View | WatcherView


class Error(TypedDict):
    """A request was refused, and changed nothing."""

    type: Literal["error"]
    code: str
    message: str
    reason: NotRequired[str]
    about: NotRequired[str]  # the type of the frame that it answers


class Presence(TypedDict):
    """A player has gone, or come back."""

    type: Literal["presence"]
    seat: Seat
    here: bool


class Chat(TypedDict):
    """A player said something."""

    type: Literal["chat"]
    seat: Seat
    text: str


class RematchOffer(TypedDict):
    """A player wants another game."""

    type: Literal["rematch"]
    seat: Seat


class Hint(Advice):
    """Advice for the position after `seq` actions."""

    type: Literal["hint"]
    seq: int


class WhyNot(TypedDict):
    """Why an action is illegal. The reason is null if it is legal."""

    type: Literal["why_not"]
    action: ActionJson
    reason: str | None


class Proof(TypedDict):
    """The answer to a challenge."""

    type: Literal["proof"]
    proof: str
    direct: bool


class RecordFrame(TypedDict):
    """The record of the finished game."""

    type: Literal["record"]
    record: Record


Message = (
    Seated | Watching | Update | Error | Presence | Chat | RematchOffer | Hint | WhyNot | Proof | RecordFrame
)
