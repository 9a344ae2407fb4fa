import time

import pytest

from tests.support.storage import forget_all, sql


def peek(client):
    return {**client.resume, "type": "peek"}


async def test_a_waiting_table_has_no_opponent(wire):
    ada = await wire.enter(type="create", name="Ada")
    assert await (await wire.connect()).ask(**peek(ada)) == {
        "type": "peek",
        "name": "Ada",
        "code": ada.code,
        "seat": 0,
        "phase": "waiting",
        "turn": 0,
        "your_move": False,
        "opponent": None,
        "winner": None,
        "hits_taken": [0, 0],
        "score": [0, 0],
        "began_at": pytest.approx(time.time(), abs=600),
        "notebook": True,
    }


@pytest.mark.parametrize(
    ("rooms", "script", "moves"),
    [
        ("", "", [True, True]),
        ("hall", "", [False, True]),
        ("hall foyer", "", [True, False]),
        ("hall foyer", "A listen", [False, True]),
        ("hall foyer", "A shoot library", [True, False]),
        ("hall foyer", "A end_turn", [False, True]),
        ("hall foyer", "A resign", [False, False]),
    ],
)
async def test_it_is_your_move_whenever_the_game_waits_for_you(wire, rooms, script, moves):
    players = await wire.table(rooms, script)
    await forget_all(wire, *players)
    asker = await wire.connect()
    answers = [await asker.ask(**peek(player)) for player in players]
    assert [(each["your_move"], each["opponent"]) for each in answers] == [
        (moves[0], "Bo"),
        (moves[1], "Ada"),
    ]


async def test_it_takes_no_seat_and_tells_nobody(wire):
    ada, bo = await wire.table("hall foyer")
    asker = await wire.connect()
    await asker.ask(**peek(ada))
    assert (await ada.is_quiet(), await bo.is_quiet()) == (True, True)
    assert (await asker.act("listen", n=2))["code"] == "not_seated"


async def test_it_does_not_wake_the_computer(wire):
    ada = await wire.enter(type="create", name="Ada", opponent="easy")
    await forget_all(wire, ada)
    await (await wire.connect()).ask(**peek(ada))
    assert wire.server.registry.dealers[ada.code].is_idle


@pytest.mark.parametrize("kind", ["peek", "record"])
async def test_wrong_tokens_are_counted_and_a_right_one_still_passes(wire, kind):
    ada, _ = await wire.table("hall foyer", "A resign")
    asker = await wire.connect()
    refusals = [(await asker.ask(type=kind, code=ada.code, token=str(guess)))["code"] for guess in range(25)]
    assert (refusals[0], refusals[-1]) == ("bad_token", "rate_limited")
    assert (await asker.ask(**{**ada.resume, "type": kind}))["type"] == kind


async def test_a_token_fetches_no_record_of_an_unfinished_game(wire):
    ada, _ = await wire.table("hall foyer")
    assert (await (await wire.connect()).ask(**{**ada.resume, "type": "record"}))["reason"] == "game_not_over"


@pytest.mark.parametrize("takes_a_hint", [False, True])
async def test_a_record_tells_when_the_game_ended_and_whether_it_was_hinted(wire, tmp_path, takes_a_hint):
    ada = await wire.enter(type="create", name="Ada", opponent="easy")
    if takes_a_hint:
        await ada.send(type="hint")
        await ada.next("hint")
    await ada.act("resign")
    await forget_all(wire, ada)
    sql(tmp_path / "data0", "UPDATE games SET ended_at = 1234 WHERE ended_at IS NOT NULL")
    record = (await (await wire.connect()).ask(**{**ada.resume, "type": "record"}))["record"]
    assert (record["ended_at"], record.get("hinted", False)) == (1234, takes_a_hint)
