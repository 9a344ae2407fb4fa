"""The wall runs a whole evening untouched."""

import asyncio
from datetime import datetime, timedelta

import pytest
from playwright.async_api import expect

from revolver_shared.qr import qr_code
from revolver_web.site import site
from tests.support.browser import DUEL, button, frames_sent_by, open_table
from tests.support.looks import AXE, FINDINGS
from tests.support.relay import Relay
from tests.support.wire import PATIENCE, play, sit
from tools.browser import LAPTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")

WATCHERS_REQUESTS = {"tables", "standings", "watch", "record", "leave", "ping"}
OVERFLOWS = """() => [...document.querySelectorAll("#wall :is(.qr, .league, house-map, #wall-games li)")]
    .map((part) => [part.className || part.tagName, part.getBoundingClientRect()])
    .filter(([, box]) => box.left < 0 || box.right > innerWidth || box.bottom > innerHeight)"""


def upgraded():
    return {**site(), "/": site()["/"]._replace(etag='"newer"')}


async def hurry_until_featured(wall, name):
    async with asyncio.timeout(3 * PATIENCE):
        while not await wall.locator("#players .name", has_text=name).is_visible():
            await wall.clock.run_for(2000)
            await asyncio.sleep(0.05)


async def test_an_evening_from_an_empty_wall_to_the_next_morning(visit, address):
    wire = address.wire
    ada, bo, cy, di = [await wire.player(name) for name in ("Ada", "Bo", "Cy", "دارا")]
    await sit(cy, di, "hall hall")  # by a private link
    wall = await visit(address.port, device=LAPTOP)
    await open_table(wall, "Owner")  # so this browser has a player, and a seat
    await wall.clock.install()
    await wall.evaluate("location.hash = 'wall'")
    await expect(wall.locator("#wall-league")).to_have_text("Nobody is in the standings yet.")
    sent = frames_sent_by(wall)
    await wall.reload()
    await expect(wall.locator("#wall-league")).not_to_be_empty()
    await wall.evaluate("dispatchEvent(new Event('online'))")
    link = f"http://den.local:{address.port}/#standings"
    squares = (
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(qr_code(link)) for x, dark in enumerate(row) if dark
    )
    await expect(wall.locator("#wall .qr path")).to_have_attribute("d", "".join(squares))
    await expect(wall.locator("#wall-games li")).to_have_count(0)

    # The first game is shown large, with no secret, and stays there while a second begins.
    await sit(ada, bo, "hall hall", "A set_trap", lobby=True)
    await expect(wall.locator("#players .name")).to_have_text(["Ada", "Bo"])
    await expect(wall.locator("#latest")).to_contain_text("Ada sets a trap")
    await expect(
        wall.locator(".room:is([data-yours=here], [data-theirs=here], [data-yours-trap=here])")
    ).to_have_count(0)
    assert [frame["type"] for frame in sent].count("tables") == 1  # the player's own connection stays shut
    await sit(cy, di, "hall hall", "A set_trap, detonate hall", lobby=True)
    listed = wall.locator("#wall-games li", has_text="Cy")
    await expect(listed.get_by_role("img", name="Hearts: 1")).to_be_visible()
    await expect(listed).to_contain_text("Turn 1")

    # Its result falls, and a rematch does not cut its reveal short.
    await play((ada, bo), DUEL.replace("set_trap, ", ""))
    await expect(wall.locator("#wall-news")).to_have_text("Ada beat Bo")
    await ada.expect("rematch", type="rematch")
    await bo.expect("seated", type="rematch")
    await expect(wall.locator("#wall-games li")).to_have_count(2)
    await expect(wall.locator("#table")).not_to_have_attribute("data-mode", "watching")
    await expect(wall.locator("#wall-league tbody tr").first).to_have_text("1Ada1–01–0")
    if AXE.exists():
        await wall.evaluate(AXE.read_text("utf-8") + "; null")
        assert await wall.evaluate(FINDINGS) == []
    await wall.clock.run_for(2000)
    await play((cy, di), "A end_turn")
    await expect(listed).to_contain_text("Turn 2")
    await hurry_until_featured(wall, "Cy")
    await expect(wall.locator("#wall-news")).to_be_empty()

    # The server comes back as a new release.
    await wall.evaluate("window.isOld = true")
    newer = await address.back_up(upgraded)
    address.give_to(newer)
    await wall.wait_for_function("() => !window.isOld")
    await expect(wall.locator("#wall-results li span")).to_have_text(["Ada beat Bo"])
    await expect(wall.locator("#wall-news")).to_be_empty()

    for number in range(26):
        guest = await newer.player(f"{number} " + "Wمهمان" * 4)
        await guest.expect("standings", type="enter_standings")
    await expect(wall.locator("#wall-league tbody tr")).to_have_count(30)
    assert await wall.evaluate(OVERFLOWS) == []

    await wall.clock.set_system_time(datetime.now() + timedelta(days=1))
    await expect(wall.locator("#wall-league")).to_have_text("Nobody is in the standings yet.")
    assert wall.url.endswith("/#wall")
    assert {frame["type"] for frame in sent} <= WATCHERS_REQUESTS


async def test_the_password_is_asked_once_and_never_shown_and_a_dull_game_gives_way(visit, serve):
    wire = await serve(site=site, coin=0, password="swordfish")
    terms = {"lobby": True, "password": "swordfish"}
    await wire.table("hall hall", **terms)
    async with Relay(wire.port) as relay:
        wall = await visit(relay.port, device=LAPTOP)
        await wall.clock.install()
        await wall.evaluate("location.hash = 'wall'")
        field = wall.locator("#wall input[type=password]")
        await field.fill("sardine")
        await field.press("Enter")
        await expect(wall.locator("#wall-lock")).to_contain_text("That is not the password")
        await field.fill("swordfish")
        await button(wall, "Confirm").click()
        await expect(wall.locator("#players .name")).to_have_text(["Ada", "Bo"])
        link = f"http://den.local:{relay.port}/#standings"
        await expect(wall.locator("#wall .qr")).to_have_attribute("data-link", link)
        await expect(field).to_have_value("")
        kept = await wall.evaluate("JSON.stringify([localStorage, sessionStorage, history.state, location])")
        assert "swordfish" not in kept + await wall.content()

        # The server comes back as a new release, and a reload would have to ask again.
        about = await wall.evaluate("async () => (await fetch('server.json')).json()")
        await wall.route("**/server.json", lambda route: route.fulfill(json={**about, "release": "newer"}))
        async with wall.expect_websocket() as opened:
            relay.cut()
        await (await opened.value).wait_for_event("framereceived")
        await wall.clock.run_for(6000)
        await sit(await wire.connect(), await wire.connect(), "hall hall", names=("Cy", "Di"), **terms)
        await expect(wall.locator("#wall-games li")).to_have_count(2)
        await hurry_until_featured(wall, "Cy")
