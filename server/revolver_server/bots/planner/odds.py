"""How likely each room is for one player, if every secret choice of theirs were made at random."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from revolver_shared.wire.mansion import Mansion

ByRoom = Mapping[str, float]  # impossible rooms are left out

FAINTEST = 1e-9  # what is possible never rounds down to impossible


class Hideout(NamedTuple):
    """A player's room and traps. They go together, since a detonation says where its owner once stood."""

    room: str
    traps: frozenset[str]


class Odds:
    """The odds of each hideout. It never changes: each clue gives new odds."""

    def __init__(self, weights: Iterable[tuple[Hideout, float]]) -> None:
        merged: dict[Hideout, float] = defaultdict(float)
        for hideout, weight in weights:
            merged[hideout] += weight
        total = sum(merged.values())
        self.hideouts = {each: max(weight / total, FAINTEST) for each, weight in merged.items() if weight}

    @classmethod
    def anywhere(cls, mansion: Mansion) -> "Odds":
        return cls((Hideout(room, frozenset()), 1) for room in mansion.ids)

    def rooms(self) -> ByRoom:
        rooms: dict[str, float] = defaultdict(float)
        for hideout, odds in self.hideouts.items():
            rooms[hideout.room] += odds
        return dict(rooms)

    def traps(self) -> ByRoom:
        traps: dict[str, float] = defaultdict(float)
        for hideout, odds in self.hideouts.items():
            for room in hideout.traps:
                traps[room] += odds
        return dict(traps)

    def weighed(self, likelihood: Callable[[str], float]) -> "Odds":
        """After a clue that has this likelihood in each room."""
        return Odds((each, odds * likelihood(each.room)) for each, odds in self.hideouts.items())

    def probed(self, room: str | None, found: bool | None) -> "Odds":
        """After the player was found, or not found, in that room."""
        return self.weighed(lambda here: (here == room) == found)

    def moved(self, exits: Mapping[str, tuple[str, ...]]) -> "Odds":
        return Odds(
            (Hideout(door, traps), odds / len(exits[room]))
            for (room, traps), odds in self.hideouts.items()
            for door in exits[room]
        )

    def carried(self, source: str | None, landing: str | None) -> "Odds":
        """After a jump or a trapdoor took anyone in `source` to `landing`."""
        assert landing is not None
        return Odds(
            (Hideout(landing if room == source else room, traps), odds)
            for (room, traps), odds in self.hideouts.items()
        )

    def trapped(self) -> "Odds":
        return Odds(
            (Hideout(room, traps | {room}), odds)
            for (room, traps), odds in self.hideouts.items()
            if room not in traps
        )

    def detonated(self, trap: str | None) -> "Odds":
        return Odds(
            (Hideout(room, traps - {trap}), odds)
            for (room, traps), odds in self.hideouts.items()
            if trap in traps
        )


def chance_of_answer(mansion: Mansion, room: str, answer: str | None) -> float:
    doors = mansion.by_id[room].move
    return (answer in doors) / len(doors)


def dry_exits(mansion: Mansion, flooded: Iterable[str]) -> dict[str, tuple[str, ...]]:
    water = set(flooded)
    return {room.id: tuple(door for door in room.move if door not in water) for room in mansion.rooms}
