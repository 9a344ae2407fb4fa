"""A whole game in WebKit, which lays some things out differently from Chromium."""

import json
import os

import pytest

from tests.support.games import steps
from tools.webkit import SIZE, has_webkit, webkit

pytestmark = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.skipif(
        not (has_webkit() or os.environ.get("REQUIRE_WEBKIT")),
        reason="needs WebKitWebDriver and Xvfb on the PATH; Debian has webkit2gtk-driver and xvfb",
    ),
]

GAME = """B start hall; A start hall; A end_turn; B set_trap, move library, end_turn;
    A listen; B answer hall; A end_turn; B detonate hall, move hall, end_turn; A end_turn; B shoot hall"""
LOG = "document.querySelector('#log').textContent"
FINISH_ANIMATIONS = """document.getAnimations().forEach((each) => {
    if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
})"""
# Each figure on show, with its room, and by how many pixels it juts out of that room.
FIGURES = """[...document.querySelectorAll("house-map .figure")].flatMap((figure) => {
    if (!figure.getClientRects().length || getComputedStyle(figure).visibility === "hidden") return [];
    const room = figure.closest(".room");
    const [box, walls] = [figure, room ?? figure].map((each) => each.getBoundingClientRect());
    const sideways = Math.max(walls.left - box.left, box.right - walls.right);
    return {
        room: room?.value ?? null,
        whose: figure.matches(".yours") ? "yours" : "theirs",
        size: Math.min(box.width, box.height),
        juts: Math.max(sideways, walls.top - box.top, box.bottom - walls.bottom),
    };
})"""


async def test_every_figure_stays_inside_its_room_through_a_whole_game(wire):
    ada = await wire.enter(type="create", name="Ada")
    async with webkit() as bo:
        await bo.ask("/url", {"url": f"http://den.local:{wire.port}/#{ada.code}"})
        await bo.type("#name", "Bo")
        await bo.click("#join")
        await ada.next("update")
        assert await bo.run("[innerWidth, innerHeight, isSecureContext]") == [*SIZE, False]

        has_shared_a_room = False
        for seat, action in steps(GAME):
            await bo.find("#table")
            log = await bo.run(LOG)
            if seat == 0:
                assert (await ada.act(*action))["type"] == "update"
            else:
                await bo.play(*action)
                await ada.next("update")
            await bo.until(f"{LOG} !== {json.dumps(log)}")
            await bo.run(FINISH_ANIMATIONS)
            figures = await bo.run(FIGURES)
            if ada.view["phase"] == "over":  # the ending may draw over the whole house
                figures = [figure for figure in figures if figure["room"]]
            else:
                (own,) = [figure["room"] for figure in figures if figure["whose"] == "yours"]
                has_shared_a_room |= [figure["room"] for figure in figures].count(own) == 2
            for figure in figures:
                assert figure["room"] and figure["size"] > 10 and figure["juts"] < 0.5, (action, figure)

        assert has_shared_a_room
        await bo.until("document.querySelector('#outcome').textContent.includes('You win')")
