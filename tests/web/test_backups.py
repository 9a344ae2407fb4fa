"""An older backup is restored, or another server takes the address, while a browser holds seats there."""

import pytest
from playwright.async_api import expect

from revolver_web.site import site
from tests.support.browser import (
    DEAF_TO_SEATS,
    DUEL,
    OPENING,
    button,
    duel,
    frames_sent_by,
    press,
    rows,
    saved_seats,
    say,
    seated,
)
from tests.support.relay import Relay
from tests.support.wire import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

WENT_BACK = "The server has gone back to an earlier copy of this game."


async def results_of(page):
    await press(page, "Your record")
    await expect(page.locator("#record")).to_be_visible()
    results = await rows(page, "results").all_text_contents()
    await press(page, "Back")
    return [result.split(" · ")[0] for result in results]


@pytest.mark.parametrize("script", ["", DUEL], ids=["unfinished", "finished"])
async def test_a_backup_from_before_a_game_takes_no_seat_for_good(visit, address, script):
    empty = await address.back_up()
    ada, bo = await seated(visit, address.wire, OPENING + script, port=address.port)
    await expect(ada.locator("#headline")).to_have_text("Game over" if script else "Your move")
    await ada.goto("about:blank")
    address.give_to(empty)
    await ada.goto(f"http://den.local:{address.port}/#{bo.code}")
    await expect(ada.locator("#home-notice")).to_contain_text("Your seat is kept")
    await ada.goto(f"http://den.local:{address.port}/")
    if script:
        await bo.ask(type="rematch", wait=True)
    else:
        await ada.get_by_role("button", name="Not on its server now").click()
    await expect(rows(ada, "games")).to_have_count(0)

    address.give_to(address.wire)
    await ada.reload()
    await rows(ada, "games").click()
    await expect(ada.locator(".player.yours .name")).to_have_text("Ada")


async def test_a_missing_game_comes_back_to_an_open_list(visit, address):
    empty = await address.back_up()
    ada, _ = await seated(visit, address.wire, port=address.port)
    await press(ada, "Menu", "Leave")
    address.give_to(empty)
    await expect(rows(ada, "games")).to_contain_text(["Not on its server now"])
    address.give_to(address.wire)
    await expect(rows(ada, "games")).to_contain_text(["Your move"])


async def test_a_backup_from_before_a_rematch_leads_back_to_the_first_game(visit, address):
    ada, bo = await seated(visit, address.wire, port=address.port)
    first, backup = bo.code, await address.back_up()
    await duel((ada, bo), "B resign")
    await bo.ask(type="rematch", wait=True)
    await press(ada, "Rematch")
    await expect(ada.locator("#headline")).to_have_text("Hide")
    address.give_to(backup)
    await ada.get_by_role("button", name="the server went back").click()
    await expect(ada.locator("#prompt")).to_contain_text(WENT_BACK)
    assert ada.url.endswith(first)


async def test_the_log_drops_what_is_undone_even_if_as_much_has_happened_since(visit, address):
    ada, bo = await seated(visit, address.wire, OPENING + "A end_turn", port=address.port)
    backup = await address.back_up()
    await say(bo, "undone")
    await bo.act("set_trap")
    await expect(ada.locator("#log")).to_contain_text("Bo says: undone Turn 2Bo sets a trap.")
    await (await backup.enter(**bo.resume)).act("move", "library")
    address.give_to(backup)
    await expect(ada.locator("#prompt")).to_contain_text(WENT_BACK)
    log = await ada.text_content("#log")
    assert ("Bo moves." in log, "trap" in log, "undone" in log) == (True, False, False)


@pytest.mark.parametrize("earlier", [[], ["kept"]])
async def test_chat_that_is_undone_leaves_the_log_and_the_next_line_is_shown(visit, address, earlier):
    ada, bo = await seated(visit, address.wire, port=address.port)
    for line in earlier:
        await say(bo, line)
    backup = await address.back_up()
    await say(bo, "undone")
    await expect(ada.locator("#log")).to_contain_text("undone")
    address.give_to(backup)
    await expect(ada.locator("#log")).to_contain_text(WENT_BACK)
    await say(await backup.enter(**bo.resume), "next")
    await expect(ada.locator("#log .chat")).to_have_text([f"Bo says: {line}" for line in (*earlier, "next")])


async def test_a_reconnection_to_a_finished_game_is_no_going_back(visit, address):
    ada, bo = await seated(visit, address.wire, OPENING + DUEL, port=address.port)
    await say(bo, "well played")
    await expect(ada.locator("#tally")).to_have_text("All time: 1 won, 0 lost")
    sent = frames_sent_by(ada)
    address.give_to(address.wire)
    await eventually(lambda: {"type": "ping"} in sent)
    await say(bo, "again?")
    await expect(ada.locator("#log .chat")).to_have_count(2)
    assert WENT_BACK not in await ada.text_content("#log")


async def test_a_finished_game_that_goes_on_again_is_counted_once_as_it_ends_anew(visit, address):
    ada, bo = await seated(visit, address.wire, port=address.port)
    backup = await address.back_up()
    await duel((ada, bo), "B resign")
    await expect(ada.locator("#tally")).to_have_text("All time: 1 won, 0 lost")
    address.give_to(backup)
    await expect(ada.locator("#prompt")).to_contain_text(WENT_BACK)
    await press(ada, "Menu", "Resign", "Confirm")
    await expect(ada.locator("#tally")).to_have_text("All time: 0 won, 1 lost")


async def test_the_first_screen_and_the_record_follow_a_backup_and_its_undoing(visit, address):
    ada, bo = await seated(visit, address.wire, port=address.port)
    backup = await address.back_up()
    await duel((ada, bo), "B resign")
    await expect(ada.locator("#tally")).to_have_text("All time: 1 won, 0 lost")
    await press(ada, "Leave")
    address.give_to(backup)
    await ada.reload()
    await expect(rows(ada, "games")).to_have_text(["Against Bo Your move · the server went back · turn 1"])
    assert await results_of(ada) == []
    address.give_to(address.wire)
    await expect(rows(ada, "games")).to_contain_text(["Over: see how it ended"])
    await press(ada, "Your record")
    await expect(rows(ada, "results")).to_contain_text(["Against Bo Won"])


@pytest.mark.parametrize("place", ["watching", "lobby"])
async def test_a_password_goes_again_only_to_the_server_that_asked_for_it(visit, serve, place):
    own, other = [await serve(site=site, password=password) for password in ("sesame", "another")]
    await own.table(lobby=True, password="sesame")
    async with Relay(own.port) as relay:
        page = await visit(relay.port)
        await press(page, "Give the password to see the tables")
        await page.get_by_label("Password", exact=True).fill("sesame")
        await page.keyboard.press("Enter")
        await expect(rows(page, "playing")).to_have_count(1)
        if place == "watching":
            await rows(page, "playing").click()
            await expect(page.locator("#table")).to_be_visible()
        relay.target_port = other.port
        relay.cut()
        sent = frames_sent_by(page)
        await expect(button(page, "Give the password to see the tables")).to_be_visible()
        await press(page, "Learn by playing")
        await expect(page.locator("#password[open]")).to_contain_text("Ask your host")
        assert sent
        assert "sesame" not in str(sent)


async def test_a_join_whose_answer_was_lost_keeps_its_token_when_the_next_try_is_refused(visit, address):
    empty = await address.back_up()
    ada = await address.wire.enter(type="create", name="Ada")
    bo = await visit(address.port, f"/#{ada.code}")
    await bo.fill("#name", "Bo")
    await bo.evaluate(DEAF_TO_SEATS)
    await press(bo, "Join")
    await ada.next("update")
    address.give_to(empty)
    await expect(bo.locator("#home-notice")).to_contain_text("Your seat is kept")
    assert len(await saved_seats(bo)) == 1
    address.give_to(address.wire)
    await bo.reload()
    await expect(bo.locator("#headline")).to_have_text("Hide")
