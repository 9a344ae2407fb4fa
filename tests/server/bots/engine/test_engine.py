from collections import Counter
from dataclasses import replace

import pytest

from revolver_server.bots.bot import choices
from revolver_server.bots.engine import Engine
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import RoomNames
from tests.support.bots import moments
from tests.support.engine import random_weights
from tests.support.games import A, B, carry_on, played, random_steps
from training.opponents.engine_player import EnginePlayer

MANSION = standard_mansion()
WEIGHTS = random_weights(0)


def reading(events, weights=WEIGHTS):
    engine = Engine(weights)
    engine.read(events)
    return engine


def answers(engine, match, seat):
    asked = (engine.strategy, engine.action_values) if seat in match.to_act() else ()
    return [
        engine.room_odds(1 - seat),
        *(ask(seat, match.view(seat)) for ask in (engine.chance_of_winning, *asked)),
    ]


@pytest.mark.parametrize("seed", range(25))
def test_it_offers_the_legal_actions_and_rules_out_just_what_the_notebook_does(seed):
    match, engine, read_to = Match(MANSION, coin=seed % 2), Engine(WEIGHTS), 0
    for seat, _ in random_steps(match, seed):
        engine.read(match.history(None, read_to))
        read_to = len(match.events)
        strategy = engine.strategy(seat, match.view(seat))
        values = engine.action_values(seat, match.view(seat))
        assert set(strategy) == set(values) == set(choices(match.view(seat)))
        assert sum(strategy.values()) == pytest.approx(1, abs=1e-5)
        for each in A, B:
            assert tuple(engine.room_odds(each)) == match.notebook.could_be(each)
            assert sum(engine.room_odds(each).values()) == pytest.approx(1, abs=1e-5)
            assert 0 <= engine.chance_of_winning(each, match.view(each)) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_it_answers_alike_whoever_saw_the_events_and_however_they_arrive(seed):
    match, veteran, read_to = Match(MANSION, coin=seed % 2), Engine(WEIGHTS), 0
    for seat, _ in random_steps(match, seed, most=40):
        for event in match.history(1 - seat, read_to):
            veteran.read([event._replace(by_clock=True)])
        read_to = len(match.events)
        assert answers(veteran, match, seat) == answers(reading(match.history(seat)), match, seat)


def test_the_order_of_the_starts_makes_no_difference():
    seen = []
    for order in (A, B), (B, A):
        match, asked = Match(MANSION, coin=B), {}
        for seat in order:
            asked[seat] = answers(reading(match.history(seat)), match, seat)
            match.act(seat, Action("start", "hall"))
        seen.append((asked, answers(reading(match.history(B)), match, B)))
    assert seen[0] == seen[1]


def test_a_seat_that_has_started_has_the_chance_that_its_start_was_given():
    match = Match(MANSION, coin=A)
    values = Engine(WEIGHTS).action_values(B, match.view(B))
    match.act(B, start := Action("start", "foyer"))
    assert reading(match.history(B)).chance_of_winning(B, match.view(B)) == pytest.approx(values[start])


def test_the_rooms_may_have_other_names_and_another_order():
    rooms = tuple(replace(room, name=RoomNames(room.id.upper())) for room in reversed(MANSION.rooms))
    script = "A set_trap, move library, end_turn; B listen; A answer hall; B end_turn; A set_trap"
    usual, odd = (
        played("hall foyer", script, mansion) for mansion in (MANSION, replace(MANSION, rooms=rooms))
    )
    assert answers(reading(usual.history(A)), usual, A) == answers(reading(odd.history(A)), odd, A)


def test_its_odds_are_true_against_its_own_play():
    """Over many games, each room holds the opponent as often as the odds said."""
    stated, found = Counter(), Counter()
    weights = WEIGHTS._replace(floor=1e-6)
    for seed in range(40):
        match, engine, read_to = Match(MANSION, coin=seed % 2), Engine(weights), 0
        players = [EnginePlayer(MANSION, seat, 2 * seed + seat, weights) for seat in (A, B)]
        for seat, _ in moments(match, players, last_turn=12):
            engine.read(match.history(seat, read_to))
            read_to = len(match.events)
            for room, odds in engine.room_odds(1 - seat).items() if match.game.turn else ():
                stated[round(odds * 2)] += odds
                found[round(odds * 2)] += room == match.game.room_of(1 - seat)
    assert len(stated) == 3
    assert found == pytest.approx(stated, rel=0.15)


def test_an_action_is_worth_the_mean_of_the_chances_after_its_outcomes():
    script = "A end_turn; B end_turn"
    match = played("hall hall", script)
    engine, shot = reading(match.history(A)), Action("shoot", "library")
    after = {}
    for hideout in "library", "hall":
        then = carry_on(played(f"hall {hideout}", script), "A shoot library")
        after[hideout] = reading(then.history(A)).chance_of_winning(A, then.view(A))
    odds = engine.room_odds(B)["library"]
    expected = odds * after["library"] + (1 - odds) * after["hall"]
    assert engine.action_values(A, match.view(A))[shot] == pytest.approx(expected, abs=1e-5)


def test_a_sure_last_hit_is_a_sure_win_and_the_shipped_player_takes_it():
    match = played("hall library", "A shoot library, retreat library, end_turn; B end_turn")
    engine, shot = reading(match.history(A), weights=None), Action("shoot", "library")
    assert engine.action_values(A, match.view(A))[shot] == pytest.approx(1)
    assert engine.strategy(A, match.view(A))[shot] > 0.5
    engine.read(match.act(A, shot))
    assert [engine.chance_of_winning(seat, match.view(seat)) for seat in (A, B)] == [1, 0]


@pytest.mark.parametrize(("ending", "chances"), [("resign", [1, 0]), ("abandon", [0.5, 0.5])])
@pytest.mark.parametrize("rooms", ["", "hall", "hall foyer"])
def test_a_game_can_end_at_any_point_without_a_hit(rooms, ending, chances):
    match = played(rooms)
    engine = reading([*match.history(A), Event(ending, B)])
    assert [engine.chance_of_winning(seat, match.view(seat)) for seat in (A, B)] == chances
    with pytest.raises(ValueError, match="seat 0 has no action to choose"):
        engine.strategy(A, match.view(A))


def test_what_is_possible_is_not_forgotten_however_unlikely_it_grows():
    events = played("hall foyer", "A end_turn; B listen; A answer library; B end_turn").history(B)
    assert tuple(reading(events + events[-4:] * 300).room_odds(A)) == ("hall", "basement")


def test_questions_and_events_that_do_not_fit_the_game_are_refused():
    match = played("kitchen foyer", "A effect")
    engine = reading(match.history(A))
    with pytest.raises(ValueError, match="seat 1 has no action to choose"):
        engine.action_values(B, match.view(B))
    for change in {"room": "hall"}, {"traps": ["kitchen"]}:
        with pytest.raises(ValueError, match="the deck of seat 0 does not fit"):
            engine.strategy(A, {"you": {**match.view(A)["you"], **change}})
    for event in Event("move", B), Event("effect", A, "balcony"):
        with pytest.raises(ValueError, match="cannot follow the events read"):
            engine.read([event])
