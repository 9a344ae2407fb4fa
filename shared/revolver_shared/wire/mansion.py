"""The shape of a mansion: its room cards, and what each effect costs and touches."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from types import MappingProxyType
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

MOST_ROOMS = 9  # one digit key each

EffectKind = Literal["second_wind", "echo", "jump", "flood", "trapdoor", "charge"]
Floor = Literal["upper", "ground", "cellar"]
RoomName = Annotated[str, Field(min_length=1, max_length=24)]


@dataclass(frozen=True)
class RoomNames:
    """What a room is called in each language."""

    en: RoomName
    fa: RoomName | None = None


@dataclass(frozen=True)
class Room:
    """A room's card."""

    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,23}$")]
    name: RoomNames
    floor: Floor
    move: tuple[str, ...]
    shoot: tuple[str, ...]
    effect: EffectKind | None = None


@dataclass(frozen=True)
class Effect:
    """The terms of one of the room effects."""

    cost: Annotated[int, Field(ge=0, le=3, strict=True)]
    room: str | None = None  # where a jump lands, what floods, where the trapdoor opens
    into: str | None = None  # what lies under the trapdoor
    floor: Floor | None = None  # where an echo finds a player exactly


@dataclass(frozen=True, eq=False)
class Mansion:
    """The room cards. Read-only, since games share it, and hashed by identity, as a cheap cache key."""

    format: Literal[1]
    rooms: Annotated[tuple[Room, ...], Field(min_length=2, max_length=MOST_ROOMS)]
    effects: Mapping[EffectKind, Effect] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "effects", MappingProxyType(dict(self.effects)))

    @cached_property
    def by_id(self) -> Mapping[str, Room]:
        return MappingProxyType({room.id: room for room in self.rooms})

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(self.by_id)

    def flooded(self, is_flooding: bool) -> tuple[str, ...]:
        """The rooms that are under water while a flood lasts."""
        room = self.effects["flood"].room if is_flooding else None
        return (room,) if room else ()


@cache
def mansion_adapter() -> TypeAdapter[Mansion]:
    return TypeAdapter(Mansion)
