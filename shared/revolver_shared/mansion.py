"""The shape of a mansion: its room cards, and what each effect costs and touches."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

MOST_ROOMS = 9  # one digit key each

EffectKind = Literal["second_wind", "echo", "jump", "flood", "trapdoor", "charge"]
Floor = Literal["upper", "ground", "cellar"]
RoomName = Annotated[str, Field(min_length=1, max_length=24)]


@dataclass(frozen=True)
class Names:
    en: RoomName
    fa: RoomName | None = None


@dataclass(frozen=True)
class Room:
    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,23}$")]
    name: Names
    floor: Floor
    move: tuple[str, ...]
    shoot: tuple[str, ...]
    effect: EffectKind | None = None


@dataclass(frozen=True)
class Effect:
    cost: Annotated[int, Field(ge=0, le=3, strict=True)]
    room: str | None = None  # where a jump lands, what floods, where the trapdoor opens
    into: str | None = None  # what lies under the trapdoor
    floor: Floor | None = None  # where an echo finds a player exactly


@dataclass(frozen=True, eq=False)
class Mansion:
    """Compared and hashed by identity, so that it is a cheap cache key."""

    format: Literal[1]
    rooms: Annotated[tuple[Room, ...], Field(min_length=2, max_length=MOST_ROOMS)]
    effects: dict[EffectKind, Effect] = field(default_factory=dict)

    @cached_property
    def by_id(self) -> dict[str, Room]:
        return {room.id: room for room in self.rooms}

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(self.by_id)

    def flooded(self, is_flooding: bool) -> tuple[str, ...]:
        """The rooms that are under water while a flood lasts."""
        room = self.effects["flood"].room if is_flooding else None
        return (room,) if room else ()

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = mansion_adapter().dump_python(self, mode="json", exclude_none=True)
        return data


@cache
def mansion_adapter() -> TypeAdapter[Mansion]:
    return TypeAdapter(Mansion)
