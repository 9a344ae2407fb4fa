"""Chat: what is typed arrives whole, at its own table, and is never a move."""

import re

import pytest
from playwright.async_api import expect

from revolver_shared.text import LONGEST_CHAT
from tests.support.browser import hold, press, rows, say, seat_of, seated
from tools.browser import LAPTOP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

OWES_A_RETREAT = "A start library; B start kitchen; A shoot hall"
IS_IN_SIGHT = """(line) => {
    const [{ top, bottom }, log] = [line, line.closest("#log")].map((each) => each.getBoundingClientRect());
    return top >= Math.max(0, log.top) && bottom <= Math.min(innerHeight, log.bottom) + 1;
}"""


async def type_keys(page, keys):
    for key in keys.split():
        await page.keyboard.press(key)


@pytest.mark.parametrize("width", [1280, 700], ids=["beside the house", "in its place"])
async def test_esc_returns_to_the_game_and_a_move_typed_in_the_field_is_not_sent(visit, wire, width):
    ada, bo = await seated(
        visit, wire, OWES_A_RETREAT, viewport={"width": width, "height": 720}, device=LAPTOP
    )
    if width < 1000:
        await press(ada, "Log and chat")
    await say(ada, "missed!")
    assert (await bo.next("chat"))["text"] == "missed!"
    await type_keys(ada, "8 Enter Enter")
    await expect(ada.locator("#chat-note")).to_contain_text("That looks like a move")
    await type_keys(ada, "Backspace Escape 8 Enter")
    assert [event["kind"] for event in (await bo.next())["events"]] == ["retreat"]
    await expect(ada.locator("#own-card b")).to_have_text("Basement")


async def test_the_send_button_says_even_a_digit(visit, wire):
    ada, bo = await seated(visit, wire, device=LAPTOP)
    await ada.get_by_label("Message").fill("2")
    await press(ada, "Send")
    assert (await bo.next("chat"))["text"] == "2"


async def test_a_press_that_leaves_the_focus_in_the_field_does_not_lead_back_there(visit, wire):
    ada, _ = await seated(visit, wire, device=LAPTOP)
    await expect(ada.locator("#headline")).to_have_text("Your move")
    await ada.get_by_label("Message").focus()
    await ada.locator(".action[value=set_trap]").dispatch_event("click")  # as Safari's does
    await type_keys(ada, "Enter")
    await expect(ada.locator("#log")).to_contain_text("You set a trap")
    await expect(ada.locator("#headline")).to_be_focused()


async def test_a_draft_stays_with_its_table(visit, wire):
    (first, _), (second, _) = [await wire.table("hall hall", script) for script in ("", "A end_turn")]
    page = await visit(wire.port, device=LAPTOP)
    await hold(page, seat_of(first), seat_of(second))
    for row, found, typed in [
        ("Your move", "", "for one"),
        ("Bo's move", "", ""),
        ("Your move", "for one", ""),
    ]:
        await rows(page, "games").filter(has_text=row).click()
        await expect(page.locator("#headline")).to_have_text(row)
        await expect(page.get_by_label("Message")).to_have_value(found)
        await page.get_by_label("Message").press_sequentially(typed)
        await press(page, "Menu", "Leave")


async def test_a_line_of_the_greatest_length_arrives_whole_and_a_longer_one_waits_uncut(visit, wire):
    ada, bo = await seated(visit, wire, "", device=LAPTOP)
    field = ada.get_by_label("Message")
    await field.focus()
    await ada.keyboard.insert_text("🔫" * (LONGEST_CHAT + 1))
    await type_keys(ada, "Enter")
    await expect(ada.locator("#chat-note")).to_have_text(f"A message has at most {LONGEST_CHAT} characters.")
    await type_keys(ada, "Backspace Enter")
    assert (await bo.next("chat"))["text"] == "🔫" * LONGEST_CHAT


@pytest.mark.parametrize(("line", "device"), [("#log li:has(.chat)", LAPTOP), ("#latest .chat", PHONE)])
async def test_a_tower_of_accents_stays_in_its_row(visit, wire, line, device):
    ada, bo = await seated(visit, wire, device=device)
    await expect(ada.locator("#headline")).to_have_text("Your move")
    text = "a" + "\u0301\u0316" * 135
    await say(bo, text)
    await expect(ada.locator("#log .chat")).to_have_text(f"Bo says: \u2068{text}\u2069")
    row = ada.locator(line)
    await expect(row).to_be_visible()
    await expect(row).to_contain_text(text)
    await expect(row).to_have_css("overflow", re.compile("^(hidden|clip)$"))
    await expect(row).not_to_have_css("display", re.compile("^(inline|contents)$"))  # these clip nothing
    assert (await row.bounding_box())["height"] < 100


@pytest.mark.parametrize("lines", [1, 15])
async def test_the_newest_line_stays_in_sight_as_a_keyboard_opens(visit, wire, lines):
    ada, bo = await seated(visit, wire, "")
    await press(ada, "Log and chat")
    for number in range(lines):
        await say(bo, f"line {number}")
    newest = ada.locator("#log .chat", has_text=f"line {lines - 1}")
    await ada.wait_for_function(IS_IN_SIGHT, arg=await newest.element_handle())
    box, field = await newest.bounding_box(), await ada.get_by_label("Message").bounding_box()
    assert field["y"] - box["y"] < 100  # an iPhone does not resize the page, but shows what is near the field
    await ada.set_viewport_size({"width": 360, "height": 300})
    await ada.wait_for_function(IS_IN_SIGHT, arg=await newest.element_handle())


async def test_lines_that_come_faster_than_the_log_scrolls_do_not_stop_it_following(visit, wire):
    ada, bo = await seated(visit, wire, "")
    await press(ada, "Log and chat")
    await ada.locator("#log").evaluate("""(log) => {
        for (let n = 0; n < 40; n++) log.appendChild(document.createElement("li")).append("more");
        log.dispatchEvent(new Event("scroll"));  // as the page's own last scroll would, a frame late
    }""")
    await say(bo, "the newest")
    newest = ada.locator("#log .chat", has_text="the newest")
    await ada.wait_for_function(IS_IN_SIGHT, arg=await newest.element_handle())
