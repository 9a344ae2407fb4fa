"""What the page teaches: where traps are, the player's tells, and turning points to try again."""

import copy

import pytest
from playwright.async_api import expect

from tests.support.browser import button, duel, in_module, marked, press, seated
from tests.support.looks import looks_right
from tools.browser import action_button, play, room_button

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHOW_RECORD = """({ change, state }, record) => {
    change({ replay: null });
    change({ game: { ...state.game, record }, replay: { record, at: 0, viewer: null } });
}"""


async def test_the_house_shows_their_traps_and_any_rooms_card(visit, wire):
    ada, bo = await seated(visit, wire, "A start hall; B start kitchen; A listen; B answer foyer")
    await duel((ada, bo), "A end_turn; B set_trap")
    await expect(ada.locator("#notebook")).to_contain_text("Bo could have a trap")
    assert await marked(ada, "data-theirs-trap=maybe") == bo.view["you"]["traps_could_be"]
    await expect(room_button(ada, "kitchen")).to_contain_text("could be trapped")
    await duel((ada, bo), "B end_turn; A end_turn; B effect")
    await expect(ada.locator("#notebook")).to_contain_text("Bo must have trapped the Kitchen.")
    assert (
        await marked(ada, "data-theirs-trap") == await marked(ada, "data-theirs-trap=surely") == ["kitchen"]
    )

    await duel((ada, bo), "B end_turn; A shoot bedroom, retreat bedroom, end_turn; B resign")
    await room_button(ada, "kitchen").click()
    (card,) = (room for room in bo.seated["mansion"]["rooms"] if room["id"] == "kitchen")
    await expect(ada.locator("#prompt")).to_contain_text("Second wind")
    assert set(await marked(ada, "data-target")) == set(card["shoot"])
    await expect(ada.locator(".way[data-lit]")).to_have_count(len(card["move"]))
    await expect(ada.locator("#outcome")).to_have_text("Bo resigns. You win.")


async def test_the_computer_says_that_it_remembers_and_the_ending_names_a_habit(visit, wire):
    ada = await visit(wire.port)
    await ada.click("[data-opens=levels]")
    await ada.get_by_role("button", name="Level 5").click()
    await expect(ada.locator("#level")).to_have_text("Level 5")
    await expect(ada.locator("#prompt")).to_contain_text("remembers your finished games against it")
    for game in range(5):
        if game:
            await button(ada, "Rematch").dblclick()
            await expect(ada.locator("#prompt")).to_contain_text("The computer remembers your last")
        await play(ada, "start", "balcony")
        await expect(ada.locator("#log")).to_contain_text("You hide")
        await press(ada, "Menu", "Resign", "Confirm")
    await expect(ada.locator("#tells li")).to_have_text(["You started in the Balcony 5 times out of 5."])
    await looks_right(ada, "#table button:not(.story *)")  # any hit is listed below the fold


async def test_a_turning_point_is_tried_again_from_the_stored_record_alone(visit, wire):
    script = (
        "A start library; B start kitchen; A shoot hall, retreat hall, end_turn; B move foyer, move basement"
    )
    ada, bo = await seated(
        visit, wire, f"{script}, end_turn; A move bedroom, effect; B retreat library, resign"
    )
    record = (await bo.expect("record", type="record"))["record"]
    mistakes = record["analysis"]["mistakes"]
    own = [each for each in mistakes if each["seat"] == 0]
    assert 0 < len(own) < len(mistakes)
    puzzle, rating = own[0]["puzzle"], ada.locator("#rating")
    await press(ada, "Replay and review", "Menu")
    for still_open in ("#review", "#ending"):
        await ada.evaluate("history.back()")
        await expect(ada.locator("#menu")).to_be_hidden()
        await expect(ada.locator(still_open)).to_be_visible()
        await ada.wait_for_function("() => location.hash")
    await press(ada, "Leave")
    await ada.click("#open-record")
    await ada.locator("#results li button").click()
    await ada.context.set_offline(True)
    await button(ada, "Try it again").first.click()

    await expect(ada.locator("#prompt")).to_contain_text(f"Turning point 1 of {len(own)}")
    assert await marked(ada, "data-yours") == [puzzle["view"]["you"]["room"]]
    assert await marked(ada, "data-theirs=here") == []
    assert await ada.locator(".pins .pin").count() == 0
    assert "Kitchen" not in await ada.text_content("#log")
    await action_button(ada, "detonate").click(force=True)
    await expect(ada.locator("#prompt")).to_contain_text("You could not do that then.")
    await play(ada, *puzzle["played"].values())
    await expect(rating).to_contain_text("That is what you played.")
    await expect(rating).to_contain_text(f"is {own[0]['chance']}%, against {own[0]['better_chance']}%.")
    await looks_right(ada, "#table button")
    await press(ada, "Show the best")
    await expect(rating).to_contain_text(f"The best choice, at {own[0]['better_chance']}%")
    await press(ada, "Choose again")
    await play(ada, *own[0]["better"].values())
    await expect(rating).to_contain_text("Nothing is better.")
    await ada.evaluate("history.back()")
    await expect(ada.locator("#review")).to_be_visible()

    older = copy.deepcopy(record)
    for mistake in older["analysis"]["mistakes"]:
        del mistake["because"], mistake["puzzle"]
    for stored, has_puzzles in [(record, True), (older, False)]:
        await in_module(ada, "state.js", SHOW_RECORD, {**stored, "strength": 6})
        await expect(ada.locator("#try-again")).to_be_visible(visible=has_puzzles)
        await expect(ada.locator("#their-moments .moment")).to_have_count(len(mistakes) - len(own))
        await expect(ada.locator(".moment:visible")).to_have_count(len(own))
        await ada.locator(".moment").first.click()
        await expect(ada.locator("#turning-point .better b")).to_have_text(f"{own[0]['better_chance']}%")
