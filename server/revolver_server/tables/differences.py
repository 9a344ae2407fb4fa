"""How a table's mansion differs from the standard one, which a client does not hold."""

from functools import lru_cache

from revolver_server.store.mansion_file import standard_mansion
from revolver_shared import facts
from revolver_shared.wire.mansion import Mansion, Room
from revolver_shared.wire.messages import Differences


@lru_cache(maxsize=64)
def differences_of(mansion: Mansion) -> Differences | None:
    """The rooms that are changed or missing. None if every card is standard, in whatever order."""
    standard = standard_mansion()
    usual = {room.id: _card(standard, room) for room in standard.rooms}
    changed = [room.id for room in mansion.rooms if _card(mansion, room) != usual.get(room.id)]
    missing = [room.name for room in standard.rooms if room.id not in mansion.by_id]
    return {"changed": changed, "missing": missing} if changed or missing else None


def _card(mansion: Mansion, room: Room) -> tuple[object, ...]:
    kind = facts.effect_in(mansion, room.id)
    effect = (kind, mansion.effects[kind]) if kind else None
    return room.name.en, room.floor, set(room.move), set(room.shoot), effect
