"""A game as one seat, or a watcher, may see it."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, final

from annotated_types import Interval
from typing_extensions import TypedDict

from revolver_shared.actions import ActionJson
from revolver_shared.events import Seat

Phase = Literal["waiting", "setup", "playing", "over"]
Count = Annotated[int, Interval(ge=0, le=9)]


class Deck(TypedDict):
    """A player with their secrets: your own, or anyone's once the game is over."""

    name: str
    room: str | None
    traps: Sequence[str]
    charge: str | None
    hits_taken: Count
    could_be: NotRequired[Sequence[str] | None]


class PublicDeck(TypedDict):
    """A player as everyone else knows them."""

    name: str
    traps: Count
    charge: bool
    hits_taken: Count
    could_be: Sequence[str] | None


class Owed(TypedDict):
    seat: Seat
    kind: Literal["answer", "retreat"]


class Clock(TypedDict):
    seconds: float
    left: float
    strikes: tuple[int, int]


class PublicView(TypedDict):
    phase: Phase
    turn: int
    active: Seat | None
    energy: Count
    flooded: Sequence[str]
    winner: Seat | None
    owed: NotRequired[Owed]
    clock: NotRequired[Clock]
    revealed: NotRequired[tuple[Deck, Deck]]


@final
class View(PublicView):
    you: Deck
    opponent: PublicDeck | None
    legal: Sequence[ActionJson]
    next: int


@final
class WatcherView(PublicView):
    players: tuple[PublicDeck, PublicDeck | None]
