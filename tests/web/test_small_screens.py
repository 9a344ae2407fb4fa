"""What a phone's screen, or its old browser, could hide or cut short."""

import pytest
from playwright.async_api import expect

from tests.support.browser import DUEL, OPENING, button, duel, open_table, press, say, seated
from tools.browser import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTCH = 47
UNDER_THE_NOTCH = f"""() => [...document.querySelectorAll("button, input")].filter((control) => {{
    const {{ left, right, width }} = control.getBoundingClientRect();
    return width > 0 && (left < {NOTCH} || right > innerWidth - {NOTCH});
}}).map((control) => control.outerHTML.slice(0, 90))"""

# The sentences under the house that can be seen, and whether each lies wholly within the box.
LATEST = """async () => {
    await new Promise(requestAnimationFrame);
    const box = latest.getBoundingClientRect();
    const seen = [...latest.children].filter((each) => getComputedStyle(each).visibility === "visible");
    return seen.map((each) => [each.textContent.trim(), each.getBoundingClientRect().top > box.top - 2]);
}"""

LACKS = {
    "dvh": "const { supports } = CSS; CSS.supports = (...rule) => !/dvh/.test(rule) && supports(...rule);",
    "dialog": "delete window.HTMLDialogElement;",
}


@pytest.mark.parametrize("lack", LACKS)
async def test_a_browser_that_is_too_old_says_so_and_leaves_the_link_for_another(visit, wire, lack):
    page = await visit(wire.port, "/#K7QMX.0123456789abcdef", before=LACKS[lack])
    await expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    await expect(page.get_by_role("alert")).to_contain_text("قدیمی است")
    await expect(page.get_by_role("button")).to_have_count(0)
    assert page.url.endswith("#K7QMX.0123456789abcdef")
    if lack == "dialog":
        visit.faults.clear()  # the scripts stop at the first dialog


async def test_no_control_is_under_a_notch_sideways(visit, wire):
    ada = await visit(wire.port, device={**PHONE, "viewport": {"width": 812, "height": 375}})
    tools = await ada.context.new_cdp_session(ada)
    await tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": NOTCH, "right": NOTCH}})

    async def check(shown):
        await expect(ada.locator(shown)).to_be_visible()
        assert await ada.evaluate(UNDER_THE_NOTCH) == [], shown

    for screen in ("record", "standings"):
        await check("#home")
        await ada.click(f"#open-{screen}")
        await check(f"#{screen}")
        await press(ada, "Back")
    code = await open_table(ada)
    await check("#invitation")
    await wire.enter(type="join", code=code, name="Bo")
    await press(ada, "Menu", "Cards")
    await check("#cards")


async def test_a_sentence_under_the_house_is_whole_or_absent_and_the_last_is_there(visit, wire):
    ada = await visit(wire.port)
    bo = await wire.enter(type="join", code=await open_table(ada), name="Bartholomew of the Long Gallery")
    await duel((ada, bo), OPENING + "A end_turn; B shoot library")
    await expect(ada.locator("#latest")).to_contain_text("Library")
    for height in (640, 560, 740):
        await ada.set_viewport_size({"width": 360, "height": height})
        seen = await ada.evaluate(LATEST)
        assert all(is_whole for _, is_whole in seen), seen
        assert seen[-1][0] == (await ada.locator("#latest span").last.text_content()).strip()
    await ada.click(".room[value=basement]")  # its card lies over them
    await expect(ada.locator("#prompt")).to_have_attribute("data-touched", "true")
    assert await ada.evaluate(LATEST) == []
    await press(ada, "Cancel")
    await say(bo, "on and on " * 25)
    await expect(ada.locator("#latest")).to_contain_text("on and on")
    assert all(is_whole for _, is_whole in await ada.evaluate(LATEST))


async def test_a_double_tap_on_rematch_begins_one_game_with_no_error(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + DUEL)
    await bo.send(type="rematch", wait=True)
    await expect(ada.locator("#outcome")).to_contain_text("Bo")
    await button(ada, "Rematch").evaluate("(rematch) => { rematch.click(); rematch.click(); }")
    await expect(ada.locator("#headline")).to_have_text("Hide")
    await ada.locator(".room[value=hall]").click()
    await press(ada, "Confirm")
    await expect(ada.locator("#latest")).to_contain_text("You hide")
    await expect(ada.locator("#prompt")).not_to_have_attribute("data-tone", "warning")
