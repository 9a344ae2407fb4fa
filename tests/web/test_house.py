"""What the house shows: any room's reach, the notebook's haze, a listen, a hit, and the ending's film."""

import pytest
from playwright.async_api import expect
from pydantic import TypeAdapter

from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_shared.wire.messages import RecordFrame
from tests.support.browser import DUEL, OPENING, button, duel, marked, press, seated
from tests.support.looks import looks_right
from tools.browser import room_button

pytestmark = pytest.mark.asyncio(loop_scope="session")

CHASE = (
    "A start library; B start hall; A move hall, set_trap, end_turn; B move bedroom, end_turn;"
    "A detonate hall, move bedroom, end_turn; B end_turn; A shoot bedroom, retreat hall, end_turn;"
    "B end_turn; A shoot bedroom"
)
STORY = [
    "In turn 1, you both stood in the Hall.",
    "In turn 3, Ada struck the Hall one move too late.",
    "In turn 3, you both stood in the Bedroom.",
    "Turn 5: Ada landed a shot in the Bedroom.",
    "Turn 7: Ada landed a shot in the Bedroom.",
]
SHADOWS = """(figures) => figures.filter((figure) => figure.getBoundingClientRect().width)
    .map((figure) => Number(getComputedStyle(figure.firstElementChild).opacity))"""
# How far each walk of the figures passes from the nearest door, in pixels.
NOTE_WALKS = """
    window.walks = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (steps, duration) {
        const walk = animate.call(this, steps, duration);
        if (!this.matches(".walker")) return walk;
        const doors = [...document.querySelectorAll(".way")].map((door) => door.getBoundingClientRect());
        const gaps = Array.from({ length: 60 }, (_, part) => {
            walk.currentTime = (duration * part) / 60;
            const { x, width, bottom } = this.firstElementChild.getBoundingClientRect();
            return doors.map((door) => Math.hypot(x + width / 2 - door.x, bottom - door.bottom));
        });
        walks.push(Math.min(...gaps.flat()));
        return walk;
    };
"""


@pytest.mark.parametrize("locale", ["en", "fa"])
async def test_a_touch_shows_any_rooms_doors_firing_lines_and_effect_and_sends_nothing(visit, wire, locale):
    ada, bo = await seated(visit, wire, "A start hall; B start kitchen", locale=locale)
    acts_on = {
        "bedroom": {"basement"},
        "library": {"kitchen", "basement"},
        "balcony": {"kitchen"},
        "foyer": {"bedroom", "hall", "library", "balcony"},
    }
    house = await ada.locator("house-map").bounding_box()
    await expect(ada.locator(".way")).to_have_count(11)
    for card in bo.seated["mansion"]["rooms"]:
        await room_button(ada, card["id"]).click()
        assert set(await marked(ada, "data-target")) == set(card["shoot"])
        assert set(await marked(ada, "data-affected")) == acts_on.get(card["id"], set())
        assert await ada.locator(".way[data-lit]").count() == len(card["move"])
        assert await ada.locator("house-map").bounding_box() == house, card["id"]
    assert await bo.is_quiet()


async def test_a_shadow_takes_shape_as_the_rooms_grow_few_and_a_listen_lights_those_next_door(visit, wire):
    ada, bo = await seated(visit, wire, "A start library; B start dining_room")
    shadows, exposure = ada.locator(".room .figure.theirs"), ada.locator(".player.theirs .exposure")
    await expect(exposure).to_have_text("Hidden among 8 rooms")
    assert await shadows.evaluate_all(SHADOWS) == [0] * 8
    await duel((ada, bo), "A listen; B answer kitchen")
    await expect(exposure).to_have_text("Hidden among 3 rooms")
    assert await shadows.evaluate_all(SHADOWS) == [0.7] * 3
    assert await marked(ada, "data-heard") == ["kitchen"]
    assert await marked(ada, "data-passed") == ["hall", "library", "balcony", "basement"]
    await duel((ada, bo), "A listen; B answer basement")
    await expect(exposure).to_have_text("Hidden among 2 rooms")
    assert await shadows.evaluate_all(SHADOWS) == [1] * 2


async def test_the_ending_tells_its_story_in_stills_as_the_console_does(visit, wire):
    ada, bo = await seated(visit, wire, CHASE)
    await expect(ada.locator("#ending .story li")).to_have_text(STORY)
    assert await ada.text_content("#banner") == "BANG!\nBo IS HIT!"
    await expect(room_button(ada, "bedroom").locator(".pins > .pin")).to_have_text(["3", "5", "7"])
    await expect(button(ada, "Watch the reveal")).to_be_visible()
    await looks_right(ada, "#ending .choices button")
    record = TypeAdapter(RecordFrame).validate_python(await bo.expect("record", type="record"))["record"]
    assert list(Replay(Words("en"), {**record, "seat": 0}).near_misses()) == STORY[:3]
    await button(ada, STORY[0]).click()
    assert await marked(ada, "data-yours") == await marked(ada, "data-theirs") == ["hall"]


async def test_the_film_walks_through_the_doors_holds_up_nothing_and_can_be_skipped(visit, wire):
    ada, bo = await seated(visit, wire, CHASE, reduced_motion="no-preference", before=NOTE_WALKS)
    await ada.evaluate("walks = []")
    await expect(ada.locator("#headline")).to_have_text("The reveal")
    await expect(ada.locator("#banner")).to_contain_text("So close!")
    await ada.wait_for_function("() => walks.length >= 2")
    assert max(await ada.evaluate("walks")) < 10
    await button(ada, "Skip").click()
    await expect(ada.locator("#headline")).to_have_text("Game over")
    await expect(button(ada, "Watch the reveal")).to_be_focused()
    assert (await marked(ada, "data-yours"), await marked(ada, "data-theirs")) == (["hall"], ["bedroom"])

    await bo.send(type="rematch")
    await button(ada, "Watch the reveal").click()
    await button(ada, "Rematch").click()
    await expect(ada.locator("#headline")).to_have_text("Hide")
    assert await marked(ada, "data-theirs") == []


async def test_the_film_waits_while_the_house_is_out_of_sight_and_a_touch_ends_it(visit, wire):
    ada, bo = await seated(visit, wire, OPENING, reduced_motion="no-preference")
    headline = ada.locator("#headline")
    await ada.clock.install()
    await ada.evaluate("Object.defineProperty(document, 'hidden', { get: () => window.isAway })")
    await duel((ada, bo), DUEL.removesuffix("A shoot hall").rstrip("; "))
    await ada.evaluate("isAway = true")
    await duel((ada, bo), "A shoot hall")
    await expect(ada.locator("#open-replay")).to_be_enabled()
    await ada.clock.pause_at(await ada.evaluate("Date.now() / 1000 + 5"))
    await ada.clock.run_for(20_000)
    await press(ada, "Log and chat")
    await ada.evaluate("isAway = false")
    await ada.clock.run_for(20_000)
    await press(ada, "Log and chat")
    await ada.clock.run_for(2000)
    await expect(headline).to_have_text("The reveal")
    await room_button(ada, "foyer").click()
    await room_button(ada, "foyer").click()
    await expect(headline).to_have_text("Game over")


async def test_the_focus_is_kept_at_the_end_and_the_last_hit_stays_out_of_the_rematch(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + DUEL)
    await room_button(ada, "foyer").click()
    await press(ada, "Cancel")
    await expect(room_button(ada, "foyer")).to_be_focused()
    await press(ada, "Rematch")
    await expect(ada.locator("#verdict")).to_be_focused()
    await ada.evaluate("document.querySelector('.scene').dataset.moment = 'hit'")  # as if it had just landed
    await bo.send(type="rematch")
    await expect(ada.locator("#headline")).to_have_text("Hide")
    assert await ada.locator("#headline:focus").count() == 1
    assert await ada.locator("#banner").is_hidden()


async def test_a_game_with_no_toss_has_no_film_and_a_watcher_is_told_of_no_choice_of_theirs(visit, wire):
    ada, bo = await seated(visit, wire, "A start hall")
    cy = await visit(wire.port, f"/#{bo.code}")
    await press(cy, "Watch")
    await expect(cy.locator("#table")).to_be_visible()
    await duel((ada, bo), "B resign")
    await expect(ada.locator("#open-replay")).to_be_enabled()
    await expect(ada.locator("#play-film")).to_be_hidden()
    await press(cy, "Replay and review")
    await expect(cy.locator("#review-note")).to_be_empty()
