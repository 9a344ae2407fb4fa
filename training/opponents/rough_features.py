"""What a best response knows besides the engine's own features.

That is its own secret, the planner's rough odds of both seats, and the latest actions of both. None of it
supposes that anyone plays as the engine does. `simulator/rough_features.h` computes the same, and a test
compares the two.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from revolver_server.bots.bot import choices
from revolver_server.bots.engine.actions import ROOMS
from revolver_server.bots.planner.beliefs import Beliefs
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View

ROUGH_FEATURES = 252
DEEDS_KEPT = 5  # of each seat
DEED_KINDS = ("move", "retreat", "shoot", "listen", "answer", "set_trap", "detonate", "effect")


class Deed(NamedTuple):
    """An announced action, and the room that it tied to its player."""

    kind: str | None = None
    room: str | None = None


class RoughFeatures:
    """Follows a game's public events."""

    def __init__(self, mansion: Mansion) -> None:
        self._beliefs = Beliefs(mansion)
        self._latest = [deque([Deed()] * DEEDS_KEPT, DEEDS_KEPT) for _ in (0, 1)]  # newest first

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            self._beliefs.read([event])
            if event.kind in DEED_KINDS:
                room = event.room if event.kind in ("answer", "detonate") else event.origin
                self._latest[event.seat].appendleft(Deed(event.kind, room))

    def of(self, seat: int, view: View) -> list[float]:
        """The features of a seat that has an action to choose."""
        me, them = view["you"], view["opponent"]
        assert them is not None
        return [
            *_one_of(ROOMS, me["room"]),
            *(room in me["traps"] for room in ROOMS),
            *_one_of(ROOMS, me["charge"]),
            *self._public(seat, len(me["traps"]), me["charge"] is not None, me["hits_taken"]),
            *self._public(1 - seat, them["traps"], them["charge"], them["hits_taken"]),
            view["active"] == seat,
            self._beliefs.acted,
            self._beliefs.echoed,
            *_one_of(range(4), view["energy"]),
            *_one_of(("start", "answer", "retreat"), choices(view)[0].kind),
            *self._deeds(seat),
            *self._deeds(1 - seat),
        ]

    def _public(self, seat: int, traps: int, charged: bool, hits_taken: int) -> Iterator[float]:
        belief = self._beliefs.seats[seat]
        room_odds, trap_odds = belief.odds.rooms(), belief.odds.traps()
        yield from (room_odds.get(room, 0) for room in ROOMS)
        yield from (room in room_odds for room in ROOMS)
        yield from (trap_odds.get(room, 0) for room in ROOMS)
        yield from _one_of((1, 2), traps)
        yield from (charged, hits_taken, belief.flooding)

    def _deeds(self, seat: int) -> Iterator[float]:
        for deed in self._latest[seat]:
            yield from _one_of(DEED_KINDS, deed.kind)
            yield from _one_of(ROOMS, deed.room)


def _one_of(options: Iterable[object], which: object) -> Iterator[float]:
    return (option == which for option in options)
