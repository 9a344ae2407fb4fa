"""The simulator against the real rules and the engine that plays, step for step."""

import ctypes
import random
from functools import cache

import numpy as np
import pytest

from revolver_server.bots.bot import choices
from revolver_server.bots.engine import Engine
from revolver_server.bots.engine.actions import ACTIONS, END_TURN, LISTEN, ROOMS, SHOOT, number_of
from revolver_server.bots.engine.encoding import HAS_LOGIT
from revolver_server.bots.engine.outcomes import outcomes
from revolver_server.bots.engine.secrets import CELLS, number_in
from revolver_server.bots.engine.weights import run_network
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from tests.support.engine import fond_of_effects, random_weights
from training.opponents.rough_features import ROUGH_FEATURES, RoughFeatures
from training.simulator.batch import Batch

MANSION = standard_mansion()
WEIGHTS = random_weights(0)
NUMBERS = {"floor": WEIGHTS.floor, "discount": WEIGHTS.discount}


def integers(names):
    return [(name, ctypes.c_int32) for name in names.split()]


class Duellist(ctypes.Structure):
    _fields_ = integers("room traps charge trap_count hits_taken flooding")


class Game(ctypes.Structure):
    """The struct in `rules.h`, with which each table begins."""

    _fields_ = (("seats", Duellist * 2), *integers("turn active energy acted echoed mover debt winner"))


def look_ahead(batch):
    batch.set_policy(run_network(WEIGHTS.policy, batch.features))
    batch.list_outcomes()
    batch.values[:] = run_network(WEIGHTS.value, batch.features)
    batch.row_values[:] = run_network(WEIGHTS.value, batch.row_features)


def in_step(seed, **numbers):
    """One random game in the simulator, on the real rules and in the engine. Pauses before each action."""
    chance, batch = random.Random(seed), Batch(1, seed, rows_a_table=100, **NUMBERS, **numbers)
    match, engine = Match(MANSION, coin=Game.from_buffer(batch.tables).active), Engine(WEIGHTS)
    while not match.game.over:
        seat = match.to_act()[0]
        look_ahead(batch)
        batch.run("observe")
        yield batch, match, engine, seat
        action, read_to = fond_of_effects(chance, match.legal(seat)), len(match.events)
        batch.actions[0] = number_of(action)
        batch.run("follow")
        batch.run("advance")
        match.act(seat, action)
        engine.read(match.history(None, read_to))
    assert batch.lengths[0] == match.game.turn
    assert batch.results[0] == (1 if match.game.winner == rival_at(seed) else -1)


@cache
def rival_at(seed):
    batch = Batch(1, seed)
    batch.run("observe")
    return int(batch.observations[0, -1])  # seat 0 moves first


def test_every_step_matches_the_real_rules_the_engine_and_the_rough_features():
    hits = set()
    for seed in range(60):
        rough, read_to = RoughFeatures(MANSION), 0
        for batch, match, engine, seat in in_step(seed):
            simulated, real, view = Game.from_buffer(batch.tables), match.game, match.view(seat)
            for held, player in zip(simulated.seats, real.players, strict=True):
                assert held.room == ROOMS.index(player.room or ROOMS[0])
                assert held.traps == sum(1 << ROOMS.index(trap) for trap in player.traps)
                assert held.charge == (ROOMS.index(player.charge) if player.charge else -1)
                assert (held.trap_count, held.hits_taken) == (len(player.traps), player.hits_taken)
            assert any(held.flooding for held in simulated.seats) == (real.flooder is not None)
            assert (simulated.mover, simulated.turn, simulated.energy) == (seat, real.turn, real.energy)

            position, chances = (
                engine.position(seat),
                batch.observations[0, ROUGH_FEATURES : ROUGH_FEATURES + ACTIONS],
            )
            assert np.flatnonzero(chances).tolist() == sorted(map(number_of, choices(view)))
            assert np.allclose(chances, position.policy[number_in(view["you"])], atol=1e-4)
            assert np.allclose(batch.features[0], position.features, atol=1e-4)

            rough.read(match.history(None, read_to))
            read_to = len(match.events)
            assert np.allclose(batch.observations[0, :ROUGH_FEATURES], rough.of(seat, view), atol=1e-4)
        hits |= {
            event.origin if event.kind == "effect" else event.kind for event in match.events if event.hit
        }
    assert hits == {"shoot", "detonate", "blast", "bedroom", "library"}


@pytest.mark.parametrize("seed", range(8))
def test_the_rows_are_the_positions_that_the_engine_can_reach(seed):
    for batch, _, engine, seat in in_step(seed):
        position = engine.position(seat)
        reached = [position.after(outcome) for outcome in outcomes(position.facts).values()]
        expected = np.array([each.features for each in reached if each and each.facts.winner is None])
        rows = batch.row_features[: batch.rows_used[0]]
        assert len(rows) == len(list(filter(None, reached)))
        assert np.abs(expected[:, None] - rows).max(axis=2).min(axis=1).max() < 1e-4


@pytest.mark.parametrize("seed", range(12))
def test_the_gradients_follow_from_the_engines_action_values(seed):
    """All the weight goes to the rival's real secret, so its gradients can be read off."""
    entropy, waste = 0.02, 0.1
    for batch, match, engine, seat in in_step(seed, focus=1, entropy=entropy, waste=waste):
        if seat != rival_at(seed):
            continue
        position, secret = engine.position(seat), number_in(match.view(seat)["you"])
        legal, chances, values = (
            position.legal[secret],
            position.policy[secret],
            position.action_values(secret),
        )
        cells = position.facts.seats[seat].secrets.cells[secret]
        predicted = cells @ batch.values[0, :CELLS]

        batch.run("back_up_best")
        assert values[batch.actions[0]] == pytest.approx(values[legal].max(), abs=1e-4)
        assert np.allclose(
            batch.value_gradients[0, :CELLS], cells * (predicted - values[legal].max()), atol=1e-4
        )

        batch.run("back_up_average")
        assert np.allclose(
            batch.value_gradients[0, :CELLS], cells * (predicted - chances @ values), atol=1e-4
        )
        hideouts = position.room_odds(1 - seat) > 0
        gains = values - entropy * np.log(np.where(legal, chances, 1))
        gains[SHOOT : SHOOT + len(ROOMS)] -= waste * ~hideouts
        gains[LISTEN] -= waste * (hideouts.sum() == 1)
        pull = np.outer(cells, chances * (gains - chances @ gains))
        assert np.allclose(batch.logit_gradients[0], -pull[HAS_LOGIT], atol=1e-4)


def chance_of_the_last_hit(position, deck):
    """That the next announcement wins for the seat that waits, which holds the deck, less that it loses."""
    mover = position.facts.mover
    rooms, expected = position.facts.seats[mover].secrets.room, 0
    for outcome in outcomes(position.facts).values():
        fits = outcome.theirs[ROOMS.index(deck["room"])]
        fits &= outcome.blast is None or ROOMS[outcome.blast] == deck["charge"]
        if fits and outcome.facts.winner is not None:
            chance = position.odds[mover] * outcome.mine[rooms] @ position.policy[:, outcome.actions].sum(1)
            expected += -chance if outcome.facts.winner == mover else chance
    return expected


def test_the_waiting_seats_target_is_its_chance_of_the_last_hit_when_all_else_is_worth_nothing():
    targets = []
    for seed in range(10):
        for batch, match, engine, seat in in_step(seed, focus=1):
            if seat != rival_at(seed) and match.game.turn:
                batch.values[:] = batch.row_values[:] = 0
                batch.run("back_up_best")
                deck = match.view(1 - seat)["you"]
                targets.append(-batch.value_gradients[0, CELLS + ROOMS.index(deck["room"])])
                assert targets[-1] == pytest.approx(
                    chance_of_the_last_hit(engine.position(seat), deck), abs=1e-4
                )
    assert min(targets) < -0.1


def self_play(steps, seed=0, **options):
    batch = Batch(32, seed, **NUMBERS, **options)
    for _ in range(steps):
        look_ahead(batch)
        batch.run("back_up_average")
        batch.run("choose")
        batch.run("advance")
    return batch


def test_the_seed_fixes_the_games():
    tables = [self_play(40, seed, exploration=0.45, shake=0.1).tables.tobytes() for seed in (1, 1, 2)]
    assert tables[0] == tables[1] != tables[2]


def test_a_table_waits_when_the_rows_run_out():
    tallies = self_play(50, rows_a_table=4).take_tallies()
    assert 0 < tallies.positions < 0.8 * 50 * 32


def test_actions_are_drawn_from_the_policy_but_a_judge_keeps_the_best():
    batch = Batch(2000, 0, judged=1, **NUMBERS)
    look_ahead(batch)
    batch.run("back_up_average")
    batch.run("observe")
    batch.run("choose")
    judges, opening = batch.observations[:, -2] == 1, Engine(WEIGHTS).position(0)
    assert set(batch.actions[judges]) == {opening.action_values(0)[: len(ROOMS)].argmax()}
    drawn = np.bincount(batch.actions[~judges], minlength=ACTIONS) / (~judges).sum()
    assert np.allclose(drawn, opening.policy[0], atol=0.05)


def test_a_game_past_the_turn_limit_is_drawn():
    batch = Batch(1, 0, **NUMBERS)
    while not batch.lengths[0]:
        batch.set_policy(0)
        batch.actions[0] = END_TURN if Game.from_buffer(batch.tables).turn else 0
        batch.run("advance")
    assert (batch.results[0], batch.lengths[0]) == (0, 201)
