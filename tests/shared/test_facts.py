import pytest

from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared import facts
from revolver_shared.wire.events import Event
from tests.support.games import edited_mansion, random_steps
from tests.support.wire import play


@pytest.mark.parametrize("seed", range(10))
def test_each_event_gets_the_turn_in_which_the_rules_played_it(seed):
    match, turns = Match(standard_mansion(), seed % 2), []
    for _ in random_steps(match, seed):
        turns.append((len(match.events), match.game.turn))
    numbered = list(facts.with_turns(match.events, match.game.turn))
    assert [(at, numbered[at][0]) for at, _ in turns] == turns


@pytest.mark.parametrize(
    ("last", "ending"),
    [
        (Event("shoot", 0, hit=True), "hits"),
        (Event("fall", 1), "hits"),
        (Event("resign", 0), "resigned"),
        (Event("resign", 0, by_clock=True), "out_of_time"),
        (Event("abandon", 0), "abandoned"),
    ],
)
def test_why_a_game_ended(last, ending):
    assert facts.ending(last) == ending


def test_an_effect_costs_what_its_card_says():
    mansion = edited_mansion("flood = { cost = 1", "flood = { cost = 2")
    assert [facts.cost(mansion, room, "effect") for room in ("bedroom", "library", "foyer", None)] == [
        2,
        1,
        0,
        0,
    ]


async def test_a_client_that_is_not_python_is_sent_each_fact(wire):
    ada, bo = await wire.table("basement hall", "A effect hall, end_turn; B end_turn")
    assert (ada.view["costs"]["effect"], "effect" in bo.view["costs"]) == (1, False)
    await play((ada, bo), "A resign")
    watcher = await wire.connect()
    update = await watcher.enter(type="watch", code=ada.code)
    assert [(event["kind"], event["turn"], event.get("effect")) for event in update["events"][2:]] == [
        ("toss", 0, None),
        ("effect", 1, "charge"),
        ("end_turn", 1, None),
        ("end_turn", 2, None),
        ("blast", 3, None),
        ("resign", 3, None),
    ]
    assert (update["view"]["score"], update["view"]["ending"]) == ([0, 1], "resigned")
    assert (await watcher.ask(type="record"))["record"]["ending"] == "resigned"
