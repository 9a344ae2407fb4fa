"""A timed game says what its clock does."""

import time
from types import SimpleNamespace

import pytest

from revolver_client.language.words import Words
from revolver_client.live import game as live
from revolver_client.plain.briefing import Briefing
from revolver_shared.sentences import LANGUAGES
from revolver_shared.wire.actions import Action
from tests.support.wire import eventually


def clock_of(wire, code):
    return wire.server.registry.dealers[code].clock


async def run_out(wire, console):
    """The time of whoever is awaited."""
    clock, seq = clock_of(wire, console.state.code), console.state.log.seq
    clock.stop()
    clock._allowances[-1] = 0.01
    clock._run()
    return await console.until(lambda state: state.log.seq > seq)


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_everyone_sees_the_strikes_until_a_turn_is_ended_in_time(wire, sit, lang):
    ada, bo = await wire.table("hall foyer", clock=600)
    consoles = [await sit(each, lang=lang) for each in (ada, bo, {"type": "watch", "code": ada.code})]
    player, opponent, _ = consoles
    say = Words(lang)

    async def headers(seq):
        for console in consoles:
            await console.until(lambda state: state.log.seq == seq)
        return [console.canvas().words_in(0, 0, 80, 1) for console in consoles]

    for seq in (3, 5):
        await run_out(wire, player)
        await headers(seq)
        opponent.game.act(Action("end_turn"))
        await headers(seq + 1)
    player.game.act(Action("set_trap"))
    assert all(say("screen.strikes", strikes=2) in header for header in await headers(7))
    assert say("status.strikes", strikes=2) in player.log
    assert all(say("status.strikes_of", name="Ada", strikes=2) in each.log for each in consoles[1:])

    player.game.act(Action("end_turn"))
    assert not any(say("screen.strikes", strikes=2) in header for header in await headers(8))
    assert opponent.log[-1] == say("status.no_strikes.them", name="Ada")


async def test_the_line_mode_tells_the_strikes_at_each_turn_and_does_not_say_to_take_ones_time(wire, sit):
    ada, bo = await wire.table("hall foyer", clock=600)
    console = await sit(ada)
    briefing, warning = Briefing(console.state), console.game.say("status.strikes", strikes=1)

    async def after(seq):
        return [*await console.until(lambda state: state.log.seq == seq), *briefing.news()]

    assert [*await run_out(wire, console), *briefing.news()] == [
        "Your time runs out.",
        "The clock ends your turn.",
        warning,
    ]
    await bo.act("end_turn")
    assert warning in await after(4)
    for seq, room in enumerate(("library", "hall"), 5):
        console.game.act(Action("move", room))
        heard = await after(seq)
    assert heard[-1] == "No energy left. End your turn before the clock runs out."
    assert warning in briefing.status()


async def test_what_the_clock_did_is_the_clocks_in_the_log_the_ending_and_the_replay(wire, sit):
    ada, bo = await wire.table("hall foyer", "A shoot library", clock=600)
    console = await sit(ada)
    await run_out(wire, console)
    await console.until(lambda state: state.board.turn == 2)
    assert "You shoot into the Library and miss. Your time runs out. The clock" in console.text
    await bo.act("listen")
    await console.until(lambda state: state.owed)
    await run_out(wire, console)
    await bo.next("update")
    while bo.view["turn"] != 2 or "owed" in bo.view or bo.view["energy"] != 1:
        await bo.next("update")
    await bo.act("end_turn")
    await console.until(lambda state: state.board.turn == 3)
    await run_out(wire, console)
    await console.until(lambda state: state.replay)

    replay = console.state.replay
    replay.viewer = 0
    replayed = [sentence.text for step in range(replay.last + 1) for sentence in replay.sentences(step)]
    for story in (" ".join(console.log), " ".join(replayed)):
        assert "The clock retreats for you" in story and "The clock answers for you" in story
        assert not any(deed in story for deed in ("You retreat", "You answer", "You end", "You resign"))
    assert "so the clock ends the game" in console.text and "You resign" not in console.text


@pytest.mark.parametrize(
    ("terms", "runs_on"), [({"clock": 600}, True), ({}, False), ({"clock": 600, "strength": 1}, False)]
)
async def test_leaving_says_that_the_clock_runs_on_only_where_it_does(wire, sit, terms, runs_on):
    ada = await wire.enter(type="create", name="Ada", **terms)
    bo = None if "strength" in terms else await wire.enter(type="join", code=ada.code, name="Bo")
    console = await sit(ada)
    console.press("q")
    assert ("The clock runs on" in console.text, "seat is kept" in console.text) == (runs_on, not runs_on)
    if bo:
        await bo.websocket.close()
        told = await console.until(lambda state: state.attendance.away)
        assert told == [
            "Bo is away, and the clock runs on." if runs_on else "Bo is away. Their seat is kept."
        ]
    assert ("runs on" in "".join(await console.leave())) == runs_on


@pytest.mark.parametrize(
    ("seconds", "terms", "header"), [(86400, "24 hours", "23 h 59 min"), (180, "3 minutes", "2:59")]
)
async def test_the_time_is_told_as_people_say_it(wire, sit, seconds, terms, header):
    ada, _ = await wire.table("hall foyer", clock=seconds)
    console = await sit(ada)
    console.state.clock = console.state.clock._replace(left_when_read=seconds - 1, is_stopped=True)
    assert f"a clock of {terms}." in next(console.state.terms())
    assert header in console.canvas().lines[0]
    assert any("minutes and 59 seconds." in line for line in Briefing(console.state).status())


@pytest.mark.parametrize("watches", [False, True])
@pytest.mark.parametrize(("passed", "left"), [(0, 3600), (600, 3000)], ids=["clock set", "machine slept"])
async def test_the_countdown_is_right_after_the_devices_clock_has_jumped(
    wire, sit, monkeypatch, watches, passed, left
):
    """In a sleep the date moves on, and the monotonic clock may not."""
    monkeypatch.setattr(live, "TICK_SECONDS", 0.01)
    ada, _ = await wire.table("hall foyer", clock=3600)
    console = await sit({"type": "watch", "code": ada.code} if watches else ada)
    console.game.remark()
    await console.game.next_change()
    await eventually(lambda: not clock_of(wire, ada.code).is_held)
    before = console.state.clock
    clock_of(wire, ada.code)._allowances[-1] -= passed
    monkeypatch.setattr(
        live, "time", SimpleNamespace(time=lambda: time.time() + 600, monotonic=time.monotonic)
    )
    await console.until(lambda state: state.clock != before)
    assert console.state.countdown.left(time.monotonic()) == pytest.approx(left, abs=100)
