"""What phones and plain http do to a page, as far as a desktop browser can stage it."""

import asyncio

import pytest
from playwright.async_api import expect

from revolver_shared.wire.errors import Refused
from revolver_web.site import site
from tests.support.browser import DEAF_TO_SEATS, DUEL, OPENING, button, duel, join, open_table, rows, seated
from tests.support.relay import Relay
from tests.support.wire import eventually
from tools.browser import PUBLIC_NAME, play, room_button

pytestmark = pytest.mark.asyncio(loop_scope="session")

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused') } })"
WAKE = "() => document.dispatchEvent(new Event('visibilitychange'))"
STUCK_SOCKETS = """() => {
    window.isStuck = true;
    window.stuckSockets = 0;
    const stuck = () => {
        stuckSockets += 1;
        return Object.assign(new EventTarget(), { readyState: 0, close() {} });
    };
    WebSocket = new Proxy(WebSocket, { construct: (Real, [url]) => isStuck ? stuck() : new Real(url) });
}"""


async def stop_the_clock(page):
    await expect(page.locator("#home")).to_be_visible()
    await page.clock.install(time=0)
    await page.clock.pause_at(60)


async def test_the_link_is_copied_where_there_is_no_clipboard(visit, wire):
    page = await visit(wire.port)
    code = await open_table(page)
    assert await page.evaluate("() => [isSecureContext, 'clipboard' in navigator]") == [False, False]
    await expect(button(page, "Share")).to_be_hidden()
    await button(page, "Copy").click()
    await expect(page.locator("#invitation-note")).to_have_text("The link is copied.")
    await button(page, "Leave").click()
    await page.focus("#code")
    await page.keyboard.press("ControlOrMeta+V")
    await expect(page.locator("#code")).to_have_value(f"http://den.local:{wire.port}/#{code}")


async def test_a_socket_that_never_opens_is_replaced_and_then_explained(visit, wire):
    page = await visit(wire.port)
    await stop_the_clock(page)
    await page.reload()  # so that none of its timers runs on real time
    await expect(page.locator("#lobby-note")).not_to_be_empty()  # so the player's connection is open
    await page.evaluate(STUCK_SOCKETS)
    await button(page, "Learn by playing").click()
    for sockets in (1, 2):
        await page.wait_for_function("(count) => stuckSockets === count", arg=sockets)
        await expect(page.locator("#home-notice")).to_have_text("Connecting…")
        await page.clock.run_for(4001)
    await expect(page.locator("#home-notice")).to_contain_text("the game's connection does not open")
    await page.evaluate("() => { isStuck = false }")
    await page.clock.run_for(500)
    await expect(page.locator("#table")).to_be_visible()


async def test_a_second_after_waking_a_dead_socket_is_replaced_and_the_game_is_current(visit, wire):
    async with Relay(wire.port) as relay:
        ada = await visit(relay.port)
        await stop_the_clock(ada)
        bo = await wire.enter(type="join", code=await open_table(ada), name="Bo")
        await duel((ada, bo), OPENING + "A end_turn")
        await expect(ada.locator("#headline")).to_have_text("Bo's move")
        relay.loses = {"down"}
        await bo.act("listen")
        await eventually(lambda: relay.lost)
        lost = relay.lost
        await ada.evaluate(WAKE)
        await eventually(lambda: relay.lost > lost)  # the pong
        relay.loses = set()
        await ada.clock.run_for(1000)
        await expect(ada.locator("#headline")).to_have_text("You must answer")
        assert (await ada.text_content("#log")).count("Bo listens.") == 1


@pytest.mark.parametrize("direction", ["up", "down"])
async def test_an_action_whose_frame_or_answer_is_lost_is_played_once(visit, wire, direction):
    async with Relay(wire.port) as relay:
        ada, bo = await seated(visit, wire, port=relay.port)
        await expect(ada.locator("#headline")).to_have_text("Your move")
        relay.loses = {direction}
        await play(ada, "move", "library")
        await eventually(lambda: relay.lost)
        relay.cut()
        await play(ada, "end_turn")
        kinds = [(await bo.next("update"))["events"][0]["kind"] for _ in range(2)]
        assert kinds == ["move", "end_turn"]
        assert (await ada.text_content("#log")).count("You move") == 1


async def test_a_join_whose_answer_is_lost_keeps_its_seat_over_a_reload(visit, wire):
    ada = await wire.enter(type="create", name="Ada")
    bo = await visit(wire.port, f"/#{ada.code}")
    await bo.evaluate(DEAF_TO_SEATS)
    await bo.fill("#name", "Bo")
    await bo.click("#join")
    await ada.next("update")
    await expect(bo.locator("#home")).to_be_visible()
    await bo.reload()
    await expect(bo.locator("#headline")).to_have_text("Hide")


async def test_a_killed_server_loses_nothing_and_a_new_one_is_sent_no_token(visit, processes):
    server = await asyncio.to_thread(processes.server)
    ada = await visit(server.port)
    code = await open_table(ada)
    bo = await visit(server.port, f"/#{code}")
    await join(bo)
    await duel((ada, bo), OPENING)
    await expect(ada.locator("#turn")).to_have_text("Turn 1")
    await button(ada, "Log and chat").click()
    await ada.get_by_label("Message").fill("half typed")
    server.kill()
    await expect(ada.locator("#headline")).to_have_text("Reconnecting…")
    await ada.keyboard.press("Enter")
    server = await asyncio.to_thread(processes.server, port=server.port)
    for page in (ada, bo):
        await expect(page.locator("#headline")).to_contain_text("move")
    await expect(ada.get_by_label("Message")).to_have_value("half typed")
    await expect(ada.get_by_label("Message")).to_be_focused()

    server.kill()
    sent = []
    ada.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await asyncio.to_thread(processes.server, port=server.port, data="another")
    await expect(ada.locator("#home-notice")).to_contain_text("Another server now runs at this address")
    await expect(ada.locator("#lobby-note")).to_have_text("No table is open just now.")
    await expect(rows(ada, "games")).to_have_count(0)
    assert sent
    assert not any("token" in frame for frame in sent)


async def test_the_older_of_two_tabs_waits_to_be_asked(visit, wire):
    older, _ = await seated(visit, wire)
    newer = await older.context.new_page()
    await newer.goto(older.url)
    await expect(older.get_by_role("dialog")).to_contain_text("This game is open elsewhere")
    await older.evaluate(WAKE)
    await play(newer, "set_trap")
    await expect(newer.locator("#latest")).to_contain_text("You set a trap")
    await button(older, "Play here").click()
    await expect(newer.get_by_role("dialog")).to_contain_text("This game is open elsewhere")
    await expect(room_button(older, "hall")).to_have_attribute("data-yours-trap", "here")


@pytest.mark.parametrize("before", [None, NO_STORAGE], ids=["storage", "no storage"])
async def test_back_and_a_reload_keep_the_seat(visit, wire, before):
    ada, bo = await seated(visit, wire, before=before)
    await ada.reload()
    await expect(ada.locator("#headline")).to_have_text("Your move")
    assert ada.url == f"http://den.local:{wire.port}/#{bo.code}"
    await ada.evaluate("() => history.back()")
    await ada.get_by_role("button", name="Against Bo").click()
    await duel((ada, bo), DUEL)
    await expect(ada.locator("#outcome")).to_contain_text("You win.")
    await button(ada, "Leave").click()
    await expect(rows(ada, "games")).to_have_count(0)


async def test_opening_an_invitation_takes_nothing_and_offers_the_rules(visit, wire):
    ada = await wire.enter(type="create", name="Ada")
    page = await visit(wire.port, f"/#{ada.code.lower()}")
    await button(page, "The rules in a minute").click()
    await button(page, "Cards").click()
    await expect(page.locator("#cards .card")).to_have_count(8)
    assert await ada.is_quiet()
    assert not wire.server.limiter.strangers  # no socket that could time out while the guest reads


async def test_persian_does_not_mirror_the_house_and_names_and_chat_stay_text(visit, wire):
    ada = await wire.enter(type="create", name="<i>Ada</i> 2")
    persian_code = ada.code.lower().translate(str.maketrans("34679", "۳۴۶۷۹"))
    bo = await visit(wire.port, locale="fa-IR")
    await bo.fill("#code", f" {persian_code}\u200f ")
    await join(bo, "بهار")
    await expect(bo.locator("html")).to_have_attribute("dir", "rtl")
    left, right = [(await room_button(bo, room).bounding_box())["x"] for room in ("bedroom", "library")]
    assert left < right
    await ada.send(type="chat", text="<img src=x> hi!")
    said = "\u2068<i>Ada</i> 2\u2069 می‌گوید: \u2068<img src=x> hi!\u2069"
    await expect(bo.locator("#log")).to_contain_text(said)
    await bo.click("[data-opens=menu]")
    await button(bo, "English").click()
    await expect(bo.locator("#log")).to_contain_text("<i>Ada</i> 2 says: <img src=x> hi!")
    await bo.reload()
    await expect(bo.locator("#headline")).to_have_text("Hide")


async def test_enter_sends_chat_but_not_while_it_is_being_composed(visit, wire):
    ada, bo = await seated(visit, wire, "")
    await button(ada, "Log and chat").click()
    await ada.get_by_label("Message").focus()
    keyboard = await ada.context.new_cdp_session(ada)
    await keyboard.send("Input.imeSetComposition", {"text": "سل", "selectionStart": 2, "selectionEnd": 2})
    await keyboard.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    await keyboard.send("Input.insertText", {"text": "سلام"})
    await keyboard.send("Input.dispatchKeyEvent", {"type": "char", "text": "\r"})  # Android names no key
    assert (await bo.next("chat"))["text"] == "سلام"
    await expect(ada.get_by_label("Message")).to_have_value("")


async def test_no_single_or_double_tap_sends_an_action(visit, wire):
    ada, bo = await seated(visit, wire)
    await expect(ada.locator("#headline")).to_have_text("Your move")
    for target in await ada.locator(".room, .action").all():
        box = await target.bounding_box()
        for _ in range(2):
            await ada.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await ada.keyboard.press("Escape")
    await play(ada, "listen")
    assert [event["kind"] for event in (await bo.next("update"))["events"]] == ["listen"]


async def test_a_name_that_is_not_the_servers_own_says_which_setting_is_missing(visit, serve, wire):
    page = await visit(wire.port, host=PUBLIC_NAME)
    await expect(page.locator("#home-notice")).to_contain_text(
        f"--public-address http://{PUBLIC_NAME}:{wire.port}/"
    )
    named = await serve(site=site, public_address=f"{PUBLIC_NAME}:1")
    page = await visit(named.port, host=PUBLIC_NAME)
    code = await open_table(page)
    await expect(page.locator("#link")).to_have_value(f"http://{PUBLIC_NAME}:1/#{code}")


async def test_a_wrong_code_a_full_table_and_a_missing_name_are_explained(visit, wire):
    ada, _ = await wire.table()
    page = await visit(wire.port)
    for name, code, notice in [
        ("\u200c ", ada.code, "Give a name first."),
        ("Cy", "K7", "five letters and digits"),
        ("Cy", f"http://attic.local/#{ada.code}", "another server"),
        ("Cy", "AAAAA", "No game has that code"),
        ("Cy", f"{page.url}#{ada.code}", "That table is full."),
    ]:
        await page.fill("#name", name)
        await page.fill("#code", code)
        await page.keyboard.press("Enter")
        await expect(page.locator("#home-notice")).to_contain_text(notice)
    await expect(rows(page, "games")).to_have_count(0)


async def test_the_refusal_of_an_action_that_was_sent_twice_does_not_cost_the_next(visit, wire):
    async with Relay(wire.port) as relay:
        ada, bo = await seated(visit, wire, port=relay.port)
        relay.loses = {"up"}
        await play(ada, "end_turn")
        (dealer,) = wire.server.registry.dealers.values()
        for frame in (
            Refused("stale", "").frame | {"about": "act"},
            {"type": "chat", "seat": 1, "text": "hush"},
        ):
            dealer.audience.players[0].socket.push(frame)
        await expect(ada.locator("#log")).to_contain_text("hush")
        relay.cut()
        assert (await bo.next("update"))["events"][0]["kind"] == "end_turn"
