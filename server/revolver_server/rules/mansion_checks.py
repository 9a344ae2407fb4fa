"""What makes a mansion unplayable although it has the right shape, and what is likely to be a slip."""

from collections.abc import Iterator

from revolver_shared.text import is_blank, printable
from revolver_shared.wire.actions import ENERGY_A_TURN
from revolver_shared.wire.mansion import EffectKind, Mansion, Room

_EFFECT_FIELDS: dict[EffectKind, tuple[str, ...]] = {
    "echo": ("floor",),
    "jump": ("room",),
    "flood": ("room",),
    "trapdoor": ("room", "into"),
}


def faults(mansion: Mansion) -> Iterator[str]:
    """Each check may assume that those before it found nothing."""
    for room in mansion.rooms:
        yield from (f"room {room.id}, {fault}" for fault in _card_faults(mansion, room))
    yield from _effect_faults(mansion)
    flooded = mansion.flooded(any(room.effect == "flood" for room in mansion.rooms))
    for room in mansion.rooms:
        if room.move == flooded:
            yield f"room {room.id}, move: its only door leads to {flooded[0]}, so a flood leaves no retreat"
    for room in mansion.rooms:
        for other in room.move:
            if room.id not in mansion.by_id[other].move:
                yield f"room {room.id}, move: doors go both ways, but {other} does not list {room.id}"
    reached = {mansion.ids[0]}
    for _ in mansion.rooms:
        reached |= {other for here in reached for other in mansion.by_id[here].move}
    for room in mansion.rooms:
        if room.id not in reached:
            yield f"room {room.id}: no doors lead to it from {mansion.ids[0]}"


def unpayable_effects(mansion: Mansion) -> list[EffectKind]:
    """Second wind is no help: it is had in a room of its own, and the step from there uses it up."""
    return [kind for kind, effect in mansion.effects.items() if effect.cost > ENERGY_A_TURN]


def _card_faults(mansion: Mansion, room: Room) -> Iterator[str]:
    if mansion.by_id[room.id] is not room:
        yield "id: two rooms have this id"
    for name in filter(None, (room.name.en, room.name.fa)):
        if is_blank(name) or name != printable(name):
            yield "name: it is blank, or holds control characters"
        if any(other is not room and name in (other.name.en, other.name.fa) for other in mansion.rooms):
            yield f"name: two rooms are called {name}"
    for field, listed in (("move", room.move), ("shoot", room.shoot)):
        for other in listed:
            if other not in mansion.by_id:
                yield f"{field}: unknown room {other}"
            if listed.count(other) > 1:
                yield f"{field}: {other} is listed twice"
    if not room.move:
        yield "move: the room has no way out"
    if room.id in room.move:
        yield "move: a door cannot lead to its own room"
    if room.effect and room.effect not in mansion.effects:
        yield f"effect: {room.effect} is not under [effects]"
    if room.effect in ("jump", "flood") and mansion.effects[room.effect].room == room.id:
        yield f"effect: its {room.effect} must go to another room"


def _effect_faults(mansion: Mansion) -> Iterator[str]:
    for kind, effect in mansion.effects.items():
        for field, value in (("room", effect.room), ("into", effect.into), ("floor", effect.floor)):
            if (value is not None) != (field in _EFFECT_FIELDS.get(kind, ())):
                cause = "this field is missing" if value is None else "no such field"
                yield f"effects, {kind}, {field}: {cause}"
            if field != "floor" and value is not None and value not in mansion.by_id:
                yield f"effects, {kind}, {field}: unknown room {value}"
        if effect.into is not None and effect.into == effect.room:
            yield f"effects, {kind}, into: a room cannot lie under itself"
