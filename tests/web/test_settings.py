"""People's own settings: a keyboard's layout, large text, and colours of their choosing."""

import pytest
from playwright.async_api import expect

from tests.support.browser import DUEL, OPENING, duel, open_table, say, seated
from tools.browser import LAPTOP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT_AT_200 = (
    "addEventListener('DOMContentLoaded', () => { document.documentElement.style.fontSize = '200%' })"
)
# Controls that are off the side of the screen, too narrow for their words, or on top of another.
UNUSABLE = """() => {
    const within = document.querySelector("dialog[open]") ?? document.querySelector("main:not([hidden])");
    const controls = [...within.querySelectorAll("button:not(.room), input, .segments span")]
        .filter((control) => control.offsetWidth > 0 && !control.matches("[type=radio], dialog > header *"));
    const boxes = controls.map((control) => control.getBoundingClientRect());
    const overlap = (one, other) => one !== other
        && Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1
        && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
    return controls.filter((control, place) => {
        const box = boxes[place];
        const isCut = control.matches("input") ? control.type === "text" && box.width < 150
            : control.scrollWidth > control.clientWidth + 1;
        const isOutside = box.left < 0 || box.right > screen.width + 0.5;
        return isCut || isOutside || boxes.some((other) => overlap(box, other));
    }).map((control) => control.outerHTML.slice(0, 90));
}"""
CHOSEN = """() => [".action[aria-pressed=true]", ".room[data-chosen]"]
    .map((selector) => document.querySelector(selector)?.value).join(" ").trim()"""


async def test_a_key_goes_by_its_letter_and_by_its_place_only_with_no_latin_letter(visit, wire):
    ada, _ = await seated(visit, wire, OPENING + "A set_trap", device=LAPTOP)
    await expect(ada.locator("#log")).to_contain_text("You set a trap")
    keyboard = await ada.context.new_cdp_session(ada)
    for layout, key, code, chosen in [
        ("Colemak", "s", "KeyD", ""),  # a shot, for which the energy is lacking
        ("Colemak", "d", "KeyG", "detonate"),
        ("Dvorak", "e", "KeyD", ""),  # the Hall has no effect
        ("Dvorak", "n", "KeyL", "end_turn"),
        ("Dvorak", "'", "KeyQ", ""),
        ("AZERTY", "m", "Semicolon", "move"),
        ("AZERTY", ",", "KeyM", ""),
        ("AZERTY", '"', "Digit3", "move library"),
        ("Caps Lock", "L", "KeyL", "listen"),
        ("Persian", "ی", "KeyD", "detonate"),
        ("Persian", "۱", "Digit1", "move bedroom"),
        ("Russian", "ь", "KeyM", "move"),
    ]:
        await ada.keyboard.press("Escape")
        await keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        assert await ada.evaluate(CHOSEN) == chosen, (layout, key)


@pytest.mark.parametrize(("locale", "device"), [("en", PHONE), ("fa", PHONE), ("en", LAPTOP)])
async def test_every_control_can_be_used_with_text_at_twice_its_size(visit, wire, locale, device):
    screen = {**device, "screen": device["viewport"]}
    ada = await visit(wire.port, locale=locale, device=screen, before=TEXT_AT_200)

    async def check(shown):
        await expect(ada.locator(shown).first).to_be_visible()
        assert await ada.evaluate(UNUSABLE) == [], shown

    await check("#home")
    await ada.fill("#name", "Ada")
    await ada.click("#play-friend")
    await check("#terms")
    await ada.keyboard.press("Escape")
    bo_joins = {"type": "join", "code": await open_table(ada, clock=180), "name": "Bo"}
    await check("#invitation")
    bo = await wire.enter(**bo_joins)
    await duel((ada, bo), OPENING)
    await ada.click(".action[value=listen]")
    await check("#confirm")
    await ada.click("[data-opens=menu]")
    await check("#menu")
    await ada.keyboard.press("Escape")
    await say(bo, "hello")
    if device is PHONE:
        await ada.click("#open-journal")
        await check("#chat")
        await expect(ada.locator("#log .chat")).to_be_in_viewport()
        await ada.click("#open-journal")
    await duel((ada, bo), DUEL)
    await check("#ending")


async def test_a_qr_code_and_the_game_outlast_colours_that_are_forced_on_the_page(visit, wire):
    ada = await visit(wire.port, forced_colors="active", color_scheme="dark")
    await expect(ada.locator("meta[name=darkreader-lock]")).to_be_attached()
    bo_joins = {"type": "join", "code": await open_table(ada), "name": "Bo"}
    await expect(ada.locator("#qr rect")).to_have_css("fill", "rgb(251, 246, 233)")
    await expect(ada.locator("#qr path")).to_have_css("fill", "rgb(0, 0, 0)")
    await duel((ada, await wire.enter(**bo_joins)), OPENING + "A set_trap")
    await expect(ada.locator("#energy [data-empty]")).to_have_count(1)
    await expect(ada.locator("#energy i").first).to_have_css("background-color", "rgb(255, 255, 255)")
    await expect(ada.locator("#energy i").last).not_to_have_css("background-color", "rgb(255, 255, 255)")
    await expect(ada.locator(".room[data-yours=here]")).not_to_have_css("background-image", "none")


async def test_a_phones_dark_theme_for_sites_leaves_the_qr_code_alone(visit, wire):
    ada = await visit(wire.port)
    await open_table(ada)
    box = await ada.locator("#qr[data-link]").bounding_box()
    middle = {"x": box["x"] + 20, "y": box["y"] + 20, "width": 100, "height": 100}
    plain = hash(await ada.screenshot(clip=middle))  # pytest would diff the bytes
    devtools = await ada.context.new_cdp_session(ada)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert hash(await ada.screenshot(clip=middle)) == plain
