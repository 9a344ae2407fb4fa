import json
import re
from collections import Counter

import pytest
from pydantic import TypeAdapter

from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_server.bots import review
from revolver_server.bots.bot import choices
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables.review import reviewed_record
from revolver_shared.wire.actions import Action
from revolver_shared.wire.encoding import encode
from revolver_shared.wire.record import Record
from tests.support.bots import moments
from tests.support.games import edited_mansion, finished, played
from training.opponents.obedient import Obedient
from training.opponents.sparring import Uniform

OTHER_MANSION = edited_mansion("flood = { cost = 1", "flood = { cost = 2")
on_each_mansion = pytest.mark.parametrize(
    "mansion", [standard_mansion(), OTHER_MANSION], ids=["engine", "planner"]
)


def analysis(rooms, script, mansion=None):
    return reviewed_record(*finished(rooms, script, mansion))["analysis"]


def told(rooms, script, mansion=None, lang="en"):
    reviewed = Replay(Words(lang), reviewed_record(*finished(rooms, script, mansion))).review
    return [*reviewed.chances_in_words(), *reviewed.told()]


def game_between(first_player, second_player, mansion, seed):
    players = [first_player(mansion, 0, seed), second_player(mansion, 1, seed)]
    first, second, *rest = moments(Match(mansion, coin=0), players)
    script = ";".join(f"{'AB'[seat]} {kind} {room or ''}" for seat, (kind, room) in rest)
    return f"{first.action.room} {second.action.room}", script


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
        mistakes = analysis(*game_between(Obedient, Uniform, mansion, seed), mansion)["mistakes"]
        assert {mistake["seat"] for mistake in mistakes} == {1}
        assert len(mistakes) <= review.MOST_MISTAKES


@on_each_mansion
def test_a_turning_point_holds_a_puzzle_that_a_replay_file_keeps(mansion):
    script = "A end_turn; B effect, end_turn"
    record = reviewed_record(*finished("foyer kitchen", f"{script}; A end_turn; B resign", mansion))
    mistakes = TypeAdapter(Record).validate_json(encode(record))["analysis"]["mistakes"]
    (mistake,) = (each for each in mistakes if each["step"] == 5)
    puzzle, then = mistake["puzzle"], played("foyer kitchen", script, mansion)
    then.names = ["Ada", "Bo"]
    assert json.loads(encode(puzzle["view"])) == json.loads(encode(then.view(0)))
    options = {Action.from_json(option["action"]): option for option in puzzle["options"]}
    assert options.keys() == set(choices(then.view(0)))
    assert options[Action("end_turn")] == {
        "action": puzzle["played"],
        "chance": mistake["chance"],
        "because": mistake["because"],
    }
    assert mistake["because"][0] == {"kind": "misses_hit"}
    assert puzzle["options"][0] == {
        "action": mistake["better"],
        "chance": mistake["better_chance"],
        "because": [{"kind": "sure_hit", "room": "kitchen"}],
    }
    chances = [option["chance"] for option in puzzle["options"]]
    assert chances == sorted(chances, reverse=True)


def test_a_puzzle_holds_nothing_that_its_player_did_not_know(monkeypatch):
    monkeypatch.setattr(review, "LEAST_COST", -100)
    script = "A end_turn; B set_trap, end_turn; A end_turn; B resign"
    one, other = (
        [mistake for mistake in analysis(f"hall {room}", script)["mistakes"] if mistake["seat"] == 0]
        for room in ("foyer", "bedroom")
    )
    assert len(one) == 3 and one == other


@on_each_mansion
def test_one_moment_has_one_number(mansion, monkeypatch):
    """With every choice listed, its chances must be those of the graph and of the choice after it."""
    monkeypatch.setattr(review, "LEAST_COST", 0)
    monkeypatch.setattr(review, "MOST_MISTAKES", 100)
    script = "A move foyer, end_turn; B set_trap, move bedroom, end_turn; A move kitchen, end_turn; B resign"
    record = reviewed_record(*finished("basement hall", script, mansion))
    graph = {each["step"]: each["chances"] for each in record["analysis"]["chances"]}
    listed = {each["step"]: each for each in record["analysis"]["mistakes"]}
    compared = Counter()
    for step, mistake in listed.items():
        seat, kinds = mistake["seat"], [event["kind"] for event in record["steps"][step]["events"]]
        if step - 1 in graph:
            assert graph[step - 1][seat] == mistake["better_chance"]
            compared["start of a turn"] += 1
        if kinds == ["end_turn"]:
            assert graph[step][seat] == mistake["chance"]
            compared["end of a turn"] += 1
        if kinds in (["move"], ["set_trap"]) and step + 1 in listed:
            assert listed[step + 1]["better_chance"] == mistake["chance"]
            compared["within a turn"] += 1
    assert len(compared) == 3


def test_a_players_own_turning_points_come_first_and_say_why():
    script = "A effect, end_turn; B end_turn; A shoot foyer, retreat foyer, end_turn; B resign"
    record = reviewed_record(*finished("kitchen foyer", script))
    first, *rest = Replay(Words("en"), {**record, "seat": 1}).review.told()
    assert first.startswith("Turn 2: You end the turn. It lets a certain hit go.")
    assert first.endswith("They must be in the Kitchen, so the hit is certain.")
    assert rest[0].startswith("Turn 1: Ada ends the turn. That left the chance")


@pytest.mark.parametrize(
    ("how", "is_judged"), [({}, True), ({"ahead": True}, False), ({"by_clock": True}, False)]
)
def test_an_answer_is_judged_only_if_its_player_chose_it_on_hearing_the_question(how, is_judged):
    table, log = finished("foyer kitchen", "A effect; B answer bedroom; A resign")
    log[3] = log[3]._replace(**how)
    mistakes = reviewed_record(table, log)["analysis"]["mistakes"]
    assert any(mistake["step"] == 3 for mistake in mistakes) == is_judged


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
    assert re.search(r"Ada's chance of winning, by what they knew: \d+% as turn 1 began, \d+% as", english)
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
