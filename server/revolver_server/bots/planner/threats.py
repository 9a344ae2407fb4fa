"""What a mansion's doors and firing lines say about attack and danger."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from revolver_server.bots.planner.odds import ByRoom
from revolver_shared.wire.actions import COSTS, ENERGY_A_TURN
from revolver_shared.wire.mansion import Mansion

A_DOOR_AWAY = 0.6  # what is left of a chance for each door between it and us
BY_TRAP = 0.5  # what is left of it where only a trap can reach
HUNCH = 0.25  # the odds at which an opponent is as likely to attack as not


class Threats:
    """Which rooms threaten which. `threats_of` works it out once for each mansion."""

    def __init__(self, mansion: Mansion) -> None:
        self._mansion = mansion
        self._reach = {room: sorted(self._strikes(room, ENERGY_A_TURN, fresh=True)) for room in mansion.ids}
        self._shots = {room.id: room.shoot for room in mansion.rooms}
        self._promise = {room: self._closeness_from(room, self._reach) for room in mansion.ids}
        self._nearness = {room: self._closeness_from(room, self._shots) for room in mansion.ids}
        self.out_of_range = frozenset(mansion.ids).difference(*self._shots.values())  # of every shot

    def nearness(self, room: str, target: str) -> float:
        """1 if the target can be shot from the room, and less for each door to a room from which it can."""
        return self._nearness[room][target]

    def targets(self, room: str) -> set[str]:
        """The rooms that can be shot or flooded from this one."""
        card = self._mansion.by_id[room]
        return {*card.shoot, *self._mansion.flooded(card.effect == "flood")}

    def promise(self, room: str, quarry: ByRoom) -> float:
        """The best chance of a hit from this room or, for less, from one further on."""
        return max((odds * self._promise[room][target] for target, odds in quarry.items()), default=0)

    def danger(self, room: str, exposure: ByRoom, hunter: ByRoom, traps: ByRoom) -> float:
        """Roughly the chance of a hit next turn, from a hunter who sees us as `exposure`."""
        keenness = {target: odds**2 for target, odds in exposure.items()}
        here = keenness.get(room, 0)
        shot = sum(
            odds * here / (HUNCH**2 + sum(keenness.get(target, 0) for target in self._reach[post]))
            for post, odds in hunter.items()
            if room in self._reach[post]
        )
        return shot + (1 - shot) * traps.get(room, 0) * here / (HUNCH**2 + here)

    def _strikes(self, room: str, energy: int, fresh: bool = False, jumped: bool = False) -> set[str]:
        """The rooms that a player here can shoot or flood with this much energy."""
        card = self._mansion.by_id[room]
        targets = set(card.shoot) if energy >= COSTS["shoot"] else set()
        if energy >= COSTS["move"]:
            for door in card.move:
                targets |= self._strikes(door, energy - COSTS["move"])
        if card.effect and (effect := self._mansion.effects[card.effect]).cost <= energy:
            left = energy - effect.cost
            if card.effect == "second_wind" and fresh:
                targets |= self._strikes(room, left + 1)
            elif card.effect == "jump" and effect.room and not jumped:
                targets |= self._strikes(effect.room, left, jumped=True)
            elif card.effect == "flood" and effect.room:
                targets.add(effect.room)
        return targets

    def _closeness_from(self, room: str, reach: Mapping[str, Sequence[str]]) -> ByRoom:
        """For each target, 1 if it is in reach of the room, and less for each door on the way."""
        closeness = dict.fromkeys(self._mansion.ids, 0.0)
        posts = {room}
        for doors in range(len(closeness)):
            for post in posts:
                closeness[post] = max(closeness[post], BY_TRAP * A_DOOR_AWAY**doors)
                for target in reach[post]:
                    closeness[target] = max(closeness[target], A_DOOR_AWAY**doors)
            posts = {door for post in posts for door in self._mansion.by_id[post].move}
        return closeness


@lru_cache(maxsize=16)
def threats_of(mansion: Mansion) -> Threats:
    return Threats(mansion)
