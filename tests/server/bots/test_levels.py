import subprocess
import sys
from dataclasses import replace

import pytest

from revolver_server.bots import level_for, make_bot
from revolver_server.bots.normal import Normal
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.mansion import Effect, RoomNames
from tests.support.bots import LEVELS, moments, odd_mansion, staged
from training.arena import series
from training.duel import score
from training.sparring import Still, Uniform

MANSION = standard_mansion()


@pytest.mark.parametrize(
    ("stronger", "weaker", "games", "least"),
    [("novice", "easy", 150, 0.6), ("normal", "easy", 30, 0.8), ("hard", "random", 60, 0.9)],
)
def test_the_stronger_player_wins(stronger, weaker, games, least):
    assert score(series([stronger, weaker], games, seed=1)) >= least


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("quarry", ["hider", "still"])
def test_a_player_who_never_attacks_is_hunted_down(level, quarry):
    results = series([level, quarry], 12, seed=1)
    assert score(results) == 1
    assert sum(result.turns for result in results) / len(results) < 40


@pytest.mark.parametrize("seed", range(40))
def test_easy_and_normal_finish_a_legal_game_on_any_mansion(seed):
    mansion = odd_mansion(seed)
    match = Match(mansion, coin=seed % 2)
    players = [make_bot("easy", mansion, 0, seed), make_bot("normal", mansion, 1, seed)]
    for seat, action in moments(match, players):
        assert action in match.legal(seat)
        assert action.kind != "resign"
    assert match.game.winner is not None


@pytest.mark.parametrize("seed", [*range(10), 70, 178, 214])  # the last three need a flood or a wasted trap
def test_normal_finds_a_player_who_stands_still_on_any_mansion(seed):
    mansion = odd_mansion(seed)
    match = Match(mansion, coin=0)
    list(moments(match, [Normal(mansion, 0, seed), Still(mansion, 1, seed)]))
    assert match.game.winner == 0


@pytest.mark.parametrize("level", LEVELS)
def test_a_fresh_player_given_the_whole_history_chooses_as_one_who_was_there(level):
    match = Match(MANSION, coin=0, notebook=False)
    veteran, read_to = make_bot(level, MANSION, 0, 0), 0
    for step, (seat, _) in enumerate(moments(match, [Uniform(MANSION, seat, seat) for seat in (0, 1)], 25)):
        if seat == 0:
            veteran.choose(match.view(0), match.history(0, read_to))  # a choice that is never played
            read_to = len(match.events)
            veteran._random.seed(step)
            fresh = make_bot(level, MANSION, 0, step)
            assert veteran.choose(match.view(0), []) == fresh.choose(match.view(0), match.history(0))
    assert read_to > 20


def test_easy_forgets_a_clue():
    def shots_at_the_hall(*later):
        match = staged(MANSION, "0 start bedroom", "1 start hall", "0 listen", "1 answer library", *later)
        picks = [
            make_bot("easy", MANSION, 0, seed).choose(match.view(0), match.history(0)) for seed in range(200)
        ]
        return picks.count(("shoot", "hall"))

    passes = ("0 end_turn", "1 end_turn")
    assert shots_at_the_hall(*passes) > 3 * shots_at_the_hall(*passes, *passes)


def test_hard_plays_on_the_standard_mansion_whatever_its_rooms_are_called():
    renamed = tuple(replace(room, name=RoomNames(room.id.upper())) for room in reversed(MANSION.rooms))
    assert level_for("hard", MANSION) == level_for("hard", replace(MANSION, rooms=renamed)) == "hard"


@pytest.mark.parametrize(
    "mansion",
    [
        replace(MANSION, effects={**MANSION.effects, "charge": Effect(2)}),
        replace(MANSION, rooms=(replace(MANSION.rooms[0], shoot=("hall",)), *MANSION.rooms[1:])),
        odd_mansion(1),
    ],
)
def test_normal_stands_in_for_hard_on_any_other_mansion(mansion):
    assert [level_for(level, mansion) for level in LEVELS] == ["easy", "normal", "normal"]
    assert isinstance(make_bot("hard", mansion, 0, 0), Normal)


def test_only_making_a_hard_player_imports_numpy():
    script = """
import sys
from revolver_server import bots
from revolver_server.store.mansion_file import standard_mansion
bots.level_for("hard", standard_mansion())
for level in "easy", "normal", "hard":
    bots.make_bot(level, standard_mansion(), 0, 0)
    print("numpy" in sys.modules, "torch" in sys.modules)
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.splitlines() == ["False False", "False False", "True False"]
