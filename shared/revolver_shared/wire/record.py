"""The record of a finished game, with everything revealed. A replay file is one of these as JSON."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired

from annotated_types import Interval, MinLen
from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.wire.actions import ActionJson
from revolver_shared.wire.advice import Because
from revolver_shared.wire.events import Events, Seat
from revolver_shared.wire.levels import Level, Strength
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import Count, Deck, Ending, View

RECORD_VERSION = 1

Percent = Annotated[int, Interval(ge=0, le=100)]


class Step(TypedDict):
    """One action, and how things stood after it."""

    events: Events
    seen: tuple[Events, Events]  # what each seat saw of them
    turn: int
    active: Seat | None
    energy: Count
    flooded: Sequence[str]
    decks: tuple[Deck, Deck]


class Moment(TypedDict):
    """A hit or, in an older replay that has no analysis, any moment of its review."""

    step: int  # an index into `steps`
    seat: Seat
    kind: Literal["gave_away", "missed_sure_hit", "long_shot", "stood_exposed", "sure_hit", "gamble_paid"]
    room: str
    rooms: int  # how many rooms were open: to the attacker, or after the answer
    better: NotRequired[ActionJson]


class Chances(TypedDict):
    """Each seat's chance of winning after a step, by what that seat knew. So they need not add up."""

    step: int
    chances: tuple[Percent, Percent]


class Option(TypedDict):
    """An action that was open at a turning point, with the chance of winning that it leaves."""

    action: ActionJson
    chance: Percent
    because: Because


class Puzzle(TypedDict):
    """A turning point, to be tried again."""

    view: View  # what its player knew, before choosing
    played: ActionJson
    options: Sequence[Option]  # every legal action but resigning: the hint's first, then from best to worst


class Mistake(TypedDict):
    """A choice that left a lower chance of winning than the hint would have, whatever came of it."""

    step: int
    seat: Seat
    chance: Percent
    better: ActionJson
    better_chance: Percent
    because: NotRequired[Because]  # of the action that was played
    puzzle: NotRequired[OnErrorOmit[Puzzle]]


class Analysis(TypedDict):
    """The review. Of a very long game it covers only the start."""

    chances: Sequence[Chances]  # as each turn begins, and at the end
    mistakes: Sequence[OnErrorOmit[Mistake]]
    stands_in: NotRequired[bool]  # it is the planner's rough estimate


class Record(TypedDict):
    """A finished game. It needs no rules to be shown."""

    format: Literal["revolver-noir-replay"]
    version: Literal[1]
    rules: int
    mansion: Mansion
    computer: NotRequired[OnErrorOmit[Level | None]]
    strength: NotRequired[OnErrorOmit[Strength]]
    lesson: NotRequired[int]
    days: NotRequired[OnErrorOmit[int]]  # to move; running out of time then means that the win was claimed
    winner: Seat | None
    ending: NotRequired[OnErrorOmit[Ending]]
    ended_at: NotRequired[OnErrorOmit[int]]  # in seconds since 1970, by the server's calendar
    hinted: NotRequired[OnErrorOmit[bool]]  # the player took a hint
    seat: NotRequired[OnErrorOmit[Seat | None]]  # added by the client that saves it; null if it watched
    steps: Annotated[list[Step], MinLen(1)]
    review: Sequence[OnErrorOmit[Moment]]
    analysis: NotRequired[OnErrorOmit[Analysis]]
