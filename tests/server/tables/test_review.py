import re

import pytest

from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_server.bots import review
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables.review import reviewed_record
from tests.support.bots import moments
from tests.support.games import edited_mansion, finished
from training.obedient import Obedient
from training.sparring import Uniform

OTHER_MANSION = edited_mansion("flood = { cost = 1", "flood = { cost = 2")
on_each_mansion = pytest.mark.parametrize(
    "mansion", [standard_mansion(), OTHER_MANSION], ids=["engine", "planner"]
)


def analysis(rooms, script, mansion=None):
    return reviewed_record(*finished(rooms, script, mansion))["analysis"]


def told(rooms, script, mansion=None, lang="en"):
    reviewed = Replay(Words(lang), reviewed_record(*finished(rooms, script, mansion))).review
    return [*reviewed.chances_in_words(), *reviewed.told()]


@on_each_mansion
def test_a_sure_hit_that_was_passed_up_is_a_mistake(mansion):
    mistakes = analysis("foyer kitchen", "A end_turn; B effect, end_turn; A end_turn; B resign", mansion)[
        "mistakes"
    ]
    (missed,) = (mistake for mistake in mistakes if mistake["step"] == 5)
    assert (missed["seat"], missed["better"]) == (0, {"kind": "shoot", "room": "kitchen"})
    assert missed["better_chance"] - missed["chance"] >= 15


@on_each_mansion
def test_a_shot_is_judged_alike_whether_it_hit_or_missed(mansion, monkeypatch):
    monkeypatch.setattr(review, "LEAST_COST", -100)
    lucky, unlucky = (
        [
            m
            for m in analysis(f"hall {room}", "A shoot library; B resign", mansion)["mistakes"]
            if m["seat"] == 0
        ]
        for room in ("library", "foyer")
    )
    assert lucky == unlucky
    assert lucky[-1]["step"] == 2


@on_each_mansion
def test_what_a_hint_advised_is_never_faulted(mansion, monkeypatch):
    monkeypatch.setattr(review, "LEAST_COST", 1)
    for seed in range(3):
        match = Match(mansion, coin=0)
        players = [Obedient(mansion, 0, seed), Uniform(mansion, 1, seed)]
        first, second, *rest = (action for action in moments(match, players))
        script = ";".join(f"{'AB'[seat]} {kind} {room or ''}" for seat, (kind, room) in rest)
        mistakes = analysis(f"{first.action.room} {second.action.room}", script, mansion)["mistakes"]
        assert {mistake["seat"] for mistake in mistakes} == {1}
        assert len(mistakes) <= review.MOST_MISTAKES


def test_a_players_chances_rest_only_on_what_they_knew():
    script = "A move library, end_turn; B set_trap, end_turn; A end_turn; B resign"
    one, other = (analysis(f"hall {room}", script)["chances"] for room in ("foyer", "bedroom"))
    assert [each["chances"][0] for each in one] == [each["chances"][0] for each in other]
    assert [each["chances"][1] for each in one] != [each["chances"][1] for each in other]
    assert ([each["step"] for each in one], one[-1]["chances"]) == ([1, 3, 5, 6, 7], (100, 0))


@pytest.mark.parametrize(
    ("rooms", "script", "hits"),
    [
        (
            "basement hall",
            "A effect hall, end_turn; B end_turn;" * 2,
            ["Turn 3: Ada's charge hit in the Hall.", "Turn 5: Ada's charge hit in the Hall."],
        ),
        ("bedroom basement", "A effect; B resign", ["Turn 1: Ada's flood hit in the Basement."]),
        ("hall hall", "A shoot hall; B resign", ["Turn 1: Ada landed a shot in the Hall."]),
        (
            "library bedroom",
            "A end_turn; B effect, move kitchen, end_turn; A effect; B resign",
            ["Turn 3: Ada's trapdoor dropped the opponent from the Kitchen into the water."],
        ),
    ],
)
def test_every_hit_is_named(rooms, script, hits):
    assert [text for text in told(rooms, script) if "chance" not in text] == hits


def test_the_review_is_put_into_words_in_each_language():
    game = ("foyer kitchen", "A end_turn; B effect, end_turn; A end_turn; B resign")
    english = "\n".join(told(*game))
    assert re.search(r"Ada's chance of winning, by what they knew: \d+% in turn 1, \d+% in turn 2", english)
    assert re.search(r"Turn 3: Ada ends the turn. That left .* at \d+%.*: shoot into the Kitchen.", english)
    assert "به آشپزخانه شلیک کنید" in "".join(told(*game, lang="fa"))


def test_the_planner_says_that_it_stands_in():
    assert any("planner stands in" in text for text in told("hall hall", "A resign", OTHER_MANSION))


def test_only_the_start_of_a_very_long_game_is_analysed_and_the_review_says_so(monkeypatch):
    monkeypatch.setattr(review, "MOST_ACTIONS", 10)
    sentences = told("hall hall", "A end_turn; B end_turn;" * 20 + "A shoot hall; B resign")
    assert sentences[-2:] == [
        "Turn 41: Ada landed a shot in the Hall.",
        "The game was very long, so its chances and choices are reviewed only up to turn 9.",
    ]
