"""What happened, as data. Each client words it in its own language."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, NotRequired, Self

from annotated_types import Interval
from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.wire.actions import Kind
from revolver_shared.wire.mansion import EffectKind

Seat = Annotated[int, Interval(ge=0, le=1)]
EventKind = Literal[Kind, "toss", "blast", "fall", "abandon"]

EventJson = TypedDict(
    "EventJson",
    {
        "kind": EventKind,
        "seat": Seat,
        "from": NotRequired[str],
        "room": NotRequired[str],
        "hit": NotRequired[bool],
        "by_clock": NotRequired[bool],
        "called_off": NotRequired[bool],
        "ahead": NotRequired[bool],
        "turn": NotRequired[int],
        "effect": NotRequired[OnErrorOmit[EffectKind]],
    },
)
Events = Sequence[OnErrorOmit[EventJson]]  # a reader passes over the kinds that it does not know


class Event(NamedTuple):
    """An action as it is announced, or something that it set off. `origin` is `from` on the wire."""

    kind: EventKind
    seat: int
    origin: str | None = None
    room: str | None = None
    hit: bool | None = None
    by_clock: bool = False
    called_off: bool = False  # why the game is abandoned: the seat asked
    ahead: bool = False  # the answer was chosen ahead, which only its own seat is told

    def to_json(self) -> EventJson:
        data: EventJson = {"kind": self.kind, "seat": self.seat}
        if self.origin is not None:
            data["from"] = self.origin
        if self.room is not None:
            data["room"] = self.room
        if self.hit is not None:
            data["hit"] = self.hit
        if self.by_clock:
            data["by_clock"] = True
        if self.called_off:
            data["called_off"] = True
        if self.ahead:
            data["ahead"] = True
        return data

    @classmethod
    def from_json(cls, data: EventJson) -> Self:
        return cls(
            data["kind"],
            data["seat"],
            origin=data.get("from"),
            room=data.get("room"),
            hit=data.get("hit"),
            by_clock=data.get("by_clock", False),
            called_off=data.get("called_off", False),
            ahead=data.get("ahead", False),
        )
