"""The page's files: when one does not arrive, and when the server is upgraded or gone under an open tab."""

import pytest
from playwright.async_api import expect

from revolver_web import site as site_module
from revolver_web.site import site
from tests.support.browser import DUEL, OPENING, duel, press, rows, say, seated
from tests.support.wire import eventually
from tools.browser import LAPTOP, PHONE, action_button

pytestmark = pytest.mark.asyncio(loop_scope="session")

IS_UPGRADED = "() => window.upgraded"


@pytest.fixture
def later_release(monkeypatch):
    """The files of a release whose script leaves a mark."""
    read = site_module._read

    def read_later(pattern):
        mark = "window.upgraded = true;"
        return {path: text + mark * path.endswith("main.js") for path, text in read(pattern).items()}

    with monkeypatch.context() as patch:
        patch.setattr(site_module, "_read", read_later)
        files = site.__wrapped__()
    return lambda: files


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
async def test_a_table_reloads_for_a_release_with_its_seat_and_draft(visit, address, later_release, device):
    ada, bo = await seated(visit, address.wire, port=address.port, device=device)
    if device is PHONE:
        await press(ada, "Log and chat")
    await ada.get_by_label("Message").fill("half")
    upgraded = await address.back_up(later_release)
    bo = await upgraded.enter(**bo.resume)
    address.give_to(upgraded)
    await ada.wait_for_function(IS_UPGRADED)
    await expect(ada.locator("#headline")).to_have_text("Your move")
    await ada.keyboard.type(" typed\n")
    assert (await bo.next("chat"))["text"] == "half typed"


async def test_the_reload_waits_for_a_choice_that_is_half_made(visit, address, later_release):
    ada, bo = await seated(visit, address.wire, port=address.port)
    await action_button(ada, "set_trap").click()
    upgraded = await address.back_up(later_release)
    bo = await upgraded.enter(**bo.resume)
    await say(bo, "upgraded")
    address.give_to(upgraded)
    await expect(ada.locator("#log")).to_contain_text("upgraded")
    await press(ada, "Confirm")
    await ada.wait_for_function(IS_UPGRADED)
    await expect(ada.locator("#log")).to_contain_text("You set a trap")


async def test_the_first_screen_reloads_for_a_new_release(visit, address, later_release):
    page = await visit(address.port)
    await expect(page.locator("#lobby-note")).not_to_be_empty()
    address.give_to(await address.back_up(later_release))
    await page.wait_for_function(IS_UPGRADED)


async def test_every_screen_and_both_languages_are_there_without_another_file(visit, wire):
    ada, bo = await seated(visit, wire, "")
    await ada.route("**/*.{js,css}", lambda route: route.abort())
    await duel((ada, bo), OPENING + DUEL)
    await press(ada, "Replay and review", "Done", "Menu", "Move to another device", "Close")
    await ada.context.set_offline(True)
    await press(ada, "Leave", "فارسی", "کارنامه‌ی شما")
    await rows(ada, "results").click()
    await expect(ada.locator("#review-title")).to_have_text("مرور بازی")


@pytest.mark.parametrize("file", ["main.js", "story.js", "generated.js", "styles.css"])
async def test_a_file_that_fails_is_fetched_again_and_a_private_link_outlasts_that(visit, wire, file):
    ada, _ = await wire.table()
    page = await visit(wire.port, "/healthz")
    probes = []

    async def hold_the_probe(route):
        await route.continue_() if route.request.is_navigation_request() else probes.append(route)

    await page.route(f"**/{file}", lambda route: route.abort())
    await page.route(lambda url: url.partition("#")[0].endswith("/"), hold_the_probe)
    await page.goto(f"{page.url.removesuffix('healthz')}#{ada.code}.{ada.seated['token']}")
    await expect(page.get_by_role("alert")).to_contain_text("Part of this page did not load.")
    await eventually(lambda: probes)
    await page.unroute(f"**/{file}")
    async with page.expect_event("load"):
        await probes[0].continue_()
    await press(page, "Confirm")
    await expect(page.locator("#headline")).to_have_text("Hide")
    await expect(page.locator("#not-loaded")).to_be_hidden()


async def test_an_invitation_finds_its_saved_seat_though_the_first_question_fails(visit, wire):
    ada, bo = await seated(visit, wire)
    await ada.goto("about:blank")
    await ada.route("**/server.json", lambda route: route.abort(), times=1)
    await ada.goto(f"http://den.local:{wire.port}/#{bo.code}")
    await expect(ada.locator("#headline")).to_have_text("Your move")
