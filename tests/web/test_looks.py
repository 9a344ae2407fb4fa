"""Every screen fits, can be reached by keyboard, and passes axe-core."""

import pytest
from playwright.async_api import expect

from tests.support.browser import OPENING, duel, open_table, seated
from tests.support.looks import AXE, FINDINGS, MISFITS
from tools.browser import LAPTOP, PHONE, action_button

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run `npm install`")
@pytest.mark.parametrize(("locale", "device"), [("fa", PHONE), ("en", LAPTOP)], ids=["fa phone", "en laptop"])
async def test_no_screen_has_a_serious_finding(visit, wire, locale, device):
    ada = await visit(wire.port, locale=locale, device=device)
    await ada.evaluate(AXE.read_text("utf-8") + "; null")

    async def check(shown, opener=None):
        if opener:
            await ada.locator(opener).first.click()
        await expect(ada.locator(shown)).to_be_visible()
        assert await ada.evaluate(FINDINGS) == [], shown
        if shown.endswith("[open]"):
            await ada.keyboard.press("Escape")

    await ada.fill("#name", "Ada")
    await wire.enter(type="create", name="Cy", lobby=True)
    await check("#open li")
    await check("#terms[open]", "#play-friend")
    await check("#levels[open]", "[data-opens=levels]")
    await check("#rules[open]", "#home [data-opens=rules]")
    code = await open_table(ada, clock=180)
    await check("#qr[data-link]")
    bo = await wire.enter(type="join", code=code, name="Bo")
    await duel((ada, bo), OPENING + "A set_trap, detonate hall, end_turn; B listen")
    await check("[data-call=owed]")
    await duel((ada, bo), "A answer bedroom; B end_turn")
    await check("#confirm", ".action[value=listen]")
    await check("#cards[open]", "#own-card")
    await check("#menu[open]", "[data-opens=menu]")
    if device is PHONE:
        await check("#log", "#open-journal")
        await ada.click("#open-journal")
    await duel((ada, bo), "A shoot hall")
    await check("#open-replay:enabled")
    await check("#graph", "#open-replay")
    await bo.send(type="rematch", wait=True)
    await ada.click("#close-replay")
    await ada.go_back()
    await check("#games li")
    await check("#results li", "#open-record")


@pytest.mark.parametrize("locale", ["en", "fa"])
async def test_the_house_and_the_actions_are_on_one_screen_and_large_enough(visit, wire, locale):
    ada, _ = await seated(visit, wire, "A start foyer; B start hall", clock=180, locale=locale)
    await action_button(ada, "effect").click()
    for width, height in [(360, 640), (360, 560), (640, 360), (390, 844), (768, 1024), (1280, 720)]:
        await ada.set_viewport_size({"width": width, "height": height})
        assert await ada.evaluate(MISFITS, "#table :is(button, input)") == [], (width, height)
    await ada.set_viewport_size({"width": 360, "height": 300})  # above a keyboard
    await ada.click("#open-journal")
    assert await ada.evaluate(MISFITS, "#table :is(button, input)") == []


async def test_a_game_by_keyboard_alone_is_announced_and_never_loses_the_focus(visit, wire):
    ada, bo = await seated(visit, wire, "", device=LAPTOP)
    await expect(ada.locator("#headline")).to_be_focused()
    await bo.act("start", "hall")
    for keys, announced in [
        ("Tab Tab Enter Enter", "You hide in the Hall."),
        ("t Enter", "You set a trap in the Hall."),
        ("s Escape d Enter", "Bo is hit!"),
    ]:
        for key in keys.split():
            await ada.keyboard.press(key)
        await expect(ada.get_by_role("log")).to_contain_text(announced)
        await expect(ada.locator(".room[value=hall]")).to_be_focused()


async def test_nothing_moves_for_a_player_who_asks_for_that(visit, wire):
    page = await visit(wire.port)
    await page.click("#learn")
    await expect(page.locator(".room[data-suggested]")).to_be_visible()
    assert await page.evaluate("() => document.getAnimations().length") == 0
    await page.emulate_media(reduced_motion="no-preference")
    assert await page.evaluate("() => document.getAnimations().length") > 0
