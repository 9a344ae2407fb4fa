"""The tests move the loop's time forward, and never wait for it."""

import asyncio
import random

import pytest

from revolver_server.game.table import Entry, Table, Terms
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables import timekeeper
from tests.support.games import played, steps
from tests.support.storage import forget_all
from tests.support.wire import Wire, play

CLOCK = 100


@pytest.fixture
async def pass_time(monkeypatch):
    loop = asyncio.get_running_loop()
    real, skipped = loop.time, [0]
    monkeypatch.setattr(loop, "time", lambda: real() + skipped[0])

    async def advance(seconds, step=1):
        for _ in range(0, seconds, step):
            skipped[0] += step
            await asyncio.sleep(0.001)

    return advance


def left(client):
    return client.view["clock"]["left"]


async def test_there_is_no_clock_unless_asked_for(wire):
    assert "clock" not in (await wire.table("hall foyer"))[0].view


async def test_running_out_ends_the_turn_and_uses_up_a_number(wire, pass_time):
    ada, bo = await wire.table("hall foyer", clock=CLOCK)
    await pass_time(CLOCK)
    for client in (ada, bo):
        assert (await client.next())["events"] == [
            {"kind": "end_turn", "seat": 0, "by_clock": True, "turn": 1}
        ]
    assert (await ada.act("listen", n=2))["code"] == "stale"
    assert (bo.view["active"], bo.view["clock"]["strikes"]) == (1, [1, 0])


async def test_an_owed_answer_has_its_own_time_and_costs_the_listener_none(wire, pass_time):
    ada, bo = await wire.table("hall library", clock=CLOCK)
    await pass_time(40)
    await play((ada, bo), "A listen")
    assert left(bo) > 90
    await pass_time(CLOCK)
    (answer,) = (await ada.next())["events"]
    assert (answer["kind"], answer["room"] in ("hall", "basement"), ada.view["active"]) == ("answer", True, 0)
    assert 40 < left(ada) <= 60


async def test_a_shooter_who_runs_out_retreats_in_secret_and_takes_one_strike(wire, pass_time):
    _, bo = await wire.table("hall foyer", "A shoot library", clock=CLOCK)
    await pass_time(CLOCK)
    assert (await bo.next())["events"] == [{"kind": "retreat", "seat": 0, "by_clock": True, "turn": 1}]
    assert (await bo.next())["events"][0]["kind"] == "end_turn"
    assert (bo.view["opponent"]["could_be"], bo.view["clock"]["strikes"]) == (
        ["bedroom", "library", "balcony"],
        [1, 0],
    )


async def test_the_setup_is_timed_for_both(wire, pass_time):
    ada, _ = await wire.table(clock=CLOCK)
    await pass_time(CLOCK)
    await ada.next(), await ada.next()
    assert (ada.view["phase"], ada.view["clock"]["strikes"]) == ("playing", [1, 1])


async def test_a_third_strike_forfeits_but_a_turn_ended_in_time_clears_them(wire, pass_time):
    ada, bo = await wire.table("hall foyer", clock=CLOCK)
    for turn in range(6):
        if turn == 2:
            await play((ada, bo), "A end_turn")
        else:
            await pass_time(CLOCK)
            await ada.next(), await bo.next()
        if turn < 5:
            await play((ada, bo), "B end_turn")
    assert (ada.view["phase"], ada.view["winner"], ada.view["turn"]) == ("over", 1, 11)


@pytest.mark.parametrize("seconds", [60, CLOCK, 5000])
async def test_time_that_the_server_was_asleep_counts_against_nobody(wire, pass_time, seconds):
    ada, bo = await wire.table("hall foyer", clock=CLOCK)
    await pass_time(seconds, step=seconds)
    await play((ada, bo), "A set_trap")
    assert (ada.view["active"], left(ada) > 90) == (0, True)


async def test_a_stored_game_comes_back_with_a_whole_turn_and_its_strikes(wire, pass_time):
    ada, bo = await wire.table("hall foyer", clock=CLOCK)
    await pass_time(CLOCK)
    await ada.next()
    await pass_time(50)
    await forget_all(wire, ada, bo)
    await pass_time(3 * CLOCK)
    again = await wire.enter(**bo.resume)
    assert (again.view["turn"], left(again) > 90, again.view["clock"]["strikes"]) == (2, True, [1, 0])


def test_the_clock_may_pick_any_room_that_the_player_could():
    table = Table(1, "AAAAA", Terms(standard_mansion()), played(""), [])
    table.replay(Entry(*step) for step in steps("A start hall; B start foyer; A listen"))
    choice = random.Random(0).choice
    assert {table.forced_action(1, choice).room for _ in range(60)} == set(
        standard_mansion().by_id["foyer"].move
    )


async def test_it_is_stopped_until_the_host_has_seen_the_guest_arrive(wire, pass_time):
    ada = await wire.enter(type="create", name="Ada", clock=CLOCK)
    await ada.websocket.close()
    await forget_all(wire, await wire.enter(**ada.resume))
    bo = await wire.enter(type="join", code=ada.code, name="Bo")
    await bo.act("start", "hall")
    await bo.ask(**{**ada.resume, "type": "peek"})
    await pass_time(CLOCK + 10)
    assert await bo.is_quiet()
    assert bo.view["clock"] == {"seconds": CLOCK, "left": CLOCK, "strikes": [0, 0], "stopped": True}

    again = await wire.enter(**ada.resume)
    assert ["stopped" in clock for clock in (again.view["clock"], (await bo.next("clock"))["clock"])] == [
        False
    ] * 2
    await again.websocket.close()
    await pass_time(CLOCK)
    assert (await bo.next("update"))["view"]["clock"]["strikes"] == [1, 0]


async def test_a_host_whose_phone_sleeps_with_its_socket_open_has_not_seen_the_guest(wire, monkeypatch):
    monkeypatch.setattr(timekeeper, "WAKE_SECONDS", 0.05)
    ada = await wire.enter(type="create", name="Ada", clock=CLOCK)
    ada.websocket.transport.pause_reading()
    bo = await wire.enter(type="join", code=ada.code, name="Bo")
    assert bo.view["clock"]["stopped"]
    ada.websocket.transport.resume_reading()
    await ada.next("update")
    assert "stopped" not in (await ada.act("start", "hall"))["view"]["clock"]


async def test_a_rematch_has_no_clock_until_both_have_come(wire):
    ada, bo = await wire.table("hall hall", "A resign", clock=CLOCK)
    await ada.ask(type="rematch", wait=True)
    await forget_all(wire, ada, bo)
    guest = await wire.enter(**bo.resume)
    await guest.next("rematch")
    assert (await guest.enter(type="rematch"))["view"]["clock"]["stopped"]
    host = await wire.enter(**ada.resume)
    await host.next("rematch")
    assert "stopped" not in (await host.enter(type="rematch"))["view"]["clock"]


async def test_a_watcher_is_told_that_it_stops_when_both_players_have_gone(wire):
    ada, bo = await wire.table("hall foyer", clock=CLOCK)
    watcher = await wire.enter(type="watch", code=ada.code)
    for player in (ada, bo):
        await player.websocket.close()
    assert [(await watcher.next())["type"] for _ in range(2)] == ["presence"] * 2
    assert (await watcher.next())["clock"]["stopped"]


async def test_after_a_restart_it_waits_for_both(processes):
    server = processes.server()
    async with Wire(server.port) as wire:
        ada, bo = await wire.table(clock=CLOCK)
        for player in (ada, bo):
            await player.send(type="act", n=1, action={"kind": "start", "room": "hall"})
            await ada.next("update")
        server.kill()
    async with Wire(processes.server().port) as wire:
        host = await wire.enter(**ada.resume)
        await host.send(**{**ada.resume, "type": "peek"})
        assert host.view["clock"]["stopped"] and "clock_runs" not in await host.next("peek")
        await wire.enter(**bo.resume)
        assert "stopped" not in (await host.next("clock"))["clock"]


async def test_after_the_server_has_slept_it_waits_for_a_player_who_gave_up_on_it(wire, pass_time):
    ada, bo = await wire.table("hall foyer", "A end_turn", clock=CLOCK)
    await bo.websocket.close()
    await ada.next("presence")
    await pass_time(8, step=8)
    assert (await ada.next())["clock"]["stopped"]
    await pass_time(CLOCK)
    again = await wire.enter(**bo.resume)
    assert (again.view["turn"], left(again) > 90, "stopped" in again.view["clock"]) == (2, True, False)


async def test_a_game_that_only_left_memory_does_not_wait_for_a_player_who_stays_away(wire):
    ada, bo = await wire.table("hall foyer", "A end_turn", clock=CLOCK)
    await forget_all(wire, ada, bo)
    assert "stopped" not in (await wire.enter(**ada.resume)).view["clock"]
