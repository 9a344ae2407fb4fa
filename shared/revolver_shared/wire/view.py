"""A game as one seat, or a watcher, may see it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, final

from annotated_types import Interval
from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.wire.actions import ActionJson
from revolver_shared.wire.events import Seat

Phase = Literal["waiting", "setup", "playing", "over"]
Ending = Literal["hits", "resigned", "out_of_time", "abandoned", "called_off"]
Score = tuple[int, int]  # games won, by seat
Count = Annotated[int, Interval(ge=0, le=9)]


class Deck(TypedDict):
    """A player with their secrets: your own, or anyone's once the game is over."""

    name: str
    room: str | None
    traps: Sequence[str]
    charge: str | None
    hits_taken: Count
    could_be: NotRequired[Sequence[str] | None]
    traps_could_be: NotRequired[Sequence[str] | None]
    traps_must_be: NotRequired[Sequence[str] | None]


class PublicDeck(TypedDict):
    """A player as everyone else knows them."""

    name: str
    traps: Count
    charge: bool
    hits_taken: Count
    could_be: Sequence[str] | None  # this and the next two are null without the notebook
    traps_could_be: NotRequired[Sequence[str] | None]  # the rooms that are open for one of their traps
    traps_must_be: NotRequired[Sequence[str] | None]  # those of them that are certain


class Owed(TypedDict):
    """What a seat must do before anything else can happen."""

    seat: Seat
    kind: Literal["answer", "retreat"]


class ClockView(TypedDict):
    """A table's clock. `left` is for whoever is awaited."""

    seconds: float
    left: float
    strikes: tuple[int, int]
    stopped: NotRequired[bool]  # it waits for a player to come


class Instruction(TypedDict):
    """What a lesson's pupil is to do next. The action has no room where any will do."""

    topic: str  # of the sentence under [lesson]
    action: ActionJson


class PublicView(TypedDict):
    """What every viewer knows."""

    phase: Phase
    turn: int
    active: Seat | None
    energy: Count
    flooded: Sequence[str]
    winner: Seat | None
    owed: NotRequired[OnErrorOmit[Owed]]
    clock: NotRequired[ClockView]
    days: NotRequired[int]  # to move
    time_left: NotRequired[int]  # of those days, in seconds, for whoever is awaited
    score: Score
    ending: NotRequired[OnErrorOmit[Ending]]
    revealed: NotRequired[tuple[Deck, Deck]]


@final
class View(PublicView):
    """What a seat knows, and may do."""

    you: Deck
    opponent: PublicDeck | None
    legal: Sequence[OnErrorOmit[ActionJson]]
    costs: Mapping[str, int]  # by kind of action; a kind that is not there is free
    next: int
    can_call_off: NotRequired[bool]
    instruction: NotRequired[OnErrorOmit[Instruction]]


@final
class WatcherView(PublicView):
    """What a watcher knows."""

    players: tuple[PublicDeck, PublicDeck | None]
