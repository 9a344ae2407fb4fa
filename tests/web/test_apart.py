"""A table whose players are seldom there together."""

import re
import time

import pytest
from playwright.async_api import expect

from revolver_shared.qr import qr_code
from tests.support.browser import (
    DUEL,
    OPENING,
    button,
    duel,
    join,
    press,
    rows,
    saved_seats,
    say,
    seated,
)
from tests.support.looks import MISFITS, looks_right
from tests.support.relay import Relay
from tests.support.wire import eventually
from tools.browser import play

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def step_out(page, other):
    await page.goto("about:blank")
    while (await other.next("presence"))["here"]:
        pass


async def test_coming_back_shows_what_was_missed_and_each_line_of_chat_where_it_was_said(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "A end_turn; B set_trap", clock=180)
    await say(bo, "seen")
    await expect(ada.locator("#latest")).to_contain_text("Bo says: seen")
    await expect(ada.locator("#missed")).to_be_hidden()
    await step_out(ada, bo)
    await say(bo, "<b>asleep?</b>")
    await bo.act("listen")
    await ada.go_back()
    await expect(ada.locator("#missed p")).to_have_text("Bo says: <b>asleep?</b> Bo listens.")
    await expect(ada.locator("#missed")).to_contain_text("Since you left")
    for width, height in [(640, 360), (1280, 720), (360, 640)]:
        await ada.set_viewport_size({"width": width, "height": height})
        assert await ada.evaluate(MISFITS, "#table button") == []
    await looks_right(ada, "#table :is(button, input)")
    await expect(ada.locator("#log")).to_contain_text(
        re.compile(r"Bo sets a trap\. Bo says: seen Bo says: <b>asleep\?</b> (Turn 2)?Bo listens\. $")
    )
    await play(ada, "answer", "bedroom")
    await expect(ada.locator("#missed")).to_be_hidden()


async def test_a_device_link_carries_the_seat_and_no_http_request_holds_its_secret(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "A end_turn; B set_trap")
    requests = []
    ada.on("request", lambda request: requests.append(f"{request.url} {request.headers}"))
    await ada.reload()
    await press(ada, "Menu", "Move to another device")
    await expect(ada.locator("#private")).to_contain_text("This is not an invitation.")
    await expect(ada.locator("#private path[d^=M]")).to_be_visible()
    await looks_right(ada, "#private :is(button, input)")
    link = await ada.input_value("#private input")
    secret = re.fullmatch(rf"http://den.local:{wire.port}/#link\.(\w{{32}})\.{bo.code}", link)[1]
    await expect(ada.locator("#private")).to_contain_text("It opens this game there.")
    squares = [
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(qr_code(link)) for x, dark in enumerate(row) if dark
    ]
    assert await ada.get_attribute("#private path[d^=M]", "d") == "".join(squares)
    assert requests
    assert secret not in "".join(requests)

    phone = await visit(wire.port, f"/#link.{secret}.{bo.code}")
    await press(phone, "Link this device")
    await expect(phone.locator("#missed p")).to_have_text("Bo sets a trap.")
    await expect(ada.get_by_role("dialog")).to_contain_text("This game is open elsewhere")
    await expect(ada.locator("#private input")).to_have_value("")
    await press(ada, "Play here")
    await expect(phone.get_by_role("dialog")).to_contain_text("This game is open elsewhere")


async def test_a_private_link_to_the_other_seat_does_not_cost_the_first(visit, wire):
    ada, bo = await seated(visit, wire, "")
    [first] = await saved_seats(ada)
    await ada.goto(f"http://den.local:{wire.port}/#{bo.code}.{bo.seated['token']}")
    await ada.locator("dialog[open] .primary").click()
    await expect(ada.locator(".player.yours .name")).to_have_text("Bo")
    tokens = [seat["token"] for seat in await saved_seats(ada)]
    assert tokens == [bo.seated["token"], first["token"]]


@pytest.mark.parametrize(("lost", "reloads"), [("up", False), ("down", False), ("up", True), ("down", True)])
async def test_chat_whose_frame_or_answer_is_lost_is_said_once(visit, wire, lost, reloads):
    async with Relay(wire.port) as relay:
        ada, bo = await seated(visit, wire, "", port=relay.port)
        await press(ada, "Log and chat")
        await say(ada, "one")
        await expect(ada.locator("#log .chat")).to_have_count(1)
        relay.loses = {lost}
        await say(ada, " one\u200e")
        await eventually(lambda: relay.lost)
        await expect(ada.locator("#chat-note")).to_contain_text("Not sent yet")
        await expect(ada.locator("#log .chat")).to_have_count(1)
        if reloads:
            await ada.goto("about:blank")
        relay.cut()
        if reloads:
            await ada.go_back()
            await press(ada, "Log and chat")
        await expect(ada.locator("#log .chat")).to_have_count(2)
        await say(ada, "two")
        assert [(await bo.next("chat"))["text"] for _ in range(3)] == ["one", "one", "two"]
        await expect(ada.locator("#log .chat")).to_have_text(
            [f"Ada says: {n}" for n in ("one", "one", "two")]
        )
        await expect(ada.locator("#chat-note")).to_be_empty()


async def test_a_refused_line_of_chat_returns_to_the_field(visit, wire):
    ada, _ = await seated(visit, wire, "")
    await press(ada, "Log and chat")
    await say(ada, "\u200c")
    await expect(ada.locator("#chat-note")).to_contain_text("That was not sent.")
    await expect(ada.get_by_label("Message")).to_have_value("\u200c")
    await expect(ada.locator("#log .chat")).to_have_count(0)


async def test_what_a_hidden_tab_is_told_is_missed_until_it_is_closed(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "A end_turn")
    await ada.evaluate("() => Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    await bo.act("set_trap")
    await expect(ada.locator("#missed p")).to_have_text("Bo sets a trap.")
    await ada.evaluate("() => delete document.hidden")
    await say(bo, "there?")
    await expect(ada.locator("#missed p")).to_have_text("Bo sets a trap. Bo says: there?")
    await press(ada, "Close")
    await bo.act("end_turn")
    await expect(ada.locator("#headline")).to_have_text("Your move")
    await expect(ada.locator("#missed")).to_be_hidden()


async def test_an_offer_waits_and_its_rematch_is_followed_with_the_chat_and_the_tally(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + DUEL)
    await expect(ada.locator("#tally")).to_have_text("All time: 1 won, 0 lost")
    await bo.websocket.close()
    await expect(ada.locator("#outcome")).to_contain_text("Bo has left.")
    await press(ada, "Rematch")
    await expect(ada.locator("#outcome")).to_contain_text("Your offer of a rematch waits for Bo")
    await press(ada, "Log and chat")
    await say(ada, "again?")
    await expect(ada.locator("#chat-note")).to_have_text("Bo is away, and will read it on coming back.")
    await ada.goto("about:blank")

    bo = await wire.enter(**bo.resume)
    assert (await bo.next("rematch"))["seat"] == 0
    await bo.send(type="rematch", wait=True)
    await bo.next("update")
    await say(bo, "gladly")
    await bo.act("start", "hall")
    await ada.go_back()
    await expect(ada.locator("#headline")).to_have_text("Hide")
    await expect(ada.locator("#missed p")).to_have_text("Bo says: gladly Bo hides.")
    await expect(ada.locator("#log .chat")).to_have_text(["Ada says: again?", "Bo says: gladly"])
    await expect(ada.locator("#tally")).to_have_text("All time: 1 won, 0 lost")
    await press(ada, "Menu", "Leave")
    await expect(rows(ada, "games")).to_have_text(["Against Bo Your move"])


async def test_an_offer_that_is_taken_a_month_later_is_still_found(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "B resign")
    await press(ada, "Rematch")
    await bo.next("rematch")
    await ada.goto("about:blank")
    await bo.send(type="rematch", wait=True)
    await bo.next("seated")
    await ada.clock.set_system_time(time.time() + 30 * 86_400)
    await ada.goto(f"http://den.local:{wire.port}/")
    await expect(rows(ada, "games")).to_contain_text(["Your move"])


async def test_a_game_is_called_off_when_the_guest_has_gone_and_counts_for_nobody(visit, wire):
    ada, bo = await seated(visit, wire, "A start hall")
    await expect(ada.locator("#stood-up")).to_be_hidden()
    await bo.websocket.close()
    await expect(ada.locator("#prompt")).to_contain_text("Bo has yet to hide, and is away.")
    assert await ada.locator(".presence:visible").all_inner_texts() == ["away"]
    await looks_right(ada, "#table :is(button, input)")
    await press(ada, "Call off", "Confirm")
    await expect(ada.locator("#outcome")).to_contain_text("The game was called off, and counts for nobody.")
    await expect(ada.locator("#open-replay")).to_be_enabled()
    await expect(ada.locator("#tally")).to_be_empty()


async def test_the_menu_offers_to_call_off_only_until_both_have_ended_a_turn(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "A end_turn")
    await press(ada, "Menu", "Call off")
    await expect(ada.get_by_role("dialog")).to_contain_text("It will count for nobody.")
    await duel((ada, bo), "B end_turn")
    await press(ada, "Menu")
    await expect(button(ada, "Resign")).to_be_visible()
    await expect(button(ada, "Call off")).to_be_hidden()


async def test_a_waiting_table_is_withdrawn_with_its_seat(visit, wire):
    ada = await visit(wire.port)
    await ada.fill("#name", "Ada")
    await press(ada, "Play a friend")
    await ada.get_by_label("Anyone on this server").check()
    await press(ada, "Open the table")
    await expect(ada.get_by_text("Anyone on this server can see this table")).to_be_visible()
    code = await ada.inner_text("#table-code")
    await looks_right(ada, "#invitation :is(button, input)")
    await press(ada, "Withdraw the table", "Confirm")
    await expect(ada.locator("#home-notice")).to_have_text("The table is withdrawn.")
    assert await saved_seats(ada) == []
    assert (await (await wire.connect()).ask(type="join", code=code, name="Bo"))["code"] == "no_such_game"


async def test_the_clock_is_stopped_until_both_have_come_and_unknown_with_no_connection(visit, wire):
    ada = await wire.enter(type="create", name="Ada", clock=180)
    await ada.websocket.close()
    async with Relay(wire.port) as relay:
        bo = await visit(relay.port, f"/#{ada.code}")
        await join(bo)
        await expect(bo.locator("#clock")).to_have_text("3:00 stopped")
        await play(bo, "start", "hall")
        await expect(bo.locator("#prompt")).to_contain_text("Ada has yet to hide, and is away.")
        await expect(bo.locator("#prompt")).not_to_contain_text("the game waits")
        await wire.enter(**ada.resume)
        await expect(bo.locator("#clock")).to_have_text(re.compile(r"^2:\d\d$"))
    await expect(bo.locator("#clock")).to_have_text("The clock may be running")
