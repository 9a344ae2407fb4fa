"""From an invitation, through a lesson or the rules, to a friend's table."""

import pytest
from playwright.async_api import expect

from revolver_web.site import site
from tests.support.browser import button, frames_sent_by, press
from tests.support.looks import looks_right
from tools.browser import action_button, play, room_button

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Each step of the first lesson, with something that its words must teach.
FIRST_LESSON = [
    ("start dining_room", "Two hits win"),
    ("set_trap", "2 energy"),
    ("move foyer", "a door or stairs"),
    ("end_turn", "The red haze is your notebook"),
    ("answer kitchen", "walls that only touch do not count"),
    ("effect", "Touch any room"),
    ("shoot kitchen", "the haze has become a figure"),
    ("retreat balcony", "you must retreat"),
    ("end_turn", "shadows"),
    ("listen", "The shadows are the notebook"),
    ("detonate dining_room", "Detonate it"),
]


async def follow(page, steps):
    for action, teaching in steps:
        await expect(page.locator("#prompt")).to_contain_text(teaching)
        kind, *room = action.split()
        if kind not in ("start", "answer", "retreat"):
            await expect(action_button(page, kind)).to_have_attribute("data-suggested", "true")
        await play(page, kind, *room)


async def finish_lesson(page, wire):
    """On a bare socket, which does not pause for the tutor's actions."""
    await expect(page.locator("#table")).to_be_visible()
    seat = await page.evaluate("() => history.state.seat")
    pupil = await wire.enter(type="resume", code=seat["code"], token=seat["token"])
    while pupil.view["phase"] != "over":
        actions = [action for action in pupil.view["legal"] if action["kind"] != "resign"]
        await (pupil.act(**actions[0]) if actions else pupil.next("update"))
    await press(page, "Play here")


async def back(page):
    await page.evaluate("() => history.back()")


async def test_an_invitation_outlasts_back_and_a_reload_and_its_lesson_ends_at_the_table(visit, wire):
    ada = await wire.enter(type="create", name="Ada", clock=30, notebook=False)
    page = await visit(wire.port, f"/#{ada.code}")
    invitation = page.locator("#invited")
    await expect(invitation).to_contain_text("Ada invites you to a duel.")
    await expect(invitation).to_contain_text("Each turn has a clock of 30 seconds. There is no notebook")
    await press(page, "Learn by playing")
    await follow(page, FIRST_LESSON[:2])
    await back(page)
    await expect(invitation).to_be_visible()
    await page.reload()
    await expect(invitation).to_contain_text("Ada invites you")
    await expect(page.locator("#lessons")).to_contain_text("goes on from where you left it")
    await press(page, "Learn by playing")
    await follow(page, FIRST_LESSON[2:3])
    await page.reload()
    assert page.url.endswith(f"#{ada.code}")
    await follow(page, FIRST_LESSON[3:])
    assert await ada.is_quiet()
    await press(page, "Join your friend")
    await expect(page.locator("#name")).to_be_focused()
    await page.keyboard.type("Bo\n")
    assert (await ada.next("update"))["view"]["opponent"]["name"] == "Bo"


async def test_either_lesson_is_chosen_and_a_touch_shows_a_room_beside_the_instruction(visit, wire):
    page = await visit(wire.port)
    await expect(button(page, "Learn by playing")).to_have_class("primary")
    await press(page, "The second lesson")
    await expect(page.locator("#prompt")).to_contain_text("Five more rooms have an effect")
    await room_button(page, "hall").click()
    await expect(page.locator("#prompt")).to_contain_text("this game follows the lesson")
    await follow(page, [("start basement", "Five more rooms have an effect")])
    await expect(page.locator("#prompt")).to_contain_text("Set it for the Kitchen")
    await room_button(page, "library").click()
    await expect(page.locator("#prompt")).to_contain_text("Trapdoor")
    await expect(page.locator("#prompt")).to_contain_text("Set it for the Kitchen")
    await back(page)
    await press(page, "Learn by playing")
    await finish_lesson(page, wire)
    await expect(page.locator("#outcome")).to_contain_text("That is the whole game")
    await press(page, "The second lesson")
    await expect(page.locator("#prompt")).to_contain_text("Set it for the Kitchen")
    await back(page)
    await expect(button(page, "Play a friend")).to_have_class("primary")


async def test_a_lesson_that_the_server_has_lost_begins_again(visit, wire):
    page = await visit(wire.port)
    await press(page, "Learn by playing")
    await follow(page, FIRST_LESSON[:1])
    await back(page)
    await expect(page.locator("#home")).to_be_visible()
    await wire.server.registry.remove(list(wire.server.registry.dealers))
    await press(page, "Learn by playing")
    await expect(page.locator("#prompt")).to_contain_text("Start in the Dining Room")


async def test_what_is_wrong_with_an_invitation_is_said_and_no_name_is_asked_for(visit, wire):
    (full, _), (finished, _) = await wire.table(), await wire.table("hall foyer", "A resign")
    cy, di = await wire.player("Cy"), await wire.player("Di")
    await cy.enter(type="create", **{"for": di.id})
    page = await visit(wire.port)
    for code, words, can_watch in [
        (full.code, "That table is full. Its players are Ada and Bo.", True),
        (finished.code, "That game is over.", True),
        (cy.code, "Cy keeps that seat for another player.", True),
        ("AAAAA", "There is no table AAAAA.", False),
    ]:
        await page.evaluate("(code) => { location.hash = code }", code)
        await expect(page.locator("#invited")).to_contain_text(words, use_inner_text=True)
        await expect(page.locator("#name")).to_be_hidden()
        await expect(button(page, "Join")).to_be_hidden()
        await expect(button(page, "Watch")).to_be_visible(visible=can_watch)
    await looks_right(page, "#home button")
    await press(page, "Other games")
    await expect(page.locator("#code")).to_have_value("")


async def test_an_invitation_waits_for_the_password_and_spends_no_guess_on_it(visit, serve):
    wire = await serve(site=site, password="sesame")
    ada = await wire.enter(type="create", name="Ada", password="sesame")
    page = await visit(wire.port, f"/#{ada.code}")
    sent = frames_sent_by(page)
    await page.reload()
    await press(page, "Give the password to see who invites you")
    for password in ("barley", "sesame"):
        await page.fill("#password input", password)
        await page.keyboard.press("Enter")
        if password == "barley":
            await expect(page.locator("#password")).to_contain_text("That is not the password")
    await expect(page.locator("#invited")).to_contain_text("Ada invites you")
    assert [frame["password"] for frame in sent if frame["type"] == "invitation"] == ["sesame"]


async def test_a_watcher_of_an_empty_table_goes_back_to_the_invitation_or_sits_down(visit, wire):
    ada = await wire.enter(type="create", name="Ada")
    page = await visit(wire.port, f"/#{ada.code}")
    await page.fill("#name", "Bo")
    await press(page, "Watch")
    await expect(page.locator("#prompt")).to_contain_text("Ada waits for an opponent.")
    await back(page)
    await press(page, "Watch", "Sit down")
    await expect(page.locator("#headline")).to_have_text("Hide")
    await expect(button(page, "Sit down")).to_be_hidden()


async def test_enter_in_the_name_field_goes_on_with_what_needed_the_name(visit, wire):
    page = await visit(wire.port)
    await press(page, "Play a friend")
    await page.keyboard.type("Ada\n")
    await press(page, "Open the table")
    await expect(page.locator("#invitation")).to_be_visible()
    await page.reload()
    await press(page, "Leave")
    await page.locator("#name").press("Enter")
    await expect(button(page, "Play a friend")).to_be_focused()
    await expect(page.locator("#home-notice")).to_be_empty()


async def test_back_closes_the_topmost_dialog_on_the_first_screen_and_then_leaves_the_page(visit, wire):
    page = await visit(wire.port, "/#AAAAA")
    await press(page, "The rules in a minute", "Cards")
    await back(page)
    await expect(page.locator("#cards")).to_be_hidden()
    await expect(page.locator("#rules")).to_be_visible()
    await back(page)
    await expect(page.locator("#rules")).to_be_hidden()
    await expect(page.locator("#invited")).to_be_visible()
    await back(page)
    await page.wait_for_url("about:blank")


async def test_back_closes_the_menu_and_the_log_at_a_table_that_was_entered_from_the_standings(visit, wire):
    ada, bo = await wire.player("Ada"), await visit(wire.port, "/#standings")
    await ada.expect("standings", type="enter_standings")
    await bo.fill("#entering input", "Bo")
    await bo.keyboard.press("Enter")
    await bo.click("#grid button")
    await ada.enter(type="join", code=(await ada.next("games"))["unfinished"][0]["code"])
    await press(bo, "Log and chat", "Menu")
    for closed in ("#menu", "#log"):
        await back(bo)
        await expect(bo.locator(closed)).to_be_hidden()
        await expect(bo.locator("#table")).to_be_visible()
    await back(bo)
    await expect(bo.locator("#standings")).to_be_visible()


@pytest.mark.parametrize(("locale", "listening"), [("en", "Listen"), ("fa", "گوش دادن")])
async def test_every_rule_has_its_own_icon_and_heading(visit, wire, locale, listening):
    page = await visit(wire.port, locale=locale)
    await expect(page.locator("#full-rules li:has([href='#listen']) b")).to_have_text(listening)
    await expect(page.locator("#full-rules li:last-child use")).to_have_attribute("href", "#eye")
    await expect(page.locator("#full-rules b:empty")).to_have_count(1)  # the aim comes first, with none
