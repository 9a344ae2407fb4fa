import random
from dataclasses import replace

import pytest

from revolver_server.bots import has_engine, make_analyst, make_bot
from revolver_server.bots.beginner import Beginner, Lapses
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.levels import STRENGTHS
from revolver_shared.wire.mansion import Effect, RoomNames
from tests.support.bots import moments, odd_mansion
from tests.support.games import played
from training import ladder
from training.arena import contest
from training.duels import score
from training.opponents.sparring import Still, Uniform

MANSION = standard_mansion()


@pytest.mark.parametrize("level", STRENGTHS[1:])
def test_each_level_beats_the_one_below(level):
    """Each wins 65% or more in the long run, and equal players would win half."""
    assert score(contest([str(level), str(level - 1)], 100, seed=1)) > 0.56


@pytest.mark.parametrize(("stronger", "weaker"), [("planner", "2"), ("shooter", "1")])
def test_the_stronger_player_wins(stronger, weaker):
    assert score(contest([stronger, weaker], 40, seed=1)) >= 0.6


@pytest.mark.parametrize("level", [*map(str, STRENGTHS), "planner"])
@pytest.mark.parametrize("quarry", ["hider", "still", "looper"])
def test_a_player_who_never_attacks_is_hunted_down(level, quarry):
    assert score(contest([level, quarry], 4, seed=1)) == 1


def test_the_planner_learns_from_its_misses():
    assert max(result.turns for result in contest(["planner", "looper"], 12, seed=1)) < 50


@pytest.mark.parametrize("seed", range(30))
def test_each_level_finishes_a_legal_game_on_any_mansion(seed):
    mansion = odd_mansion(seed)
    match = Match(mansion, coin=seed % 2)
    players = [make_bot(1 + seed % 3, mansion, 0, seed), make_bot(4 + seed // 3 % 3, mansion, 1, seed)]
    for seat, action in moments(match, players):
        assert action in match.legal(seat)
        assert action.kind != "resign"
    assert match.game.winner is not None


@pytest.mark.parametrize("strength", [1, 6])
@pytest.mark.parametrize("seed", [*range(10), 70, 178, 214])  # the last three need a flood or a wasted trap
def test_a_player_who_stands_still_is_found_on_any_mansion(seed, strength):
    mansion = odd_mansion(seed)
    match = Match(mansion, coin=0)
    list(moments(match, [make_bot(strength, mansion, 0, seed), Still(mansion, 1, seed)]))
    assert match.game.winner == 0


@pytest.mark.parametrize("use_engine", [True, False])
def test_a_fresh_analyst_given_the_whole_history_chooses_as_one_that_was_there(use_engine):
    match = Match(MANSION, coin=0, notebook=False)
    veteran, read_to = make_analyst(MANSION, use_engine), 0
    for seat, _ in moments(match, [Uniform(MANSION, seat, seat) for seat in (0, 1)], 25):
        if seat == 0:
            fresh = make_analyst(MANSION, use_engine)
            veteran.read(match.history(0, read_to))
            fresh.read(match.history(0))
            read_to = len(match.events)
            assert veteran.strategy(0, match.view(0)) == fresh.strategy(0, match.view(0))
    assert read_to > 20


def beginners_choices(match, **lapses):
    beginners = [Beginner(MANSION, 0, random.Random(seed)) for seed in range(30)]
    for beginner in beginners:
        beginner.read(match.history(0))
    return {beginner.choose(match.view(0), Lapses(**lapses)) for beginner in beginners}


def test_a_beginner_takes_a_sure_hit_unless_it_overlooks_it():
    match = played("foyer kitchen", "A end_turn; B effect, end_turn")
    assert beginners_choices(match) == {("shoot", "kitchen")}
    assert beginners_choices(match, overlooks=True) == {("set_trap", None)}


def test_a_forgetful_beginner_shoots_where_the_opponent_was():
    match = played("foyer kitchen", "A end_turn; B effect, move bedroom, end_turn")
    assert beginners_choices(match, forgets=True) == {("shoot", "kitchen")}
    assert ("shoot", "kitchen") not in beginners_choices(match)


def test_a_beginner_gives_the_same_answer_again():
    match = played("foyer hall", "A end_turn; B listen; A answer kitchen; B listen")
    assert beginners_choices(match) == {("answer", "kitchen")}


def test_the_engine_knows_the_standard_mansion_whatever_its_rooms_are_called():
    renamed = tuple(replace(room, name=RoomNames(room.id.upper())) for room in reversed(MANSION.rooms))
    assert has_engine(MANSION) and has_engine(replace(MANSION, rooms=renamed))


@pytest.mark.parametrize(
    "mansion",
    [
        replace(MANSION, effects={**MANSION.effects, "charge": Effect(2)}),
        replace(MANSION, rooms=(replace(MANSION.rooms[0], shoot=("hall",)), *MANSION.rooms[1:])),
        odd_mansion(1),
    ],
)
def test_the_engine_knows_no_other_mansion(mansion):
    assert not has_engine(mansion)


def test_the_ladder_reports_a_level_and_the_hints(capsys):
    ladder.main(["--only", "2", "hints", "--games", "3"])
    report = capsys.readouterr().out
    assert [
        part for part in ("against level 1", "habits win", "Obeying hints", "% said") if part not in report
    ] == []
