"""Hints as players get them: from the engine on the standard mansion, and from the planner on any other."""

import copy
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from revolver_server.bots import make_analyst
from revolver_server.bots.bot import choices
from revolver_server.bots.decision import Knowledge
from revolver_server.bots.engine import Engine
from revolver_server.bots.hints import advise
from revolver_server.bots.planner import Planner
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import Action
from revolver_shared.wire.advice import Reason, Why
from tests.support.bots import after, odd_mansion
from tests.support.games import A, edited_mansion, played, random_steps

MANSIONS = {
    "engine": standard_mansion(),
    "planner": edited_mansion("charge = { cost = 1", "charge = { cost = 2"),
}
POSITIONS = tomllib.loads(Path(__file__).with_name("hint_positions.toml").read_text("utf-8"))
END_TURN = Action("end_turn")


class Hint:
    """The hint for a seat. Each reason has a method, which checks its sentence by the rules."""

    def __init__(self, match, seat):
        self.match, self.seat, self.view = match, seat, match.view(seat)
        knowledge = Knowledge.blank(match.mansion, make_analyst(match.mansion)).after(match.history(seat))
        self.analyst, self.advice = knowledge.analyst, advise(knowledge, seat, self.view)
        self.action = Action.from_json(self.advice["action"])
        self.reason = self.advice.get("reason", self.advice["why"])

        self.cards, self.effects = match.mansion.by_id, match.mansion.effects
        self.here = self.view["you"]["room"]
        self.kind = self.cards[self.here].effect if self.action.kind == "effect" else self.action.kind
        self.mine, self.theirs = match.notebook.could_be(seat), match.notebook.could_be(1 - seat)
        self.then = after(match, seat, self.action)
        self.mine_then = self.then.notebook.could_be(seat)

    def is_true(self):
        return getattr(self, self.reason)() and ("chance" in self.advice) == self.reason.endswith("_hit")

    def open_start(self):
        values = self.analyst.action_values(self.seat, self.view)
        return self.kind == "start" and values[self.action] in sorted(values.values())[-3:]

    def sure_hit(self):
        return len(self.theirs) == 1 and self._hits() and self.advice["chance"] == 100

    def likely_hit(self):
        target = self.action.room or self.effects[self.kind].room
        odds, chance = self.analyst.room_odds(1 - self.seat)[target], self.advice["chance"]
        is_there = self.match.game.room_of(1 - self.seat) == target
        is_open = target in self.theirs and len(self.theirs) > 1
        return is_open and self._hits() == is_there and 0 < chance < 100 and abs(chance - 100 * odds) <= 1

    def narrow_down(self):
        """The opponent's rooms do not all sound alike."""
        exact_on = self.effects["echo"].floor if self.kind == "echo" else None
        cards = [self.cards[room] for room in self.theirs]
        sounds = {card.id if card.floor == exact_on else frozenset(card.move) for card in cards}
        return self.kind in ("listen", "echo") and len(sounds) > 1

    def hide(self):
        is_exposed = len(self.mine) <= len(self.cards) / 3
        return self.kind == "move" and is_exposed and len(self.mine_then) > len(self.mine)

    def close_in(self):
        odds = self.analyst.room_odds(1 - self.seat)
        old, new = (
            [odds[target] for target in self.cards[room].shoot if target in self.theirs]
            for room in (self.here, self.action.room)
        )
        return self.kind == "move" and max(new, default=0) > max(old, default=0)

    def reach_effect(self):
        if self.kind != "move":
            return False
        moments = self.then, self._at_next_turn()
        return any(action.kind == "effect" for each in moments for action in each.legal(self.seat))

    def keep_moving(self):
        return self.kind == "move" and len(self.mine_then) > 1

    def free_move(self):
        return self.kind == "jump" and self.then.game.room_of(self.seat) == self.effects["jump"].room

    def lay_trap(self):
        return set(self.then.view(self.seat)["you"]["traps"]) - set(self.view["you"]["traps"]) == {self.here}

    def gain_energy(self):
        return self.then.game.energy == self.match.game.energy + 1

    def set_charge(self):
        if self.kind != "charge":
            return False
        blast = self._at_next_turn().events[-1]
        is_untold = self.then.history(1 - self.seat)[-1].room is None
        return is_untold and (blast.kind, blast.room) == ("blast", self.action.room)

    def herd(self):
        theirs_then = self.then.notebook.could_be(1 - self.seat)
        return self.kind == "trapdoor" and self.effects["trapdoor"].room in set(self.theirs) - set(
            theirs_then
        )

    def block(self):
        their_turn = after(self.then, self.seat, END_TURN).view(1 - self.seat)
        return self.kind == "flood" and self.effects["flood"].room in their_turn["flooded"]

    def vague_answer(self):
        return self.kind == "answer" and len(self.mine_then) > 1

    def safe_retreat(self):
        return self.kind == "retreat" and self.best_chance()

    def wait(self):
        return self.kind == "end_turn" and self.best_chance()

    def best_chance(self):
        """No action is both played more often and valued more, but for an echo with nothing to find."""
        idle_echo = Action("effect") if self.here == "foyer" and len(self.theirs) == 1 else None
        shares = self.analyst.strategy(self.seat, self.view)
        values = self.analyst.action_values(self.seat, self.view)
        return not any(
            shares[other] > shares[self.action] and values[other] > values[self.action]
            for other in choices(self.view)
            if other != idle_echo
        )

    def _hits(self):
        return bool(self.then.events[len(self.match.events)].hit)

    def _at_next_turn(self):
        """The game at this seat's next turn, if both only end theirs. Hits are wiped, so that it goes on."""
        later = self.then
        for seat in self.seat, 1 - self.seat:
            later = copy.copy(later)
            unhurt = tuple(replace(player, hits_taken=0) for player in later.game.players)
            later.game = replace(later.game, players=unhurt)
            later = after(later, seat, END_TURN)
        return later


def hints_along(mansion, seed):
    match = Match(mansion, coin=seed % 2)
    for seat, _ in random_steps(match, seed, most=40):
        yield Hint(match, seat)


def test_each_mansion_here_gets_its_analyst():
    assert [type(make_analyst(mansion)) for mansion in MANSIONS.values()] == [Engine, Planner]


@pytest.mark.parametrize(
    ("name", "analyst"),
    [
        (name, each)
        for name, position in POSITIONS.items()
        for each in MANSIONS
        if position.get("only", each) == each
    ],
)
def test_the_hints_in_a_known_position(name, analyst):
    position = POSITIONS[name]
    match = played(position["rooms"], position["script"], MANSIONS[analyst])
    for expected in position["hints"]:
        action, _, reason = expected.partition(": ")
        hint = Hint(match, A)
        assert (hint.action, hint.reason) == (Action(*action.split()), reason or hint.reason)
        assert hint.is_true()
        assert hint.advice == Hint(match, A).advice
        match = hint.then


@pytest.mark.parametrize("analyst", MANSIONS)
def test_every_hint_is_legal_and_its_reason_is_true_of_the_position(analyst):
    given = set()
    for seed in range(20):
        for hint in hints_along(odd_mansion(seed) if analyst == "planner" else MANSIONS[analyst], seed):
            assert hint.is_true(), (seed, hint.advice, hint.match.events)
            given.add(hint.reason)
    assert given | {"herd", "block"} == {*get_args(Why), *get_args(Reason)}  # known positions have those two
