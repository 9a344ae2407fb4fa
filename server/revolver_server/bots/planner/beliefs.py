"""Each seat's odds, if its secret choices were made at random. Only public events count."""

from collections import Counter
from collections.abc import Iterable

from revolver_server.bots.planner.odds import Odds, chance_of_answer, dry_exits
from revolver_shared.facts import effect_used
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion

_WITHIN_A_TURN = ("move", "retreat", "shoot", "listen", "answer", "set_trap", "detonate", "effect")


class SeatBelief:
    """One seat, as everybody knows it."""

    def __init__(self, mansion: Mansion) -> None:
        self.odds = Odds.anywhere(mansion)
        self.flooding = False
        self.misses = Counter[str]()  # attacks on each room since one last found the seat there
        self.rests = Counter[str]()  # turns that it is known to have begun in each room

    def room_odds(self) -> dict[str, float]:
        """The odds of each room, allowing for habits.

        People keep away from where attacks have missed, and rest where they did before.
        """
        odds = self.odds.rooms()
        fewest = min(self.misses[room] for room in odds)
        weights = {
            room: odds[room] * (1 + self.rests[room]) / (1 + self.misses[room] - fewest) for room in odds
        }
        total = sum(weights.values())
        return {room: weight / total for room, weight in weights.items()}


class Beliefs:
    """What follows from the events so far, on any mansion."""

    def __init__(self, mansion: Mansion) -> None:
        self.mansion = mansion
        self.seats = SeatBelief(mansion), SeatBelief(mansion)
        self.acted = False  # whether anything has been done in this turn
        self.echoed = False

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            actor, other = self.seats[event.seat], self.seats[1 - event.seat]
            self._deduce(event, actor, other)
            if event.kind in _WITHIN_A_TURN:
                self.acted = True
            elif event.kind == "end_turn":
                self.acted = self.echoed = other.flooding = False

    def _flooded(self) -> tuple[str, ...]:
        return self.mansion.flooded(any(belief.flooding for belief in self.seats))

    def _deduce(self, event: Event, actor: SeatBelief, other: SeatBelief) -> None:
        if event.origin:
            actor.rests[event.origin] += not self.acted
            actor.odds = actor.odds.probed(event.origin, True)
        if event.kind in ("shoot", "detonate", "blast"):
            other.odds = other.odds.probed(event.room, event.hit)
            room = event.room or ""
            other.misses[room] = 0 if event.hit else other.misses[room] + 1
        match event.kind:
            case "move" | "retreat":
                actor.odds = actor.odds.moved(dry_exits(self.mansion, self._flooded()))
            case "answer":
                actor.odds = actor.odds.weighed(lambda room: chance_of_answer(self.mansion, room, event.room))
            case "set_trap":
                actor.odds = actor.odds.trapped()
            case "detonate":
                actor.odds = actor.odds.detonated(event.room)
            case "effect":
                self._deduce_from_effect(event, actor, other)

    def _deduce_from_effect(self, event: Event, actor: SeatBelief, other: SeatBelief) -> None:
        cards = self.mansion.by_id
        kind = effect_used(self.mansion, event)
        assert kind is not None
        effect = self.mansion.effects[kind]
        match kind:
            case "echo":
                self.echoed = True
                if event.room:
                    other.odds = other.odds.probed(event.room, True)
                else:
                    other.odds = other.odds.weighed(lambda room: cards[room].floor != effect.floor)
            case "jump":
                actor.odds = actor.odds.carried(event.origin, effect.room)
            case "flood":
                actor.flooding = True
                other.odds = other.odds.probed(effect.room, event.hit)
            case "trapdoor":
                if effect.into in self._flooded():
                    other.odds = other.odds.probed(effect.room, event.hit)
                other.odds = other.odds.carried(effect.room, effect.into)
