"""The memory of a player's finished games, and what the levels make of it."""

from functools import reduce
from statistics import fmean

import pytest

from revolver_server import bots
from revolver_server.bots.engine import Engine, Expectation
from revolver_server.bots.engine.actions import number_of
from revolver_server.bots.engine.secrets import number_in
from revolver_server.bots.memory import FADING, Scene, study
from revolver_server.bots.past import ACTIONS_STUDIED, GAMES_STUDIED, PastGame, Play
from revolver_server.game.match import Match
from revolver_server.rules.notebook import Notebook
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import Action
from revolver_shared.wire.levels import STRENGTHS
from tests.support.bots import moments, odd_mansion, past_games
from tests.support.games import random_steps, steps
from training.arena import contest
from training.duels import score
from training.opponents.loops import Echoer

MANSION = standard_mansion()
START = "hiding", "start", 0, MANSION.ids


def starting_in(room, by_clock=False):
    return PastGame(0, 0, (Play(0, Action("start", room), by_clock), Play(1, Action("start", "hall"))))


def test_a_games_events_give_back_its_actions():
    for seed in range(40):
        match, played = Match(MANSION, coin=seed % 2), []
        for seat, action in random_steps(match, seed, most=120):
            played.append(Play(seat, action))
        game = PastGame.from_events(MANSION, 0, match.events)
        assert game == PastGame(0, seed % 2, tuple(played))
        assert [event for step in game.replayed(MANSION) for event in step.events] == match.events


def test_older_games_fade_and_the_oldest_are_forgotten():
    games = [starting_in("foyer"), *[starting_in("hall")] * (GAMES_STUDIED - 2), starting_in("library")]
    counts = study(MANSION, [*games, starting_in("balcony")])[START]
    assert {action.room for _, action in counts} == {"foyer", "hall", "library"}
    assert counts[None, Action("start", "foyer")] == 1
    assert counts[None, Action("start", "library")] == pytest.approx(FADING ** (GAMES_STUDIED - 1))


def test_only_the_start_of_a_long_game_is_studied():
    passes = tuple(Play(turn % 2, Action("end_turn")) for turn in range(2000))
    game = starting_in("foyer")
    memory = study(MANSION, [game._replace(plays=game.plays + passes)])
    assert memory["hiding", None, 2, MANSION.ids] == {("foyer", Action("end_turn")): ACTIONS_STUDIED / 2 - 1}


def test_what_the_clock_did_is_no_habit():
    assert study(MANSION, [starting_in("foyer", by_clock=True)]) == {}


def test_a_game_is_studied_only_as_far_as_it_is_legal():
    game = starting_in("foyer")
    edited = game._replace(plays=(*game.plays, Play(0, Action("move", "attic")), Play(0, Action("listen"))))
    assert study(MANSION, [edited]) == study(MANSION, [game])


@pytest.mark.parametrize("seat", [0, 1])
def test_the_engine_expects_the_remembered_retreat_in_either_seat(seat):
    script = "A start foyer; B start hall; A shoot foyer, retreat "
    habit = PastGame(0, 0, tuple(Play(*step) for step in steps(script + "balcony")))
    match = Match(MANSION, coin=seat)
    for actor, action in steps(script + "kitchen"):
        match.act(actor ^ seat, action)
    expectation = Expectation(MANSION, study(MANSION, [habit] * 8), seat)
    stranger, student = Engine(), Engine(expectation=expectation)
    for engine in stranger, student:
        engine.read(match.history(1 - seat))
    assert stranger.room_odds(seat)["balcony"] < 0.4
    assert student.room_odds(seat)["balcony"] > 0.8
    assert student.room_odds(seat).keys() == stranger.room_odds(seat).keys()  # a habit rules nothing out


def test_where_it_has_no_counts_a_studied_player_is_expected_to_stray_from_the_policy():
    match = Match(MANSION, coin=0)
    match.act(0, Action("start", "foyer"))
    stranger, student = Engine(), Engine(expectation=Expectation(MANSION, {}, 0))
    for engine in stranger, student:
        engine.read(match.history(1))
    evened = {room: 0.6 * odds + 0.4 / 8 for room, odds in stranger.room_odds(0).items()}
    assert student.room_odds(0) == pytest.approx(evened, abs=0.003)
    assert student.room_odds(0) != pytest.approx(stranger.room_odds(0), abs=0.003)


def test_a_situation_is_the_same_whoever_saw_the_events():
    for seed in range(20):
        match = Match(MANSION, coin=seed % 2)
        list(random_steps(match, seed, most=60))
        scenes = []
        for events in match.events, match.history(0), match.history(1), match.history(None):
            scenes.append(reduce(Scene.after, events, Scene(0, Notebook.blank(MANSION))))
        assert len({scene.situations(None, 2) for scene in scenes}) == 1


def choices_against_the_loop(strength, memory):
    for seed in range(4):
        players = Echoer(MANSION, 0, seed), bots.make_bot(strength, MANSION, 1, seed, memory=memory)
        yield from moments(Match(MANSION, coin=seed % 2), players)


def test_only_the_two_strongest_levels_remember():
    memory = study(MANSION, past_games("echoer", 4))
    swayed = [
        strength
        for strength in STRENGTHS
        if list(choices_against_the_loop(strength, memory)) != list(choices_against_the_loop(strength, None))
    ]
    assert swayed == [strength for strength in STRENGTHS if bots.remembers(strength, MANSION)] == [5, 6]
    assert not bots.remembers(6, odd_mansion(0))


def test_the_loop_stops_winning_once_it_is_remembered():
    results = contest(["echoer", "6"], 20, seed=1, length=6)
    assert score(results[::6]) >= 0.3
    assert score([result for number, result in enumerate(results) if number % 6 >= 3]) < 0.2


def test_with_a_memory_the_engine_leans_to_better_actions_and_still_varies_them():
    memory, gains, favourites = study(MANSION, past_games("echoer", 4)), [], []
    for seed in range(3):
        match, read_to = Match(MANSION, coin=seed % 2), 0
        student = Engine(expectation=Expectation(MANSION, memory, 0))
        for _ in random_steps(match, seed, most=40):
            student.read(match.history(1, read_to))
            read_to = len(match.events)
            if 1 in match.to_act() and not match.game.over:
                view = match.view(1)
                strategy, values = student.strategy(1, view), student.action_values(1, view)
                plain = student.position(1).policy[number_in(view["you"])]
                assert sum(strategy.values()) == pytest.approx(1, abs=1e-5)
                gains.append(sum((strategy[each] - plain[number_of(each)]) * values[each] for each in values))
                favourites.append(max(strategy.values()))
    assert min(gains) > -0.005  # dropping the rarest actions may cost a little
    assert fmean(gains) > 0.002
    assert fmean(favourite < 0.8 for favourite in favourites) > 0.15
