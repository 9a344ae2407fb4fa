"""Looks ahead to the end of the turn. Worth is counted in hits."""

from collections.abc import Iterator
from typing import NamedTuple

from revolver_server.bots.planner.beliefs import Beliefs
from revolver_server.bots.planner.odds import ByRoom, dry_exits
from revolver_server.bots.planner.sketch import Sketch, answered, heard, walked
from revolver_server.bots.planner.threats import threats_of
from revolver_server.rules.legal import MOST_TRAPS
from revolver_shared.facts import cost
from revolver_shared.wire.actions import COSTS, Action
from revolver_shared.wire.view import View

LOOKAHEAD = 3  # actions after the first
EFFORT = 0.004  # the price of any action, so that free ones are not repeated for nothing
TRAP = 0.07  # an armed trap
KNOWLEDGE = 0.25  # an opponent pinned to one room, when they move before we can strike
PROMISE = 0.15  # a good post for the next turn
PATIENCE = 60  # the turn by which danger and slow attacks count half, so that games end


class Candidate(NamedTuple):
    """An action, what it gains at once, and how the turn stands after it (None: it is over)."""

    action: Action
    gain: float
    after: Sketch | None = None


class Search:
    """The plans that are open to one seat, in one position."""

    def __init__(self, beliefs: Beliefs, seat: int, view: View) -> None:
        self._mansion = beliefs.mansion
        self._threats = threats_of(self._mansion)
        self._their_traps = beliefs.seats[1 - seat].odds.traps()
        self._caution = PATIENCE / (PATIENCE + view["turn"])
        floods = (False, "flood" in self._mansion.effects)
        self._exits = {wet: dry_exits(self._mansion, self._mansion.flooded(wet)) for wet in floods}
        self._now = Sketch.of(beliefs, seat, view)

    def candidates(self, owed: str) -> Iterator[Candidate]:
        """What is worth considering now; `owed` is the kind of any legal action."""
        if owed == "answer":
            return self._answers(self._now)
        return self._retreats(self._now) if owed == "retreat" else self._candidates(self._now)

    def wasted(self, action: Action) -> Candidate:
        """An action that `candidates` leaves out, as one that only spends its energy."""
        return Candidate(action, -EFFORT, self._now.spent(cost(self._mansion, self._now.room, action.kind)))

    def worth(self, candidate: Candidate, lookahead: int = LOOKAHEAD) -> float:
        """The candidate's own gain, and that of the best plan that can follow it."""
        if candidate.after is None:
            return candidate.gain
        if lookahead == 0:
            return candidate.gain - EFFORT + self._resting(candidate.after)
        return (
            candidate.gain
            - EFFORT
            + max(self.worth(each, lookahead - 1) for each in self._candidates(candidate.after))
        )

    def _resting(self, now: Sketch) -> float:
        """The worth of ending the turn like this."""
        danger = self._threats.danger(now.room, now.exposure, now.quarry, self._their_traps)
        promise = self._threats.promise(now.room, now.quarry)
        return PROMISE * promise + TRAP * len(now.traps) - self._caution * danger

    def _answers(self, now: Sketch) -> Iterator[Candidate]:
        for door in self._mansion.by_id[now.room].move:
            given_away = answered(self._mansion, now.exposure, door)[now.room]
            yield Candidate(Action("answer", door), -given_away / 2)

    def _retreats(self, now: Sketch) -> Iterator[Candidate]:
        exits = self._exits[now.flooding]
        exposure = walked(now.exposure, exits)
        for door in exits[now.room]:
            danger = self._threats.danger(door, exposure, now.quarry, self._their_traps)
            yield Candidate(Action("retreat", door), -danger)

    def _candidates(self, now: Sketch) -> Iterator[Candidate]:
        yield Candidate(Action("end_turn"), self._resting(now))
        yield from self._effects(now)
        if now.energy >= COSTS["shoot"]:
            yield from self._shots(now.spent(COSTS["shoot"]).revealed())
        if now.energy >= COSTS["move"]:
            yield from self._moves(now.spent(COSTS["move"]))
        if now.energy >= COSTS["listen"]:
            yield from self._listening(Action("listen"), now.spent(COSTS["listen"]))
        if now.energy >= COSTS["set_trap"] and len(now.traps) < MOST_TRAPS and now.room not in now.traps:
            armed = now.spent(COSTS["set_trap"])._replace(traps=(*now.traps, now.room))
            yield Candidate(Action("set_trap"), 0, armed)
        if now.energy >= COSTS["detonate"]:
            for trap in now.traps:
                left = tuple(other for other in now.traps if other != trap)
                yield from _attack(
                    Action("detonate", trap), trap, now.spent(COSTS["detonate"])._replace(traps=left)
                )

    def _shots(self, now: Sketch) -> Iterator[Candidate]:
        exits = self._exits[now.flooding]
        fled = [now._replace(room=door, exposure=walked(now.exposure, exits)) for door in exits[now.room]]
        safest = max(fled, key=self._resting)
        for target in self._mansion.by_id[now.room].shoot:
            yield from _attack(Action("shoot", target), target, safest)

    def _moves(self, now: Sketch) -> Iterator[Candidate]:
        exits = self._exits[now.flooding]
        exposure = walked(now.exposure, exits)
        for door in exits[now.room]:
            after = now._replace(room=door, exposure=exposure)
            is_exposed = now.exposure[now.room] > 1 / len(exits)
            if is_exposed or self._closes_in(now, door):
                yield Candidate(Action("move", door), 0, after)

    def _closes_in(self, now: Sketch, room: str) -> bool:
        """Whether the room is the better post, or has a target that this one lacks."""
        if self._threats.promise(room, now.quarry) > self._threats.promise(now.room, now.quarry):
            return True
        return not (self._threats.targets(room) - self._threats.targets(now.room)).isdisjoint(now.quarry)

    def _listening(self, action: Action, now: Sketch, exact_on: str | None = None) -> Iterator[Candidate]:
        """A listen or an echo. Its gain is how much it improves the attack that can follow."""
        if now.listened:  # a second listen in one plan would count the same news twice
            return
        outcomes = heard(self._mansion, now.quarry, exact_on)
        if all(len(outcome) == len(now.quarry) for outcome in outcomes):
            return
        targets = list(now.traps) if now.energy >= COSTS["detonate"] else []
        if now.energy >= COSTS["shoot"]:
            targets += self._mansion.by_id[now.room].shoot

        def edge(quarry: ByRoom) -> float:
            best = max((quarry.get(target, 0) for target in targets), default=0)
            return max(best, KNOWLEDGE * max(quarry.values()))

        gain = sum(map(edge, outcomes)) - edge(now.quarry)
        yield Candidate(action, gain, now._replace(listened=True))

    def _effects(self, before: Sketch) -> Iterator[Candidate]:
        kind = self._mansion.by_id[before.room].effect
        if kind is None or (effect := self._mansion.effects[kind]).cost > before.energy:
            return
        use, now = Action("effect"), before.spent(effect.cost).revealed()
        flooded = self._mansion.flooded(now.flooding)
        room = effect.room or ""
        match kind:
            case "second_wind" if not before.acted and effect.cost == 0:
                yield Candidate(use, 0, now._replace(energy=now.energy + 1))
            case "echo" if not now.echoed:
                yield from self._listening(use, now._replace(echoed=True), effect.floor)
            case "jump" if room not in flooded and self._closes_in(now, room):
                yield Candidate(use, 0, now._replace(room=room).revealed())
            case "flood":
                yield from _attack(use, room, now._replace(flooding=True))
            case "trapdoor" if effect.into in flooded:
                yield from _attack(use, room, now)
            case "trapdoor" if room in now.quarry:
                yield Candidate(use, 0, now.dropped(room, effect.into or ""))
            case "charge" if not now.charged:
                yield self._charge(now)

    def _charge(self, now: Sketch) -> Candidate:
        """The best room to charge. The opponent has a turn first, in which they may stay or move."""
        moved = walked(now.quarry, self._exits[now.flooding])
        odds = {
            room: (now.quarry.get(room, 0) + moved.get(room, 0)) / 2
            for room in self._mansion.ids
            if room != now.room
        }
        target = max(odds, key=odds.__getitem__)
        gain = self._caution * odds[target]
        return Candidate(Action("effect", target), gain, now._replace(charged=True))


def _attack(action: Action, target: str, now: Sketch) -> Iterator[Candidate]:
    if chance := now.quarry.get(target):
        yield Candidate(action, chance, now.missed(target))
