"""Where each player and their traps could be, worked out from public events alone.

A set of rooms is not enough to remember, because a detonation says where its owner once stood. So a player's
`Trail` holds, for each room, every set of traps that they could have while standing there. A set of traps is
a number with one bit a room, and a set of those sets is an integer with that number's bit on. Adding a room
to every set at once is then a shift.
"""

from collections.abc import Mapping
from functools import cache, lru_cache, reduce
from operator import or_
from types import MappingProxyType
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from revolver_shared.facts import effect_used
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import MOST_ROOMS, Mansion

Trail = dict[str, int]  # in the mansion's order, without impossible rooms, never changed once made

_NO_TRAPS = 1 << 0


class Traps(NamedTuple):
    """What public events tell of one player's traps. The rooms are in the mansion's order."""

    could_be: tuple[str, ...]
    must_be: tuple[str, ...]  # these are in `could_be` too


class Notebook(Struct, frozen=True, eq=False):
    """What public events leave open about both players. It is hashed by identity, as a cheap cache key."""

    mansion: Mansion
    trails: tuple[Trail, Trail]
    flooder: int | None = None

    @classmethod
    def blank(cls, mansion: Mansion) -> "Notebook":
        anywhere = dict.fromkeys(mansion.ids, _NO_TRAPS)
        return cls(mansion, (anywhere, anywhere))

    def could_be(self, seat: int) -> tuple[str, ...]:
        return tuple(self.trails[seat])

    def traps(self, seat: int) -> Traps:
        return _traps_in(self.mansion, reduce(or_, self.trails[seat].values(), 0))

    def layouts(self, seat: int, room: str) -> list[tuple[str, ...]]:
        """Every set of traps that the seat could have, if it is in that room."""
        bits, sets = _room_bits(self.mansion), self.trails[seat][room]
        return [
            tuple(each for each, bit in bits.items() if traps & bit)
            for traps in range(sets.bit_length())
            if sets >> traps & 1
        ]

    def after(self, event: Event) -> "Notebook":
        """Reads only the public part of the event, so a seat's own copy gives the same result."""
        mansion, flooder = self.mansion, self.flooder
        seat, room, hit = event.seat, event.room, event.hit
        own, other = self.trails[seat], self.trails[1 - seat]
        match event.kind:
            case "move" | "retreat":
                own = _moved(mansion, own, mansion.flooded(flooder is not None))
            case "answer":
                own = {here: traps for here, traps in own.items() if room in mansion.by_id[here].move}
            case "set_trap":
                own = _trapped(mansion, own)
            case "shoot":
                own, other = _found(own, event.origin, True), _found(other, room, hit)
            case "detonate":
                own, other = _detonated(mansion, own, room), _found(other, room, hit)
            case "blast":
                other = _found(other, room, hit)
            case "effect":
                own, other, flooder = self._after_effect(event, _found(own, event.origin, True), other)
            case "end_turn" if flooder == 1 - seat:
                flooder = None
            case _:
                return self
        return replace(self, trails=(other, own) if seat else (own, other), flooder=flooder)

    def _after_effect(self, event: Event, own: Trail, other: Trail) -> tuple[Trail, Trail, int | None]:
        mansion, flooder = self.mansion, self.flooder
        kind = effect_used(mansion, event)
        assert kind is not None
        effect = mansion.effects[kind]
        match kind:
            case "echo" if event.room:
                other = _found(other, event.room, True)
            case "echo":
                other = {
                    here: traps for here, traps in other.items() if mansion.by_id[here].floor != effect.floor
                }
            case "jump":
                own = _carried(mansion, own, event.origin, effect.room)
            case "flood":
                other, flooder = _found(other, effect.room, event.hit), event.seat
            case "trapdoor":
                if effect.into in mansion.flooded(flooder is not None):
                    other = _found(other, effect.room, event.hit)
                other = _carried(mansion, other, effect.room, effect.into)
        return own, other, flooder


def _found(trail: Trail, room: str | None, there: bool | None) -> Trail:
    return {here: traps for here, traps in trail.items() if (here == room) == there}


def _moved(mansion: Mansion, trail: Trail, flooded: tuple[str, ...]) -> Trail:
    moved = {}
    for room in mansion.rooms:
        traps = 0
        for neighbour in room.move:  # doors go both ways
            traps |= trail.get(neighbour, 0)
        if traps and room.id not in flooded:
            moved[room.id] = traps
    return moved


def _carried(mansion: Mansion, trail: Trail, source: str | None, landing: str | None) -> Trail:
    carried = trail.get(source or "", 0)
    return {
        here: traps
        for here in mansion.ids
        if here != source and (traps := trail.get(here, 0) | (carried if here == landing else 0))
    }


def _trapped(mansion: Mansion, trail: Trail) -> Trail:
    bits = _room_bits(mansion)
    return {
        here: free << bits[here] for here, traps in trail.items() if (free := traps & ~_sets_with(bits[here]))
    }


def _detonated(mansion: Mansion, trail: Trail, room: str | None) -> Trail:
    bit = _room_bits(mansion)[room or ""]
    return {here: armed >> bit for here, traps in trail.items() if (armed := traps & _sets_with(bit))}


@lru_cache(maxsize=4096)
def _traps_in(mansion: Mansion, sets: int) -> Traps:
    with_trap = {room: sets & _sets_with(bit) for room, bit in _room_bits(mansion).items()}
    could_be = tuple(room for room in mansion.ids if with_trap[room])
    return Traps(could_be, tuple(room for room in could_be if with_trap[room] == sets))


@lru_cache(maxsize=16)
def _room_bits(mansion: Mansion) -> Mapping[str, int]:
    return MappingProxyType({room: 1 << index for index, room in enumerate(mansion.ids)})


@cache
def _sets_with(room_bit: int) -> int:
    return sum(1 << traps for traps in range(1 << MOST_ROOMS) if traps & room_bit)
