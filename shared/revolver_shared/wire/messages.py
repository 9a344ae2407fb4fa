"""The frames that a server sends in protocol version 1."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.wire.actions import ActionJson
from revolver_shared.wire.advice import Advice
from revolver_shared.wire.events import Events, Seat
from revolver_shared.wire.house import House
from revolver_shared.wire.levels import Level, Strength
from revolver_shared.wire.mansion import Mansion, RoomNames
from revolver_shared.wire.players import GameEntry, PlayerMessage
from revolver_shared.wire.record import Record
from revolver_shared.wire.tells import Tells
from revolver_shared.wire.view import ClockView, Phase, Score, View, WatcherView


class Differences(TypedDict):
    """How a mansion differs from the standard one."""

    changed: Sequence[str]  # its rooms whose cards are new, or say something else
    missing: Sequence[RoomNames]  # the standard rooms that it lacks


class Seated(TypedDict):
    """The connection has a seat. The next update holds the seat's whole history."""

    type: Literal["seated"]
    code: str
    seat: Seat
    token: str
    mansion: Mansion
    house: House
    differences: NotRequired[OnErrorOmit[Differences]]
    score: NotRequired[Score]  # before this game
    lobby: NotRequired[bool]  # the table is in the lobby, for anyone on the server
    alone: NotRequired[bool]  # the other player is away from a finished game, where no `presence` says so
    chat_kept: NotRequired[int]  # how many lines of chat the server keeps
    hinted: NotRequired[bool]  # the player has taken a hint in this game
    challenged: NotRequired[str]  # the name of the player for whom the other seat is kept
    lesson: NotRequired[int]  # seat 1 is then the tutor
    strength: NotRequired[OnErrorOmit[Strength]]  # of the computer, in seat 1
    remembers: NotRequired[bool]  # the computer learns from the player's finished games against it
    studied: NotRequired[int]  # how many of those it remembers in this game
    stands_in: NotRequired[bool]  # the planner, on a mansion that the engine was not trained for
    computer: NotRequired[OnErrorOmit[Level]]  # the same two facts, by the levels' names
    stands_in_for: NotRequired[OnErrorOmit[Level]]


class Watching(TypedDict):
    """The connection watches a table. The next update holds the public history."""

    type: Literal["watching"]
    code: str
    mansion: Mansion
    house: House
    differences: NotRequired[OnErrorOmit[Differences]]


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
    suggestion: NotRequired[str]  # a free name, in place of one that is taken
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


class ChatLine(TypedDict):
    """A line of chat, said after `seq` actions. One from an earlier game of the series has 0."""

    seat: Seat
    text: str
    seq: int


class ChatLog(TypedDict):
    """The last lines of a table's chat, for a player who has just been seated."""

    type: Literal["chat_log"]
    lines: Sequence[ChatLine]
    said: int  # lines in all, through the series; each `chat` frame adds one


class ClockChange(TypedDict):
    """The clock has stopped or started, between two updates."""

    type: Literal["clock"]
    clock: ClockView


class OpenTable(TypedDict):
    """A table in the lobby with a free seat."""

    code: str
    name: str  # its host's
    clock: float | None
    notebook: bool
    days: NotRequired[int]
    player: NotRequired[str]  # its host's id
    age: int  # in seconds, rounded down to a minute
    here: bool  # its host is connected


class PlayedTable(TypedDict):
    """A table in the lobby whose game can be watched."""

    code: str
    names: tuple[str, str]
    turn: int
    hits_taken: tuple[int, int]  # by seat
    days: NotRequired[int]
    clock: float | None
    notebook: bool
    strength: NotRequired[OnErrorOmit[Strength]]  # of the computer, in seat 1


class Tables(TypedDict):
    """The lobby, newest first."""

    type: Literal["tables"]
    open: Sequence[OnErrorOmit[OpenTable]]
    playing: Sequence[OnErrorOmit[PlayedTable]]
    more: NotRequired[bool]  # a list was cut short


class Invitation(TypedDict):
    """What someone who has only a table's code may know before they come to it."""

    type: Literal["invitation"]
    code: str
    phase: Phase
    names: tuple[str, str | None]
    clock: float | None
    days: NotRequired[int]
    notebook: bool
    lobby: bool  # anyone on the server can watch, and the game counts in the standings
    kept: bool  # the free seat is for one player, who was challenged


class NextGame(TypedDict):
    """A seat in a rematch that has begun."""

    code: str
    token: str


class Peek(GameEntry):
    """How a seat's game stands."""

    type: Literal["peek"]
    name: str  # under which the seat was taken
    countdown: NotRequired[ClockView]  # while a timed game is being played
    next_game: NotRequired[NextGame]


class AnswerAhead(TypedDict):
    """The room that the server will name for this seat, until its next action."""

    type: Literal["answer_ahead"]
    room: str | None


class Left(TypedDict):
    """The connection is at no table."""

    type: Literal["left"]


class RematchOffer(TypedDict):
    """A player wants another game."""

    type: Literal["rematch"]
    seat: Seat
    begun: NotRequired[bool]  # both had agreed: a `rematch` request leads to the new game
    wait: NotRequired[bool]  # the offer stands while its sender is away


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
    code: str
    record: Record
    house: House


class QrCode(TypedDict):
    """A link's QR code, with a 1 for each dark square."""

    type: Literal["qr"]
    link: str
    rows: Sequence[str]


class StandIn(TypedDict):
    """The computer has failed, and the planner plays and advises in its place."""

    type: Literal["stand_in"]


class Pong(TypedDict):
    """The answer to a ping."""

    type: Literal["pong"]


Message = (
    Seated
    | Watching
    | Update
    | Error
    | Presence
    | Chat
    | ChatLog
    | ClockChange
    | Tables
    | Invitation
    | Peek
    | RematchOffer
    | Hint
    | Tells
    | WhyNot
    | Proof
    | RecordFrame
    | QrCode
    | StandIn
    | Pong
    | AnswerAhead
    | Left
    | PlayerMessage
)
