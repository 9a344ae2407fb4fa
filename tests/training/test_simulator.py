"""The simulator against the real rules and the shipped player's own features, step for step."""

import random

import numpy as np
import pytest

from revolver_server.bots.beliefs import Beliefs
from revolver_server.bots.bot import choices
from revolver_server.bots.features import ACTIONS, FEATURES, features, number_of
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from training.simulator.library import library
from training.simulator.state import Game, duellist
from training.simulator.tables import Tables

MANSION = standard_mansion()


def assert_same_state(simulated, real):
    for seat, player in enumerate(real.players):
        assert bytes(simulated.seats[seat]) == bytes(duellist(*player, simulated.seats[seat].flooding))
    assert any(each.flooding for each in simulated.seats) == (real.flooder is not None)
    assert (simulated.turn, simulated.energy) == (real.turn, real.energy)
    assert simulated.winner == (-1 if real.winner is None else real.winner)


def play_both(seed):
    """One random game on both, fond of effects so that the rare ones meet. Returns its events."""
    chance, tables = random.Random(seed), Tables(1, seed)
    simulated = Game.from_buffer(tables.memory)
    match, beliefs = Match(MANSION, coin=simulated.active, notebook=False), Beliefs(MANSION)
    while not match.game.over:
        seat, seen = match.to_act()[0], tables.observe()
        view = match.view(seat)
        actions = choices(view)
        assert seen.movers[0] == seat
        assert np.flatnonzero(seen.legal[0]).tolist() == sorted(map(number_of, actions))
        assert np.allclose(seen.rows[0, :FEATURES], features(beliefs, seat, view), atol=1e-5)

        [action] = chance.choices(actions, [5 if action == ("effect", None) else 1 for action in actions])
        library().play_one(tables.memory.ctypes, number_of(action))
        read_to = len(match.events)
        match.act(seat, action)
        beliefs.read(match.history(0, read_to))
        assert_same_state(simulated, match.game)
    return match.events


def test_every_step_matches_the_real_rules_and_the_players_features():
    events = [event for seed in range(150) for event in play_both(seed)]
    hits = {(event.kind, event.origin if event.kind == "effect" else None) for event in events if event.hit}
    assert hits == {
        ("shoot", None),
        ("detonate", None),
        ("blast", None),
        ("effect", "bedroom"),
        ("effect", "library"),
    }


def test_an_illegal_action_is_refused():
    with pytest.raises(ValueError, match="action 43 is illegal at table 1"):
        Tables(2, seed=0).step(np.array([0, 43]))


def test_tables_wait_only_at_real_choices_and_report_seat_0s_result():
    """Seat 1 takes its last legal action, which is to pass whenever it may, so it never wins."""
    tables, chance, results = Tables(32, seed=0), np.random.default_rng(0), []
    for _ in range(300):
        seen = tables.observe()
        assert (seen.legal.sum(1) > 1).all()
        liking = np.where(seen.movers[:, None], np.arange(1, ACTIONS + 1), chance.random(seen.legal.shape))
        endings = tables.step((liking * seen.legal).argmax(1))
        results += endings.results[endings.lengths > 0].tolist()
    assert set(results) - {0} == {1}


def test_a_game_past_the_turn_limit_is_drawn():
    tables = Tables(1, seed=0)
    while not (endings := tables.step(np.flatnonzero(tables.observe().legal[0])[-1:])).lengths[0]:
        pass
    assert (endings.results[0], endings.lengths[0]) == (0, 201)


def test_random_openings_deal_games_that_are_under_way():
    def under_way(random_openings):
        tables = Tables(100, seed=0, random_openings=random_openings)
        return sum(Game.from_buffer(table).turn > 0 for table in tables.memory)

    assert under_way(0) == 0 < under_way(50) < under_way(100) == 100
