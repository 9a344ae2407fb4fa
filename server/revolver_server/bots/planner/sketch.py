"""A turn as the planner imagines it: rooms' odds only, which is rough but quick."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from revolver_server.bots.planner.beliefs import Beliefs
from revolver_server.bots.planner.odds import ByRoom, chance_of_answer
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View


class Sketch(NamedTuple):
    """How the turn stands at one point of a plan."""

    room: str
    energy: int
    traps: tuple[str, ...]
    charged: bool
    flooding: bool
    acted: bool
    echoed: bool
    exposure: ByRoom  # where the opponent thinks that we are
    quarry: ByRoom  # where we think that they are, less the rooms that the plan has attacked
    listened: bool = False

    @classmethod
    def of(cls, beliefs: Beliefs, seat: int, view: View) -> "Sketch":
        me = view["you"]
        return cls(
            room=me["room"] or "",
            energy=view["energy"],
            traps=tuple(me["traps"]),
            charged=me["charge"] is not None,
            flooding=bool(view["flooded"]),
            acted=beliefs.acted,
            echoed=beliefs.echoed,
            exposure=beliefs.seats[seat].odds.rooms(),
            quarry=beliefs.seats[1 - seat].room_odds(),
        )

    def spent(self, energy: int) -> "Sketch":
        return self._replace(energy=self.energy - energy, acted=True)

    def revealed(self) -> "Sketch":
        return self._replace(exposure={self.room: 1})

    def missed(self, target: str) -> "Sketch":
        return self._replace(quarry={room: odds for room, odds in self.quarry.items() if room != target})

    def dropped(self, source: str, landing: str) -> "Sketch":
        landed = self.quarry.get(landing, 0) + self.quarry[source]
        return self._replace(quarry={**self.missed(source).quarry, landing: landed})


def walked(rooms: ByRoom, exits: Mapping[str, tuple[str, ...]]) -> ByRoom:
    """The odds after a move through any door."""
    after: dict[str, float] = defaultdict(float)
    for room, odds in rooms.items():
        for door in exits[room]:
            after[door] += odds / len(exits[room])
    return dict(after)


def answered(mansion: Mansion, rooms: ByRoom, answer: str) -> ByRoom:
    """The odds after this answer."""
    weights = {room: odds * chance_of_answer(mansion, room, answer) for room, odds in rooms.items()}
    total = sum(weights.values())
    return {room: weight / total for room, weight in weights.items() if weight}


def heard(mansion: Mansion, rooms: ByRoom, exact_on: str | None) -> list[ByRoom]:
    """The odds shared out among all that a listen, or an echo that is exact on one floor, could report."""
    exact: list[ByRoom] = []
    by_answer: dict[str, dict[str, float]] = defaultdict(dict)
    for room, odds in rooms.items():
        card = mansion.by_id[room]
        if card.floor == exact_on:
            exact.append({room: odds})
        else:
            for door in card.move:
                by_answer[door][room] = odds / len(card.move)
    return [*exact, *by_answer.values()]
