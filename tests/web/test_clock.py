"""What the page says of a table's clock."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import OPENING, duel, in_module, join, press, rows, seated

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The device sleeps: the calendar goes on, while the page's own time stands still.
SLEEP = "(seconds) => { const { now } = Date; Date.now = () => now() + seconds * 1000 }"


def set_time_left(wire, seconds):
    """As if the time had passed, of which the server tells nobody."""
    (dealer,) = wire.server.registry.dealers.values()
    clock = dealer.clock
    clock.stop()
    clock._allowances[-1] = seconds
    clock._run()


async def watching(visit, wire, code):
    page = await visit(wire.port, f"/#{code}")
    await press(page, "Watch")
    await expect(page.locator("#table")).to_be_visible()
    return page


async def test_everyone_sees_the_strikes_while_they_stand_and_is_told_what_the_clock_did(visit, wire):
    ada, bo = await seated(visit, wire, clock=180)
    cy = await watching(visit, wire, bo.code)
    for _ in range(2):
        set_time_left(wire, 0.01)
        await bo.next("update")
        await bo.act("end_turn")
    await duel((ada, bo), "A set_trap, move library")
    await expect(ada.locator("#prompt")).to_contain_text("Strike 2.")
    await expect(ada.locator("#log")).to_contain_text("Your time runs out. The clock ends your turn.")
    for page in (ada, cy):
        await expect(page.locator(".strikes:visible")).to_have_text(["Strike 2 of 3"])

    set_time_left(wire, 0.01)
    await expect(ada.locator("#outcome")).to_contain_text("You ran out of time three times.")
    await press(ada, "Replay and review")
    await ada.locator("#step").press("End")
    await expect(ada.locator("#step-story")).to_contain_text("so the clock ends the game")
    assert "resign" not in await ada.text_content("#log") + await ada.text_content("#step-story")


async def test_nobody_on_a_clock_is_told_to_take_their_time_or_that_leaving_is_safe(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "A set_trap, move library", clock=180)
    await expect(ada.locator("#prompt")).to_contain_text("End the turn before your time runs out.")
    await press(ada, "Menu")
    await expect(ada.locator("#menu-note")).to_contain_text("the clock runs on")
    await press(ada, "Leave")
    await expect(ada.locator("#home-notice")).to_contain_text("you can lose on time")
    await expect(rows(ada, "games")).to_have_text(["Against Bo Your move · the clock is running · turn 1"])
    await bo.websocket.close()
    await expect(rows(ada, "games")).to_contain_text(["on a clock, which is stopped for now"])
    bo = await wire.enter(**bo.resume)
    await rows(ada, "games").click()
    await expect(ada.locator("#clock")).to_have_text(re.compile(r"^\d:\d\d$"))
    await bo.websocket.close()
    await expect(ada.locator("#log")).to_contain_text("Bo is away, and the clock runs on.")


async def test_the_countdown_is_right_after_the_date_is_set_on_and_after_a_sleep(visit, wire):
    ada, bo = await seated(visit, wire, clock=180)
    cy = await watching(visit, wire, bo.code)
    for page in (ada, cy):
        await page.evaluate(SLEEP, 600)
    started = await ada.text_content("#clock")
    await expect(ada.locator("#clock")).not_to_have_text(started)
    assert re.fullmatch(r"[12]:\d\d", await ada.text_content("#clock"))

    set_time_left(wire, 3000)  # more than before, so that no wait can bring the page there
    for page in (ada, cy):
        await page.evaluate(SLEEP, 60)
        await expect(page.locator("#clock")).to_have_text(re.compile(r"^(49|50):\d\d$"))


async def test_lengths_of_time_are_as_people_say_them(visit, wire):
    ada = await wire.enter(type="create", name="Ada", clock=86_400, lobby=True)
    bo = await visit(wire.port)
    await expect(rows(bo, "open")).to_contain_text("24 hours a turn")
    await bo.fill("#code", ada.code)
    await join(bo)
    await expect(bo.locator("#log")).to_contain_text("Each turn has a clock of 24 hours.")
    await expect(bo.locator("#clock")).to_have_text("23 h 59 min")
    said = "({ Words }, lengths) => ['en', 'fa'].map((tag) => lengths.map((n) => new Words(tag).duration(n)))"
    english, persian = await in_module(bo, "language/words.js", said, [1, 2.5, 90, 180, 3725])
    assert english == [
        "1 second",
        "2.5 seconds",
        "1 minute and 30 seconds",
        "3 minutes",
        "1 hour, 2 minutes and 5 seconds",
    ]
    assert persian[2:4] == ["یک دقیقه و ۳۰ ثانیه", "۳ دقیقه"]


async def test_no_dialog_hides_the_move_the_clock_or_the_end(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "A end_turn", clock=180)
    await press(ada, "Menu", "Rules")
    reminder = ada.locator("#rules .reminder")
    await expect(reminder).to_have_text(re.compile(r"Bo's move, \d:\d\d"))
    await duel((ada, bo), "B listen")
    await expect(reminder).to_have_text(re.compile(r"You must answer, \d:\d\d"))
    await reminder.click()
    await duel((ada, bo), "A answer bedroom; B end_turn; A end_turn; B set_trap, detonate hall, end_turn")
    await press(ada, "Menu", "Resign")
    await expect(ada.locator("#resigning .reminder")).to_have_text(re.compile(r"Your move, \d:\d\d"))
    await press(ada, "Cancel")
    await duel((ada, bo), "A end_turn")
    await press(ada, "Menu", "Rules")
    await duel((ada, bo), "B shoot hall")
    await press(ada, "Game over")
    await expect(ada.locator("#outcome")).to_contain_text("Turn 6: Bo landed a shot in the Hall. You lose.")


async def test_what_is_chosen_while_an_action_is_on_its_way_stays_chosen(visit, wire):
    ada, _ = await seated(visit, wire)
    (dealer,) = wire.server.registry.dealers.values()
    async with dealer.lock:
        await press(ada, "Move", "Library", "End turn")
    await expect(ada.locator("#log")).to_contain_text("You move to the Library.")
    await press(ada, "Confirm")
    await expect(ada.locator("#headline")).to_have_text("Bo's move")
