"""What a player can announce."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, NotRequired, Self

from typing_extensions import TypedDict

Kind = Literal[
    "start", "move", "shoot", "retreat", "listen", "answer", "set_trap", "detonate", "effect", "end_turn",
    "resign",
]  # fmt: skip

# Kinds that always name a room. `effect` names one only for the charge.
WITH_ROOM: tuple[Kind, ...] = ("start", "move", "shoot", "retreat", "answer", "detonate")

# Energy. A kind that is not here is free, and an effect's cost is in the mansion.
COSTS: Mapping[Kind, int] = MappingProxyType(
    {"move": 1, "shoot": 2, "listen": 1, "set_trap": 1, "detonate": 1}
)
ENERGY_A_TURN = 2
HITS_TO_WIN = 2


class ActionJson(TypedDict):
    """An action on the wire."""

    kind: Kind
    room: NotRequired[str | None]


class Action(NamedTuple):
    """One thing that a player does."""

    kind: Kind
    room: str | None = None

    def to_json(self) -> ActionJson:
        return {"kind": self.kind} if self.room is None else {"kind": self.kind, "room": self.room}

    @classmethod
    def from_json(cls, data: ActionJson) -> Self:
        return cls(data["kind"], data.get("room"))
