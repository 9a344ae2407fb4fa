"""The record of a finished game, with everything revealed. A replay file is one of these as JSON."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired

from annotated_types import MinLen
from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.actions import ActionJson
from revolver_shared.events import Events, Seat
from revolver_shared.mansion import Mansion
from revolver_shared.protocol import Level
from revolver_shared.view import Count, Deck, Ending

RECORD_VERSION = 1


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
    """A choice that mattered, judged by what its player could know."""

    step: int  # an index into `steps`
    seat: Seat
    kind: Literal["gave_away", "missed_sure_hit", "long_shot", "stood_exposed", "sure_hit", "gamble_paid"]
    room: str
    rooms: int  # how many rooms were open: to the attacker, or after the answer
    better: NotRequired[ActionJson]


class Record(TypedDict):
    """A finished game. It needs no rules to be shown."""

    format: Literal["revolver-noir-replay"]
    version: Literal[1]
    rules: int
    mansion: Mansion
    computer: Level | None
    winner: Seat | None
    ending: NotRequired[OnErrorOmit[Ending]]
    steps: Annotated[list[Step], MinLen(1)]
    review: Sequence[Moment]
