"""The lobby, the player's games, a private link, and the record."""

import re

import pytest
from playwright.async_api import expect

from revolver_web.site import site
from tests.support.browser import (
    DEAF_SOCKETS,
    DEAF_TO_SEATS,
    DUEL,
    button,
    frames_sent_by,
    hold,
    in_module,
    open_table,
    press,
    rows,
    seat_of,
)
from tests.support.relay import Relay
from tests.support.wire import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

KEEP = """async ({ keepGame }, [{ record, house }, games]) => {
    for (const [n, { name, seat = 0, ...facts }] of games.entries()) {
        record.steps.at(-1).decks[1].name = name;
        const game = { seat, house, record: { ...record, ended_at: 1800000000 + n, ...facts } };
        for (const _ of "twice") await keepGame({ server: `host ${n}`, code: "K7QMX", ...game });
    }
}"""


async def test_the_lobby_keeps_itself_current_and_one_press_joins(visit, wire):
    bo = await visit(wire.port)
    await expect(bo.locator("#lobby-note")).to_have_text("No table is open just now.")
    assert await bo.evaluate("() => document.documentElement.scrollHeight <= innerHeight")
    await wire.enter(type="create", name="Private")
    ada = await visit(wire.port)
    await open_table(ada, "<b>Ada", clock=60, notebook=False, who="anyone")
    await expect(rows(bo, "open")).to_have_text(
        ["<b>Ada's table 1 minute a turn · no notebook · just now · here now"]
    )

    await rows(bo, "open").click()
    await expect(bo.locator("#home-notice")).to_have_text("Give a name first.")
    await bo.keyboard.type("Bo\n")
    for page in (ada, bo):
        await expect(page.locator("#headline")).to_have_text("Hide")
    await wire.table("hall hall", lobby=True)
    await bo.go_back()
    await expect(rows(bo, "playing")).to_have_text(["Ada against Bo no clock"])
    await rows(bo, "playing").click()
    await expect(bo.locator("#prompt")).to_contain_text("You are watching")


async def test_the_lobby_from_before_a_game_is_not_shown_after_it(visit, wire):
    await wire.enter(type="create", name="Ada", lobby=True)
    page = await visit(wire.port)
    await page.fill("#name", "Bo")
    await rows(page, "open").click()
    await expect(page.locator("#headline")).to_have_text("Hide")
    await page.evaluate(DEAF_SOCKETS)
    await page.go_back()
    await expect(rows(page, "games")).to_contain_text("Against Ada")
    assert await rows(page, "open").count() == 0


async def test_a_row_that_moves_keeps_the_focus_and_takes_no_tap_meant_for_another(visit, wire):
    await wire.enter(type="create", name="Ada", lobby=True)
    page = await visit(wire.port)
    await rows(page, "open").focus()
    await (await page.context.new_cdp_session(page)).send("Animation.setPlaybackRate", {"playbackRate": 0})
    await wire.enter(type="create", name="Bo", lobby=True)
    await wire.enter(type="create", name="Cy", lobby=True)
    await expect(rows(page, "open")).to_contain_text(["Cy", "Bo", "Ada"])
    await expect(rows(page, "open").last).to_be_focused()
    await expect(rows(page, "open").first).to_have_css("pointer-events", "none")


async def test_the_loser_of_a_race_for_a_table_is_told(visit, wire):
    taken, withdrawn = [await wire.enter(type="create", name=name, lobby=True) for name in ("Cy", "Di")]
    page = await visit(wire.port)
    await page.fill("#name", "Ada")
    await expect(rows(page, "open")).to_have_count(2)
    await page.evaluate(DEAF_TO_SEATS.replace("seated|update", "tables"))
    await wire.enter(type="join", code=taken.code, name="Quick")
    await withdrawn.ask(type="call_off")
    for name, notice in (
        ("Cy", "Someone else has just taken that seat."),
        ("Di", "That table has just closed."),
    ):
        await page.get_by_role("button", name=f"{name}'s table").click()
        await expect(page.locator("#home-notice")).to_have_text(notice)
    await expect(rows(page, "games")).to_have_count(0)


async def test_a_password_closes_the_lobby_and_is_asked_for_once(visit, serve):
    wire = await serve(site=site, password="sesame")
    await wire.enter(type="create", name="Ada", lobby=True, password="sesame")
    page = await visit(wire.port)
    asked = frames_sent_by(page)
    await page.reload()
    await page.fill("#name", "Bo")
    await button(page, "Give the password to see the tables").click()
    for password, prompt in (("guess", "Ask your host"), ("sesame", "not the password")):
        await expect(page.locator("#password[open]")).to_contain_text(prompt)
        await page.get_by_label("Password", exact=True).fill(password)
        await page.keyboard.press("Enter")
    await rows(page, "open").click()
    await expect(page.locator("#headline")).to_have_text("Hide")
    assert [frame["password"] for frame in asked if frame.get("password", "sesame") != "sesame"] == ["guess"]


async def test_a_table_whose_answer_is_lost_is_opened_once(visit, wire):
    page = await visit(wire.port)
    await page.evaluate(DEAF_TO_SEATS)
    await page.fill("#name", "Ada")
    for _ in range(2):
        await button(page, "Play a friend").click()
        await page.get_by_label("Anyone on this server").check()
        async with page.expect_websocket() as opening:
            await button(page, "Open the table").click()
        await (await opening.value).wait_for_event("framereceived")
    await page.reload()
    await expect(page.locator("#invitation")).to_be_visible()
    lobby = await (await wire.connect()).ask(type="tables")
    assert [table["code"] for table in lobby["open"]] == [await page.inner_text("#table-code")]
    await page.go_back()
    await expect(rows(page, "games")).to_contain_text("Waiting for someone to join")
    await page.get_by_role("button", name="your own").click()
    await expect(page.locator("#invitation")).to_be_visible()


async def test_your_games_are_in_order_and_tell_their_news_without_disturbing_a_table(visit, wire):
    practice = await wire.enter(type="create", name="Ada", strength=2)
    theirs, _ = await wire.table("hall hall", "A end_turn")
    owed, listener = await wire.table("hall hall", "A end_turn; B listen")
    await listener.ask(type="chat", text="Where are you?")
    quiet, _ = await wire.table("hall hall", "A resign")
    asked, asker = await wire.table("hall hall", "A resign")
    await asker.ask(type="rematch", wait=True)
    async with Relay(wire.port) as relay:
        page = await visit(relay.port)
        over = {"endedAt": await page.evaluate("() => Date.now()")}
        finished = (seat_of(client, **over) for client in (quiet, asked))
        await hold(page, seat_of(practice, strength=2), seat_of(theirs), seat_of(owed), *finished)
        await expect(rows(page, "games")).to_have_text(
            [
                re.compile(f"Against Bo Your move · new chat · turn 2 · Table {owed.code} · .*:"),
                re.compile(f"Against Bo Wants a rematch · Table {asked.code}"),
                re.compile(f"Against Bo Bo's move · turn 2 · Table {theirs.code}"),
                "The computer, level 2 Your move",
            ]
        )
        assert await listener.is_quiet()
        await page.route("**/server.json", lambda route: route.abort())
        relay.cut()
        await expect(rows(page, "games").last).to_contain_text("The server cannot be asked")
        await page.unroute("**/server.json")
        await page.get_by_role("button", name="Your move · new chat").click()
        await expect(page.locator("#headline")).to_have_text("You must answer")


async def test_a_game_that_ended_unseen_is_recorded_and_its_rematch_found(visit, wire):
    ada, bo = await wire.table("hall hall", DUEL)
    await ada.ask(type="rematch", wait=True)
    await ada.websocket.close()
    await bo.send(type="rematch")
    await bo.next("seated")
    page = await visit(wire.port)
    await hold(page, seat_of(ada), name="Ada")
    await expect(rows(page, "games")).to_have_text(["Against Bo The rematch has begun · Your move"])
    await button(page, "Your record").click()
    await expect(rows(page, "results")).to_have_text([re.compile(r"Against Bo Won · .*20\d\d · 3 turns")])
    await button(page, "Back").click()
    await rows(page, "games").click()
    await expect(page.locator("#headline")).to_have_text("Hide")
    assert page.url.endswith(bo.code)


async def test_a_seat_that_the_server_lacks_is_asked_about_once_and_can_be_cleared(visit, wire):
    ada, _ = await wire.table()
    page = await visit(wire.port)
    asked = frames_sent_by(page)
    await hold(page, {"code": "AAAAA", "token": "ab" * 24, "opponent": "Zed"}, seat_of(ada))
    await expect(rows(page, "games").last).to_contain_text("Not on its server now")
    await expect(rows(page, "games").first).to_contain_text("Your move")
    await rows(page, "games").first.click()
    await press(page, "Menu", "Leave")
    await eventually(
        lambda: [frame["type"] for frame in asked if frame.get("code") == ada.code].count("peek") == 2
    )
    assert [frame.get("code") for frame in asked].count("AAAAA") == 1
    await rows(page, "games").last.click()
    await expect(rows(page, "games")).to_contain_text(["Against Bo"])
    await expect(rows(page, "games")).to_have_count(1)


async def test_a_private_link_leaves_the_address_bar_and_asks_before_it_takes_the_seat(visit, wire):
    ada, bo = await wire.table("hall hall")
    link = f"#{ada.code}.{ada.seated['token']}"
    page = await visit(wire.port, f"/{link}")
    await expect(page.get_by_role("dialog")).to_contain_text(f"the game against Bo, at table {ada.code}")
    home = page.url
    await button(page, "Cancel").click()
    assert await ada.is_quiet()

    await page.goto(home + link[:-5])
    await expect(page.locator("#home-notice")).to_contain_text("does not know that seat")
    await page.fill("#name", "Ada")
    await page.fill("#code", f"({home}{link}).")
    await button(page, "Join").click()
    await button(page, "Confirm").click()
    await expect(page.locator("#headline")).to_have_text("Your move")
    await page.goto(f"{home}#{bo.code}.{bo.seated['token']}")
    await button(page, "Confirm").click()
    await expect(page.locator("#headline")).to_have_text("Ada's move")
    await page.go_back()
    await expect(rows(page, "games")).to_have_text(
        ["Against Bo Your move · turn 1", "Against Ada Ada's move · turn 1"]
    )
    history = await (await page.context.new_cdp_session(page)).send("Page.getNavigationHistory")
    assert {entry["url"] for entry in history["entries"]} == {"about:blank", home, f"{home}#{ada.code}"}


async def test_the_record_tallies_each_opponent_and_replays_with_no_server(visit, wire):
    ada, _ = await wire.table("hall hall", DUEL)
    frame = await ada.ask(type="record")
    page = await visit(wire.port)
    games = [
        *({"name": "Cy", "winner": 1} for _ in range(25)),
        {"name": "Computer", "strength": 3},
        {"name": "Computer", "strength": 3, "hinted": True, "winner": 1},
        *(
            {"name": name, "winner": winner}
            for name, winner in [("bo", 0), ("B O", 1), ("Bo\u3164", 0), ("Bo", 0)]
        ),
        {"name": "Bo", "winner": None, "ending": "abandoned"},
        {"name": "Bo", "winner": None, "ending": "called_off"},
        {"name": "Bo", "seat": None},
        {"name": "Tutor", "lesson": 1},
    ]
    await in_module(page, "storage/finished_games.js", KEEP, [frame, games])
    await button(page, "Your record").click()
    await expect(page.locator("#tallies li")).to_have_text(
        [
            "Bo won the last 2 3 won, 1 lost",
            "Cy lost the last 25 0 won, 25 lost",
            "The computer, level 3 won the last one 1 won, 0 lost",
            "The computer, level 3 with hints · lost the last one 0 won, 1 lost",
        ]
    )
    await button(page, "Show more").click()
    await expect(rows(page, "results")).to_have_count(32)
    await page.context.set_offline(True)
    await rows(page, "results").nth(1).click()
    await page.locator("#step").fill("2")
    await expect(page.locator("#step-story")).to_have_text("Ada sets a trap in the Hall.")
    await button(page, "Done").click()
    await expect(rows(page, "results").nth(1)).to_be_focused()

    await page.context.set_offline(False)
    await page.go_back()
    await button(page, "فارسی").click()
    await button(page, "کارنامه‌ی شما").click()
    await expect(rows(page, "results").first).to_contain_text("بدون برنده، ۲۵ دی ۱۴۰۵، ۳ نوبت")


async def test_a_browser_that_refuses_its_database_says_so(visit, wire):
    page = await visit(wire.port, before="indexedDB.open = () => { throw new Error('refused') }")
    await button(page, "Your record").click()
    await expect(page.locator("#record-note")).to_contain_text("refuses storage")
