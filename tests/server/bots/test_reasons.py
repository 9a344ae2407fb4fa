"""Every point of every reason is true, by the real rules, in all the worlds that the notebook leaves open."""

import tomllib
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from revolver_server import rules
from revolver_server.bots import make_analyst
from revolver_server.bots.bot import choices
from revolver_server.bots.decision import Decision, Knowledge
from revolver_server.bots.engine import Engine
from revolver_server.bots.reasons import because
from revolver_server.game.match import Match
from revolver_server.game.projection import seen_by
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.sentences import sentences
from revolver_shared.wire.actions import HITS_TO_WIN, Action
from revolver_shared.wire.advice import PointKind
from tests.support.bots import after, odd_mansion
from tests.support.games import A, played, random_steps

END_TURN = Action("end_turn")
POSITIONS = tomllib.loads(Path(__file__).with_name("reason_positions.toml").read_text("utf-8"))["position"]


@pytest.fixture(autouse=True)
def _forget_the_search():
    yield
    forces.cache_clear()


def moved(game, seat, **secrets):
    return game.with_player(seat, replace(game.players[seat], **secrets))


def outcomes(mansion, worlds, seat, action):
    """The worlds after the action and whatever the opponent owes for it, grouped by what the seat sees."""
    groups = {}
    for world in worlds:
        game, events = rules.play(mansion, world, seat, action)
        owed = game.owed and game.owed.seat != seat
        replies = [each for each in rules.legal(mansion, game, 1 - seat) if each.kind != "resign"]
        ends = [rules.play(mansion, game, 1 - seat, each) for each in replies] if owed else [(game, ())]
        for end, more in ends:
            groups.setdefault(tuple(seen_by(mansion, events + more, seat)), set()).add(replace(end, seq=0))
    return [frozenset(group) for group in groups.values()]


def keeps(mansion, worlds, seat, action, goal):
    """Whether, after the action, the opponent is sure to have taken `goal` hits by the turn's end."""
    if action.kind in ("end_turn", "resign"):
        return False
    return all(forces(mansion, group, seat, goal) for group in outcomes(mansion, worlds, seat, action))


@cache
def forces(mansion, worlds, seat, goal):
    world = next(iter(worlds))
    return world.players[1 - seat].hits_taken >= goal or any(
        worlds not in outcomes(mansion, worlds, seat, action) and keeps(mansion, worlds, seat, action, goal)
        for action in rules.legal(mansion, world, seat)
        if action.kind not in ("end_turn", "resign")
    )


def decision_in(match, seat):
    knowledge = Knowledge.blank(match.mansion, make_analyst(match.mansion)).after(match.history(seat))
    return Decision(knowledge, seat, match.view(seat))


class Claims:
    """An action in a real game. Each kind of point has a method, which checks its sentence."""

    def __init__(self, match, seat, action):
        self.match, self.seat, self.action, self.mansion = match, seat, action, match.mansion
        self.theirs = match.notebook.could_be(1 - seat)
        self.worlds = frozenset(moved(match.game, 1 - seat, room=room) for room in self.theirs)
        self.hits = match.game.players[1 - seat].hits_taken
        self.here = match.game.players[seat].room
        self.kind = self.mansion.by_id[self.here].effect if action.kind == "effect" else action.kind

    def check(self, points):
        """Returns the points that are false. A point about the way on is checked where that way ends."""
        claims, false = self, []
        for point in points:
            kind, facts = point["kind"], {name: fact for name, fact in point.items() if name != "kind"}
            if kind == "then":
                claims = self.after_plan(**facts)
            elif not getattr(self if kind.startswith("hit_") else claims.about(kind), kind)(**facts):
                false.append(point)
        return false

    def after_plan(self, plan):
        """The plan must be what the hints really go on to advise."""
        claims = self
        for step in plan:
            claims = claims.next_hint()
            assert (claims.action, claims.here) == (Action.from_json(step["action"]), step["origin"])
        return claims

    def next_hint(self):
        match = after(self.match, self.seat, self.action)
        return Claims(match, self.seat, decision_in(match, self.seat).hint)

    def about(self, kind):
        """A point about where the turn ends is true only if the next hint is to end it."""
        is_of_the_end = (
            kind in ("hidden", "well_hidden", "known", "out_of_reach", "on_trap") or "open_to" in kind
        )
        if not is_of_the_end or self.action == END_TURN or self.match.game.active != self.seat:
            return self
        end = self.next_hint()
        assert end.action == END_TURN
        return end

    # What the action leads to.

    def puts_off(self):
        better, later = decision_in(self.match, self.seat).hint, self.next_hint()
        while later.action not in (better, END_TURN):
            later = later.next_hint()
        return later.action == better and len(outcomes(self.mansion, self.worlds, self.seat, better)) > 1

    def reach(self, count):
        start = replace(self.match.game, active=self.seat, energy=2, turn=1).placed(
            self.seat, self.action.room
        )
        games = [start.placed(1 - self.seat, room) for room in self.mansion.ids]
        return count == sum(forces(self.mansion, frozenset([game]), self.seat, 1) for game in games)

    def wins(self, room):
        return self.sure_hit(room) and self._played().game.winner == self.seat

    def sure_hit(self, room):
        return self.theirs == (room,) == self._struck()

    def likely_hit(self, count, chance):
        (room,) = self._struck()
        return 1 < count == len(self.theirs) and self._is_about(chance, self.match, 1 - self.seat, room)

    def forces_win(self):
        return self._keeps(HITS_TO_WIN)

    def forces_hit(self):
        return self._keeps(self.hits + 1)

    def nobody_there(self, room):
        return room not in self.theirs and room == (self.action.room or self.mansion.effects[self.kind].room)

    def finds(self, count):
        return self.narrows(count, 1)

    def narrows(self, count, most):
        return most == max(map(len, self._left())) < count == len(self.theirs)

    def may_narrow(self, count, rooms):
        groups = outcomes(self.mansion, self.worlds, self.seat, self.action)
        vague = [room for room in self.mansion.ids if all(room in self._doors(each) for each in self.theirs)]
        is_all = [len(group) == count for group in groups]
        return count == len(self.theirs) and rooms == vague and sum(is_all) == len(vague) < len(groups)

    def learns_nothing(self):
        return self.kind in ("listen", "echo") and all(left == set(self.theirs) for left in self._left())

    def drops(self, room):
        return (
            self.kind == "trapdoor" and room in self.theirs and all(room not in left for left in self._left())
        )

    def blocks(self, room, rooms):
        their_turn = rules.play(self.mansion, self._played().game, self.seat, END_TURN)[0]
        is_shut = room in self.mansion.flooded(their_turn.flooder is not None)
        return is_shut and rooms and rooms == self._beside(room)

    def charge_there(self, room):
        return self._charge() == room and room in self.theirs

    def charge_near(self, room, rooms):
        return self._charge() == room and rooms and rooms == self._beside(room)

    def charge_far(self, room):
        return self._charge() == room and room not in self.theirs and not self._beside(room)

    # What the opponent learns.

    def trap_hidden(self, count):
        return self.kind == "set_trap" and 1 < count == len(self._mine())

    def trap_seen(self, room):
        return self.kind == "set_trap" and self._mine() == (room,) and room in self._traps(self.seat).must_be

    def hidden(self, rooms, room, chance):
        return tuple(rooms) == self._mine() and self.well_hidden(len(rooms), room, chance)

    def well_hidden(self, count, room, chance):
        match = self.match if self.action == END_TURN else self._played()
        is_there = room == match.game.room_of(self.seat)
        return is_there and 1 < count == len(self._mine()) and self._is_about(chance, match, self.seat, room)

    def known(self, room):
        return self._mine() == (room,)

    def shows_you(self, room):
        return self.known(room) and len(self.match.notebook.could_be(self.seat)) > 1

    def cannot_leave(self, room):
        game = self._played().game
        return self.known(room) and game.energy == 0 and game.owed != (self.seat, "retreat")

    # What the opponent could do about it.

    def out_of_reach(self, room):
        game = self._their_turn()
        is_safe = not any(any(self._sure_hits(origin, [room])) for origin in self.theirs)
        return (
            is_safe and game.room_of(self.seat) == room and not self.match.game.players[1 - self.seat].charge
        )

    def on_trap(self, room):
        return room == self._their_turn().room_of(self.seat) and room in self._traps(1 - self.seat).must_be

    def open_to_attack(self, origin):
        return any(self._sure_hits(origin, self._mine()))

    def open_to_shot(self, origin):
        return self.open_to_approach(origin, origin)

    def open_to_approach(self, origin, room):
        return any(self._lands(worlds, "shoot", room) for worlds in self._sure_hits(origin, self._mine()))

    def open_to_flood(self, origin, room):
        taps = [card.id for card in self.mansion.rooms if card.effect == "flood"]
        starts = self._sure_hits(origin, [room])
        return self.known(room) and any(
            self._lands(worlds, "effect", tap) for worlds in starts for tap in taps
        )

    def open_to_trap(self, room):
        return self.known(room) and room in self._traps(1 - self.seat).could_be and self._their_turn().energy

    # What it passes up.

    def misses_win(self):
        return self._can_force(HITS_TO_WIN) and not self.forces_win()

    def misses_hit(self):
        return self._can_force(self.hits + 1) and not self.forces_hit()

    def hit_costs_more(self, plan):
        first, decision = Action.from_json(plan[0]["action"]), decision_in(self.match, self.seat)
        is_worse = decision.chance(first) < decision.chance(self.action)
        *_, last = self._along(plan)
        return self.misses_hit() and is_worse and last.forces_hit()

    def hit_spends_trap(self, plan, room):
        *_, last = self._along(plan)
        is_laid = room in self.match.game.players[self.seat].traps
        return self.hit_costs_more(plan) and is_laid and last.kind == "detonate" and last.sure_hit(room)

    def hit_exposes(self, plan, rooms):
        *_, last = self._along(plan)
        match = last._played()
        if last.kind == "shoot":
            match = after(match, self.seat, choices(match.view(self.seat))[0])
        is_sure = last.sure_hit(*last.theirs)
        return self.hit_costs_more(plan) and is_sure and tuple(rooms) == match.notebook.could_be(self.seat)

    def _along(self, plan):
        match = self.match
        for step in plan:
            yield (claims := Claims(match, self.seat, Action.from_json(step["action"])))
            match = claims._played()

    def _played(self):
        return after(self.match, self.seat, self.action)

    def _keeps(self, goal):
        return keeps(self.mansion, self.worlds, self.seat, self.action, goal)

    def _can_force(self, goal):
        return forces(self.mansion, self.worlds, self.seat, goal)

    def _struck(self):
        """The opponent's rooms in which the action hits."""
        games = {room: self.match.game.placed(1 - self.seat, room) for room in self.theirs}
        return tuple(
            room
            for room, game in games.items()
            if rules.play(self.mansion, game, self.seat, self.action)[1][0].hit
        )

    def _left(self):
        groups = outcomes(self.mansion, self.worlds, self.seat, self.action)
        return [{world.room_of(1 - self.seat) for world in group} for group in groups]

    def _mine(self):
        """Before any blast, which the player cannot foresee."""
        return (self.match if self.action == END_TURN else self._played()).notebook.could_be(self.seat)

    def _traps(self, seat):
        return self._played().notebook.traps(seat)

    def _doors(self, room):
        return self.mansion.by_id[room].move

    def _beside(self, room):
        return [each for each in self.theirs if room in self._doors(each)]

    def _charge(self):
        return self.kind == "charge" and self._played().game.players[self.seat].charge

    def _is_about(self, chance, match, seat, room):
        analyst = make_analyst(self.mansion)
        analyst.read(match.history(None))
        return 0 < chance < 100 and abs(chance - 100 * analyst.room_odds(seat)[room]) <= 1

    def _their_turn(self):
        game = moved(self.match.game, 1 - self.seat, charge=None)
        return rules.play(self.mansion, game, self.seat, self.action)[0]

    def _sure_hits(self, origin, rooms):
        """For each set of traps with which the opponent has a sure hit, the worlds that they would face."""
        game, them = self._their_turn(), 1 - self.seat
        for traps in self.match.notebook.layouts(them, origin):
            armed = moved(game, them, room=origin, traps=traps)
            worlds = frozenset(armed.placed(self.seat, room) for room in rooms)
            if forces(self.mansion, worlds, them, game.players[self.seat].hits_taken + 1):
                yield worlds

    def _lands(self, worlds, kind, room):
        """Whether the opponent can make sure of a hit by that kind of action, from that room."""
        world, them = next(iter(worlds)), 1 - self.seat
        hits = world.players[self.seat].hits_taken
        for action in rules.legal(self.mansion, world, them):
            groups = (
                [] if action.kind in ("end_turn", "resign") else outcomes(self.mansion, worlds, them, action)
            )
            if groups and all(
                each.players[self.seat].hits_taken > hits for group in groups for each in group
            ):
                if (action.kind, world.room_of(them)) == (kind, room):
                    return True
            elif len(groups) == 1 and groups != [worlds] and self._lands(groups[0], kind, room):
                return True
        return False


def kinds_checked(match, seat):
    """Checks the search, the hint, and the reason for every legal action. Returns the kinds of point."""
    decision, kinds = decision_in(match, seat), set()
    for action in choices(match.view(seat)):
        claims, points = Claims(match, seat, action), because(decision, action)
        where = action, points, match.events
        assert points and claims.check(points) == [], where
        for point in points:
            facts = sentences("en")[f"because.{point['kind']}"]
            assert {name for name in point if f"{{{name}}}" in facts} == point.keys() - {"kind"}
            assert facts.count("{") == len(point) - 1
            kinds.add(point["kind"])
        if match.game.active == seat:
            assert (action in decision.winning) == claims.forces_win(), where
            assert (action in decision.hitting) == claims.forces_hit(), where
            if action == decision.hint:
                assert not claims.misses_win()
                assert claims.misses_hit() == points[-1]["kind"].startswith("hit_")
    return kinds


def test_every_reason_is_true_in_the_known_positions_and_they_have_every_kind():
    kinds = set()
    for position in POSITIONS:
        match = played(position["rooms"], position["script"])
        found = kinds_checked(match, match.to_act()[0])
        assert found >= set(position["kinds"]), position
        kinds |= found
    kinds |= kinds_checked(Match(standard_mansion(), coin=A), A)
    assert kinds == set(get_args(PointKind))


@pytest.mark.parametrize(("analyst", "games"), [("engine", 1), ("planner", 4)])
def test_every_reason_is_true_in_random_games(analyst, games):
    for seed in range(games):
        match = Match(odd_mansion(seed) if analyst == "planner" else standard_mansion(), coin=seed % 2)
        for seat, _ in random_steps(match, seed, most=24):
            assert kinds_checked(match, seat)


def test_a_hint_takes_a_sure_win_though_the_analyst_would_not(monkeypatch):
    (position,) = (each for each in POSITIONS if each["kinds"] == ["forces_win", "misses_win"])
    match = played(position["rooms"], position["script"])

    def loves_the_flood(_, seat, view):
        return {action: float(action.kind == "effect") for action in choices(view)}

    for opinion in "strategy", "action_values":
        monkeypatch.setattr(Engine, opinion, loves_the_flood)
    for _ in range(2):
        match.act(A, decision_in(match, A).hint)
    assert match.game.winner == A
