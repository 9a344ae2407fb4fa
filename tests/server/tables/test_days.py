"""Days to move, and answers that are chosen ahead."""

import sqlite3
import time
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from revolver_server.app import running
from revolver_server.game.summary import DAY
from revolver_server.settings import Settings
from revolver_server.store import database
from revolver_server.store.writer import Writer
from tests.support.storage import forget_all, run_on
from tests.support.wire import Wire, play, sit

NEARLY = 120  # seconds that a test may take


def about(seconds):
    return pytest.approx(seconds, abs=NEARLY)


async def test_the_deadline_runs_with_nobody_there_and_starts_afresh_for_someone_else(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    code = await sit(ada, bo, "hall foyer", days=3, lobby=True)
    assert (ada.view["days"], ada.view["time_left"]) == (3, about(3 * DAY))
    await forget_all(wire, ada, bo)
    run_on(wire, DAY)
    ada, bo = [await wire.player(key=each.key) for each in (ada, bo)]
    assert bo.games["unfinished"][0]["time_left"] == about(2 * DAY)
    assert (await bo.ask(type="tables"))["playing"][0]["days"] == 3
    for player in (ada, bo):
        await player.enter(type="resume", code=code)
    await play((ada, bo), "A set_trap")
    assert bo.view["time_left"] == about(2 * DAY)
    await play((ada, bo), "A listen")
    assert bo.view["time_left"] == about(3 * DAY)


async def test_it_counts_only_the_time_that_the_server_runs(tmp_path, monkeypatch):
    async def start(stack):
        server = await stack.enter_async_context(running(Settings(tmp_path, "127.0.0.1", 0, coin=0)))
        return await stack.enter_async_context(Wire(server.port, server))

    async with AsyncExitStack() as stack:
        wire = await start(stack)
        _, bo = await wire.table("hall foyer", days=2)
        run_on(wire, DAY)
    date = time.time
    monkeypatch.setattr(time, "time", lambda: date() + 400 * DAY)
    async with AsyncExitStack() as stack:
        again = await (await start(stack)).enter(**bo.resume)
        assert again.view["time_left"] == about(DAY)
        assert (await again.expect("update", type="claim_win"))["reason"] == "time_remains"


async def test_past_it_the_other_may_claim_the_win_and_until_then_a_late_move_counts(wire):
    ada, bo = await wire.table("hall foyer", days=1)
    run_on(wire, DAY)
    assert (await ada.ask(type="claim_win"))["reason"] == "time_remains"
    await play((ada, bo), "A end_turn")
    assert [(await each.ask(type="claim_win"))["reason"] for each in (ada, bo)] == ["time_remains"] * 2
    run_on(wire, DAY)
    view = (await ada.ask(type="claim_win"))["view"]
    assert (view["winner"], view["ending"], "time_left" in view) == (0, "out_of_time", False)
    assert (await ada.ask(type="record"))["record"]["days"] == 1


async def test_in_the_setup_only_someone_who_has_started_may_claim(wire):
    ada, bo = await wire.table(days=1)
    run_on(wire, DAY)
    assert (await ada.ask(type="claim_win"))["code"] == "illegal_action"
    await play((ada, bo), "A start hall")
    assert (await ada.ask(type="claim_win"))["view"]["winner"] == 0


@pytest.mark.parametrize(
    "terms", [{"days": 0}, {"days": 15}, {"days": 2, "clock": 60}, {"days": 2, "strength": 1}]
)
async def test_days_that_cannot_be_are_refused(wire, terms):
    refusal = await (await wire.connect()).ask(type="create", name="Ada", **terms)
    assert (refusal["code"], "`days`" in refusal["message"]) == ("bad_message", True)


async def ahead(player, room):
    return await player.expect("answer_ahead", type="answer_ahead", room=room)


async def answer_to(player, *action):
    await player.act(*action)
    return (await player.next("update"))["events"]


async def test_the_server_answers_for_a_player_until_their_next_action(wire):
    ada, bo = await wire.table("foyer kitchen", days=3)
    assert (await ahead(bo, "library"))["reason"] == "no_door"
    assert await ahead(bo, "bedroom") == {"type": "answer_ahead", "room": "bedroom"}
    assert await ada.is_quiet()
    await forget_all(wire, ada, bo)
    ada = await wire.enter(**ada.resume)
    for asking in ("listen", "effect"):
        assert await answer_to(ada, asking) == [{"kind": "answer", "seat": 1, "room": "bedroom", "turn": 1}]
    await ada.act("end_turn")
    bo = await wire.enter(**bo.resume)
    assert (await bo.next("answer_ahead"))["room"] == "bedroom"
    await play((ada, bo), "B end_turn")
    await forget_all(wire, ada, bo)
    assert (await (await wire.enter(**ada.resume)).act("listen"))["view"]["owed"] == {
        "seat": 1,
        "kind": "answer",
    }


async def test_it_can_be_taken_back_and_one_that_comes_late_is_named_at_once(wire):
    ada, bo = await wire.table("foyer kitchen")
    await ahead(bo, "bedroom")
    await ahead(bo, None)
    await play((ada, bo), "A listen")
    assert await ada.is_quiet()
    await ahead(bo, "foyer")
    assert (await ada.next())["events"][0]["room"] == "foyer"


@pytest.mark.parametrize("notebook", [True, False])
async def test_after_a_fall_it_names_the_legal_room_that_tells_least(wire, notebook):
    ada, bo = await wire.table("library kitchen", notebook=notebook)
    await ahead(bo, "bedroom")
    await ada.act("effect")
    assert (await answer_to(ada, "listen"))[0]["room"] == "foyer"  # next to three rooms that are still open


async def test_a_listen_and_its_answer_are_saved_together_or_not_at_all(wire, monkeypatch):
    ada, bo = await wire.table("foyer kitchen")
    await ahead(bo, "bedroom")
    commit = Writer._commit
    with monkeypatch.context() as patch:
        patch.setattr(
            Writer, "_commit", lambda *arguments: commit(*arguments) and [sqlite3.OperationalError()]
        )
        assert (await ada.act("listen"))["code"] == "unavailable"
    await ada.act("set_trap")
    await forget_all(wire, ada, bo)
    assert (await wire.enter(**ada.resume)).view == ada.view


async def test_a_server_that_was_frozen_or_asleep_forfeits_nobody(wire, monkeypatch):
    ada, bo = await wire.table("hall foyer", days=1)
    later = SimpleNamespace(time=time.time, monotonic=lambda: time.monotonic() + 2 * DAY)
    monkeypatch.setattr(database, "time", later)
    assert (await bo.ask(type="claim_win")).get("reason") == "time_remains"
    await play((ada, bo), "A set_trap")
    assert ada.view["time_left"] == about(DAY - 600)


async def test_the_first_to_start_can_answer_ahead_before_the_toss(wire):
    ada, bo = await wire.table(days=1)
    await play((ada, bo), "B start foyer")
    assert (await bo.ask(type="answer_ahead", room="kitchen")).get("room") == "kitchen"
    await play((ada, bo), "A start hall, listen")
    assert (await ada.next("update"))["events"][0]["room"] == "kitchen"
