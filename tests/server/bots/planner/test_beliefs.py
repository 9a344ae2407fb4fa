import pytest

from revolver_server.bots.planner.beliefs import Beliefs
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.events import Event
from tests.support.bots import moments, odd_mansion
from tests.support.games import played
from training.opponents.sparring import Uniform

MANSION = standard_mansion()


def odds_of_seat_1(events):
    beliefs = Beliefs(MANSION)
    beliefs.read(events)
    return beliefs.seats[1].odds.rooms()


@pytest.mark.parametrize("seed", range(30))
def test_the_rooms_with_any_odds_are_those_that_the_notebook_leaves_open(seed):
    mansion = odd_mansion(seed) if seed % 2 else MANSION
    match, beliefs, read_to = Match(mansion, coin=0), Beliefs(mansion), 0
    for _ in moments(match, [Uniform(mansion, seat, seed + seat) for seat in (0, 1)], last_turn=40):
        beliefs.read(match.history(0, read_to))
        read_to = len(match.events)
        for seat, suspect in enumerate(beliefs.seats):
            assert set(suspect.odds.rooms()) == set(match.notebook.could_be(seat))
            assert sum(suspect.odds.rooms().values()) == pytest.approx(1)


def test_an_answer_points_most_to_the_room_with_fewest_doors():
    match = played("foyer hall", "A listen; B answer bedroom; A listen")
    assert odds_of_seat_1(match.history(0)) == pytest.approx({"hall": 1 / 2, "kitchen": 1 / 2})
    match = played("foyer hall", "A listen; B answer balcony")
    assert odds_of_seat_1(match.history(0)) == pytest.approx({"hall": 4 / 7, "foyer": 3 / 7})


def test_a_room_stays_possible_however_long_the_odds_against_it():
    answers = [Event("answer", 1, room="balcony")] * 5000
    assert odds_of_seat_1([*answers, Event("answer", 1, room="kitchen")]) == {"foyer": 1}
