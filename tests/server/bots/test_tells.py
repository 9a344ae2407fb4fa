"""The habits that are named, and those that are not."""

from functools import cache
from typing import get_args

import pytest

from revolver_server.bots import make_analyst
from revolver_server.bots.past import PastGame, Play
from revolver_server.bots.tells import MOST_TELLS, find_tells, occasions_in
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.sentences import LANGUAGES, sentences
from revolver_shared.wire.tells import TellKind
from tests.support.bots import past_games
from tests.support.games import steps

MANSION = standard_mansion()


@cache
def occasions(game, use_engine):
    return occasions_in(MANSION, make_analyst(MANSION, use_engine), game)


def tells_in(games, use_engine=True):
    return find_tells(MANSION, [occasions(game, use_engine) for game in games])


def accusations(name, count, length):
    """For each run of so many games, the tells that are found in it."""
    games = past_games(name, count)
    return [tells_in(games[first : first + length]) for first in range(0, count, length)]


def scripted(script, start="A start {}; B start hall; "):
    """Games that each begin in one of the rooms that the script gives with its ending."""
    return [
        PastGame(0, 0, tuple(Play(*step) for step in steps(start.format(room) + rest)))
        for room, rest in script
    ]


@pytest.mark.parametrize("name", ["engine", "random"])
def test_a_player_with_no_habit_is_seldom_accused(name):
    runs = [tells for length in (5, 10, 20) for tells in accusations(name, 80, length)]
    assert sum(map(bool, runs)) <= 0.05 * len(runs)


def test_the_loop_is_always_accused_and_only_of_what_it_always_does():
    for tells in accusations("echoer", 80, 5):
        assert 0 < len(tells) <= MOST_TELLS
        assert all(tell["times"] == tell["out_of"] for tell in tells)


def test_the_counts_are_those_of_the_games():
    games = past_games("echoer", 8)
    retreats = sum(
        play.seat == game.seat and play.action.kind == "retreat" for game in games for play in game.plays
    )
    tell = {"kind": "retreat", "cue": "foyer", "room": "kitchen", "times": retreats, "out_of": retreats}
    assert tell in tells_in(games)


STARTS = ("kitchen", "balcony", "dining_room", "basement") * 3
HABITS = {
    "start": (
        [("hall", "A listen")] * 9 + [("foyer", "A listen")],
        {"room": "hall", "times": 9, "out_of": 10},
    ),
    "rest": ([(room, "A move foyer, end_turn") for room in STARTS], {"room": "foyer"}),
    "trap": ([(room, "A move foyer, set_trap") for room in STARTS], {"room": "foyer"}),
    "retreat": ([("foyer", "A shoot foyer, retreat kitchen")] * 12, {"cue": "foyer", "room": "kitchen"}),
    "move": ([("kitchen", "A effect, move dining_room")] * 12, {"cue": "kitchen", "room": "dining_room"}),
    "answer": ([("hall", "A end_turn; B listen; A answer bedroom")] * 12, {"cue": "bedroom", "room": "hall"}),
    "charge": ([("basement", "A effect foyer")] * 12, {"room": "foyer"}),
}


@pytest.mark.parametrize("use_engine", [True, False], ids=["engine", "planner"])
@pytest.mark.parametrize("kind", get_args(TellKind))
def test_each_kind_of_habit_is_found_and_can_be_told(kind, use_engine):
    script, facts = HABITS[kind]
    tell = {"kind": kind, "times": 12, "out_of": 12, **facts}
    assert tell in tells_in(scripted(script), use_engine)
    for lang in LANGUAGES:
        told = sentences(lang)[f"tells.{kind}"].format(**tell)
        assert all(str(fact) in told for name, fact in tell.items() if name != "kind")


def test_one_long_stay_is_not_many_choices():
    stay = "; ".join(["A end_turn; B end_turn"] * 30)
    assert (
        tells_in(scripted([("library", stay)] * 3 + [("hall", "A end_turn"), ("foyer", "A end_turn")])) == []
    )


def test_a_room_that_was_announced_anyway_gives_nothing_away():
    tells = tells_in(scripted([("kitchen", "A effect, set_trap, end_turn")] * 12))
    assert [tell["kind"] for tell in tells] == ["start"]


def test_a_leaning_that_would_usually_mislead_is_not_named():
    starts = ["hall"] * 12 + [room for room in MANSION.ids if room != "hall"] + ["foyer"]
    assert tells_in(scripted([(room, "A listen") for room in starts])) == []


def test_a_habit_of_one_or_two_games_is_not_named():
    pacing = "; ".join(["A move foyer, move kitchen, end_turn; B end_turn"] * 20)
    assert (
        tells_in(scripted([("kitchen", pacing)] * 2)) == [] != tells_in(scripted([("kitchen", pacing)] * 3))
    )
