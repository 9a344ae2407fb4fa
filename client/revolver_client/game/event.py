"""An event, as the viewer was told of it."""

from typing import NamedTuple

from revolver_shared.wire.events import EventJson, EventKind
from revolver_shared.wire.mansion import EffectKind


class SeenEvent(NamedTuple):
    """What happened and in which turn, without whatever is secret from the viewer."""

    kind: EventKind
    seat: int
    turn: int
    effect: EffectKind | None
    origin: str | None
    room: str | None
    hit: bool | None
    by_clock: bool
    called_off: bool
    ahead: bool  # an answer that the server gave, as its player had asked

    @classmethod
    def of(cls, event: EventJson) -> "SeenEvent":
        return cls(
            event["kind"],
            event["seat"],
            turn=event.get("turn", 0),
            effect=event.get("effect"),
            origin=event.get("from"),
            room=event.get("room"),
            hit=event.get("hit"),
            by_clock=event.get("by_clock", False),
            called_off=event.get("called_off", False),
            ahead=event.get("ahead", False),
        )

    @property
    def topic(self) -> str:
        """What its sentences are filed under."""
        return self.effect or self.kind

    @property
    def is_a_miss(self) -> bool:
        """Whether a shot or an explosion hit nobody. A flood or a trapdoor is not said to miss."""
        return self.hit is False and self.kind != "effect"

    @property
    def is_an_action(self) -> bool:
        """Whether a seat did it. Any other event follows from an action."""
        return self.called_off or self.kind not in ("toss", "blast", "fall", "abandon")
