"""The standings as a screen of the page."""

import pytest
from playwright.async_api import expect

from revolver_web.site import site
from tests.support.browser import DUEL, OPENING, button, duel, in_module, press
from tests.support.looks import looks_right
from tests.support.wire import sit

pytestmark = pytest.mark.asyncio(loop_scope="session")


def cell(page, name):
    return button(page.locator("#grid"), name)


async def test_a_guest_enters_with_one_press_and_plays_from_the_grid(visit, wire):
    others = [
        await wire.player(name) for name in ("Bo", "Cy", "W" * 32, "مریم حسین‌زاده", "<b>", "Fay", "Gus")
    ]
    bo, cy = others[:2]
    for other in others:
        await other.expect("standings", type="enter_standings")
    await sit(bo, cy, "hall hall", "B resign", lobby=True)
    await sit(bo, cy, "hall hall", "A resign")  # by a private link

    ada = await visit(wire.port, "/#standings")
    await ada.get_by_role("textbox", name="Name").fill("Ada")
    await press(ada, "Enter the standings")
    await expect(ada.locator("#grid button")).to_have_count(7)
    await expect(ada.locator("#entering")).to_be_hidden()
    await expect(ada.locator("#latest-results span")).to_have_text(["Bo beat Cy"])
    assert await ada.locator("#grid").evaluate("(grid) => grid.scrollWidth <= grid.clientWidth")
    await looks_right(ada, "#standings header button, #periods input")

    # One press challenges. The cell then shows that the challenge waits, and leads back to it.
    await cell(ada, "Challenge Cy").click()
    await expect(ada.locator("#invitation")).to_be_visible()
    (challenge,) = (await cy.listed())["unfinished"]
    assert (challenge["invited"], challenge["lobby"], challenge["opponent"]) == (True, True, "Ada")
    await ada.go_back()
    await cell(ada, "Your challenge to Cy is waiting").click()
    await expect(ada.locator("#invitation")).to_be_visible()
    await cy.enter(type="join", code=challenge["code"])
    await duel((ada, cy), OPENING + DUEL)
    await ada.reload()
    await button(ada.locator("#ending"), "Leave").click()
    await expect(cell(ada, "Challenge Cy 1–0")).to_be_visible()

    # One press accepts.
    await bo.enter(type="create", lobby=True, **{"for": challenge["opponent_id"]})
    await cell(ada, "Accept Bo's challenge").click()
    await bo.next("update")
    await expect(ada.locator("#table")).to_be_visible()
    await ada.go_back()
    await expect(cell(ada, "Back to your game against Bo")).to_be_visible()

    # Other terms than the grid's own are shown first.
    await others[-1].enter(type="create", clock=30, **{"for": challenge["opponent_id"]})
    await cell(ada, "Accept Gus's challenge").click()
    await expect(ada.locator("#question")).to_contain_text("The game is private")
    await button(ada.locator("#question"), "Decline").click()
    await expect(cell(ada, "Challenge Gus")).to_be_visible()

    # By the next evening, only the longer periods have anyone.
    await ada.clock.set_system_time(await ada.evaluate("Date.now() / 1000 + 86400"))
    await press(ada, "Back", "Standings")
    await expect(ada.locator("#grid-note")).to_have_text("Nobody is in the standings yet.")
    await expect(button(ada, "Enter the standings")).to_be_visible()
    await ada.get_by_label("All time").check()
    await expect(ada.locator("#latest-results span")).to_have_text(["Ada beat Cy", "Bo beat Cy"])


async def test_a_guest_gives_the_password_once(visit, serve):
    wire = await serve(site=site, password="swordfish")
    ada = await visit(wire.port, "/#standings", locale="fa")
    await ada.fill("#entering input", "آدا")
    await ada.keyboard.press("Enter")
    await ada.fill("#password input", "swordfish")
    await ada.keyboard.press("Enter")
    await expect(ada.locator("#grid [data-own]")).to_contain_text("آدا")
    await ada.reload()
    await expect(ada.locator("#grid [data-own]")).to_contain_text("آدا")


async def test_a_press_in_the_grid_outlasts_a_change_in_the_standings(visit, wire):
    bo, cy = await wire.player("Bo"), await wire.player("Cy")
    await bo.expect("standings", type="enter_standings")
    ada = await visit(wire.port, "/#standings")
    await ada.get_by_role("textbox", name="Name").fill("Ada")
    await press(ada, "Enter the standings")
    await cell(ada, "Challenge Bo").hover()
    await ada.mouse.down()
    await cy.expect("standings", type="enter_standings")
    while await in_module(ada, "state.js", "({ state }) => state.standings.players.length") < 3:
        pass
    await ada.mouse.up()
    await expect(ada.locator("#invitation")).to_contain_text("You have challenged Bo")
