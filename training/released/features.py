"""A position as the released network's input. The simulator computes the same, and a test compares them."""

from collections.abc import Iterable, Iterator

from revolver_server.bots.bot import choices
from revolver_server.bots.engine.actions import ROOMS
from revolver_server.bots.planner.beliefs import DEEDS, MEMORY, Beliefs, Deed, SeatBelief
from revolver_shared.view import View

FEATURES = 252


def features(beliefs: Beliefs, seat: int, view: View) -> list[float]:
    me, them = view["you"], view["opponent"]
    assert them is not None
    mine, theirs = beliefs.seats[seat], beliefs.seats[1 - seat]
    return [
        *_one_of(ROOMS, me["room"]),
        *(room in me["traps"] for room in ROOMS),
        *_one_of(ROOMS, me["charge"]),
        *_public(mine, len(me["traps"]), me["charge"] is not None, me["hits_taken"]),
        *_public(theirs, them["traps"], them["charge"], them["hits_taken"]),
        view["active"] == seat,
        beliefs.acted,
        beliefs.echoed,
        *_one_of(range(4), view["energy"]),
        *_one_of(("start", "answer", "retreat"), choices(view)[0].kind),
        *_memory(mine),
        *_memory(theirs),
    ]


def _one_of(options: Iterable[object], which: object) -> Iterator[float]:
    return (option == which for option in options)


def _public(suspect: SeatBelief, traps: int, charged: bool, hits_taken: int) -> Iterator[float]:
    room_odds, trap_odds = suspect.odds.rooms(), suspect.odds.traps()
    yield from (room_odds.get(room, 0) for room in ROOMS)
    yield from (room in room_odds for room in ROOMS)
    yield from (trap_odds.get(room, 0) for room in ROOMS)
    yield from _one_of((1, 2), traps)
    yield from (charged, hits_taken, suspect.flooding)


def _memory(suspect: SeatBelief) -> Iterator[float]:
    blanks = [Deed("", None)] * (MEMORY - len(suspect.recent))
    for deed in (*suspect.recent, *blanks):
        yield from _one_of(DEEDS, deed.kind)
        yield from _one_of(ROOMS, deed.room)
