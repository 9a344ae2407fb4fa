"""Whole games, and all that a player does in one."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from revolver_web.site import site
from tests.support.browser import DUEL, OPENING, button, duel, frames_sent_by, join, open_table, press, seated
from tests.support.duels import HOST, INVITATION, PREY
from tests.support.games import STANDARD_TEXT
from tools.browser import LAPTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTE_MOMENTS = """
    window.noises = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () { noises += 1; start.call(this) };
    const banner = () => document.querySelector("[data-moment] #banner")?.textContent;
    const note = () => { window.shown = banner() ?? window.shown };
    new MutationObserver(note).observe(document, { attributes: true, subtree: true });
"""


async def test_a_phone_and_a_laptop_play_watched_and_then_play_again(visit, wire):
    ada = await visit(wire.port, device=LAPTOP)
    code = await open_table(ada)
    assert await ada.input_value("#link") == f"http://den.local:{wire.port}/#{code}"
    bo = await visit(wire.port, f"/#{code}", host="den", locale="fa-IR")
    await join(bo, "بهار")
    cy = await visit(wire.port, f"/#{code}")
    await button(cy, "Watch").click()
    await duel((ada, bo), OPENING + "A set_trap")
    await expect(cy.locator("#latest")).to_contain_text("Ada sets a trap.")
    await expect(
        cy.locator(".room[data-yours=here], .room[data-theirs=here], [data-yours-trap=here]")
    ).to_have_count(0)
    await duel((ada, bo), DUEL.replace("set_trap,", ""))

    await expect(ada.locator("#outcome")).to_have_text("Turn 3: Ada landed a shot in the Hall. You win.")
    await expect(bo.locator("#outcome")).to_contain_text("باختید. \u2068Ada\u2069 برنده شد.")
    await expect(cy.locator("#outcome")).to_contain_text("Ada wins.")
    await expect(ada.locator("#notebook")).to_contain_text("Ada's path: Hall at the start.")
    await button(ada, "Rematch").click()
    await expect(bo.locator("#outcome")).to_contain_text("می‌خواهد یک دست دیگر بازی کند")
    await bo.click("#rematch")
    for page in (ada, cy):
        await expect(page.locator(".wins")).to_have_text(["Wins: 1", "Wins: 0"])
        await expect(page.locator("#turn")).to_have_text("Before the toss")
    await expect(bo.locator(".wins")).to_have_text(["برد: ۰", "برد: ۱"])


async def test_a_phone_joins_a_console_and_saves_a_replay_that_the_console_opens(visit, processes, tmp_path):
    ada = processes.piped(*HOST, "--name", "Ada")
    address, code = (await asyncio.to_thread(ada.expect, INVITATION)).groups()
    bo = await visit(address.rpartition(":")[2], f"/#{code}")
    await bo.get_by_label("Name", exact=True).fill("Bo")
    await button(bo, "Join").click()
    ada.type(*PREY)
    for name in ("Hall", "Confirm", "Set a trap", "Confirm", "Detonate", "Hall", "End turn", "Confirm"):
        await button(bo, name).click()
    await button(bo, "Shoot").click()
    await button(bo, "Hall").click()
    await asyncio.to_thread(ada.expect, "You lose. Bo wins")

    await button(bo, "Replay and review").click()
    async with bo.expect_download() as saving:
        await button(bo, "Save the file").click()
    await (await saving.value).save_as(tmp_path / "game.json")
    status, output = await asyncio.to_thread(processes.run, "replay", "game.json", typed="last\n")
    assert (status, "Bo wins" in output) == (0, True)


async def test_the_replay_shows_either_side_and_the_review_leads_to_each_hit(visit, wire):
    ada, bo = await seated(
        visit, wire, "A start library; B start hall; A move hall, set_trap, end_turn; B end_turn"
    )
    await duel((ada, bo), "A detonate hall, move bedroom, end_turn; B end_turn; A shoot hall")
    await button(ada, "Replay and review").click()
    await ada.locator("#step").fill("2")
    await expect(ada.locator("#step-story")).to_have_text("Ada moves to the Hall.")
    await ada.get_by_role("radio", name="Bo").check()
    await expect(ada.locator("#step-story")).to_have_text("Ada moves.")
    await expect(ada.locator(".room[data-theirs=here]")).to_have_count(0)
    await button(ada, "Turn 5: Ada landed a shot in the Hall.").click()
    await expect(ada.locator("#chances .theirs")).to_have_text("Ada: 100%")
    assert (await ada.get_attribute("#graph .hits", "d")).count("M") == 2


async def test_the_computer_hints_and_three_losses_suggest_a_lower_level(visit, wire):
    page = await visit(wire.port)
    await button(page, "Play the computer").click()
    await page.get_by_role("button", name="Level 3").click()
    await button(page, "Hint").click()
    await button(page, "Confirm").click()
    await expect(page.locator("#prompt-text")).to_contain_text("Hint: start in the")
    await page.click(".room[data-suggested]")
    await button(page, "Confirm").click()
    await expect(page.locator("#headline")).to_have_text("Your move")
    for _ in range(4):
        await expect(page.locator("#next-step")).to_be_hidden()
        if await button(page, "Rematch").is_visible():
            await button(page, "Rematch").click()
        for name in ("Menu", "Resign", "Confirm"):
            await button(page, name).click()
        await expect(page.locator("#outcome")).to_contain_text("You resign. You lose.")
    await expect(page.locator("#tally")).to_have_text("All time: 0 won, 3 lost")  # the first was hinted
    await button(page, "Try level 2").click()
    await expect(page.locator("#latest")).to_contain_text("against the computer, on level 2")


async def test_the_first_hint_of_a_game_asks_and_no_later_one_does(visit, wire):
    page = await visit(wire.port)
    sent = frames_sent_by(page)
    await press(page, "Play the computer")
    await page.get_by_role("button", name="Level 1").click()
    await press(page, "Hint")
    await expect(page.get_by_role("dialog")).to_contain_text("a separate tally")
    await press(page, "Cancel", "Hint")
    assert {"type": "hint"} not in sent
    await press(page, "Confirm")
    await expect(page.locator("#prompt-text")).to_contain_text("Hint: start in the")
    await page.reload()
    await press(page, "Hint")
    await expect(page.locator("#prompt-text")).to_contain_text("Hint: start in the")


async def test_a_choice_that_the_review_names_has_one_number(visit, wire):
    script = (
        "A start library; B start kitchen; A shoot hall, retreat hall, end_turn; B move foyer, move basement"
    )
    ada, bo = await seated(
        visit, wire, f"{script}, end_turn; A move bedroom, effect; B retreat library, resign"
    )
    await press(ada, "Replay and review")
    await bo.send(type="record")
    mistakes = (await bo.next("record"))["record"]["analysis"]["mistakes"]
    assert mistakes
    await ada.click("#their-moments summary")
    for mistake in mistakes:
        step, chance, colour = mistake["step"], mistake["chance"], ("yours", "theirs")[mistake["seat"]]
        await ada.click(f".moment[value='{step}']")
        await expect(ada.locator("#turning-point .played b")).to_have_text(f"{chance}%")
        await expect(ada.locator(f"#chances .{colour}")).to_contain_text(f": {chance}%")
        assert f"{step} {100 - chance}" in re.split(
            "[ML]", await ada.get_attribute(f"#graph path.{colour}", "d")
        )


async def test_a_replay_says_you_fall_only_through_the_eyes_of_the_one_who_fell(visit, wire):
    ada, _ = await seated(
        visit, wire, "A start library; B start kitchen; A effect; B resign", before=NOTE_MOMENTS
    )
    await press(ada, "Replay and review")
    await ada.locator("#step").fill("2")
    await ada.wait_for_function("() => window.shown === 'Bo falls through it.'")


async def test_costs_are_shown_first_and_a_refusal_says_why(visit, wire):
    ada, bo = await seated(visit, wire, "A start library; B start kitchen")
    prompt = ada.locator("#prompt")
    await button(ada, "Shoot").click()
    await expect(prompt).to_contain_text(re.compile("2 energy.*gives away your room"))
    await button(ada, "Foyer").click()
    await expect(prompt).to_contain_text("You cannot shoot into the Foyer from the Library.")
    await button(ada, "Detonate").click(force=True)
    await expect(prompt).to_contain_text("You have no trap to detonate.")
    await duel((ada, bo), "A listen; B answer bedroom")
    await button(ada, "Shoot").click(force=True)
    await expect(prompt).to_contain_text("That takes 2 energy, and you have 1.")
    await expect(button(ada, "Kitchen")).to_have_accessible_description(re.compile("^Bo could be here"))
    await expect(button(ada, "Foyer")).to_have_accessible_description(re.compile("^Doors"))
    await duel((ada, bo), "A end_turn; B effect, listen")
    await expect(ada.locator("#headline")).to_have_text("You must answer")
    await expect(button(ada, "Kitchen")).to_have_accessible_description(re.compile("^Bo is here"))
    assert (await ada.title()).startswith("● Your move")
    await duel((ada, bo), "A answer hall")
    await expect(ada).to_have_title("Revolver Noir")


async def test_a_shot_is_a_moment_whose_sound_can_be_turned_off(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "A end_turn; B shoot hall", before=NOTE_MOMENTS)
    await expect(ada.locator("#latest")).to_contain_text("You are hit!")
    assert await ada.evaluate("() => [shown, noises]") == ["BANG!\nYOU ARE HIT!", 1]
    await button(ada, "Menu").click()
    await ada.get_by_label("Sound").uncheck()
    await button(ada, "Close").click()
    await duel((ada, bo), "B retreat bedroom, end_turn; A shoot library")
    await expect(ada.locator("#headline")).to_have_text("You must retreat")
    assert await ada.evaluate("() => [shown, noises]") == ["BANG!\nA miss in the Library.", 1]


async def test_a_password_a_clock_and_no_notebook(visit, serve):
    wire = await serve(site=site, coin=0, password="رمز 1")
    ada = await visit(wire.port)
    await ada.fill("#name", "Ada")
    await button(ada, "Play a friend").click()
    await ada.get_by_label("30 s").check()
    await ada.get_by_label("Notebook").first.uncheck()
    await button(ada, "Open the table").click()
    for password, prompt in (("guess", "Ask your host"), ("رمز 1", "not the password")):
        await expect(ada.locator("#password[open]")).to_contain_text(prompt)
        await ada.get_by_label("Password", exact=True).fill(password)
        await ada.keyboard.press("Enter")
    await expect(ada.locator("#invitation-note")).to_contain_text("They will need the password")
    bo = await wire.enter(type="join", code=await ada.inner_text("#table-code"), name="Bo", password="رمز 1")
    await duel((ada, bo), OPENING)
    assert (bo.view["clock"]["seconds"], bo.view["you"]["could_be"]) == (30, None)
    await expect(ada.locator("#clock")).to_have_text(re.compile("0:[012]"))
    await expect(ada.locator(".room[data-theirs]")).to_have_count(0)


async def test_a_door_with_no_place_is_marked_in_both_its_rooms(visit, serve, tmp_path):
    text = STANDARD_TEXT.replace(
        'move = ["bedroom", "library", "balcony"', 'move = ["bedroom", "library", "balcony", "basement"'
    )
    text = text.replace('move = ["library", "dining_room"', 'move = ["hall", "library", "dining_room"')
    (tmp_path / "mine.toml").write_text(text.replace('"Hall"', json.dumps("<b>Hall</b>")), "utf-8")
    ada, bo = await seated(visit, await serve(site=site, coin=0, mansion=tmp_path / "mine.toml"))
    await expect(button(ada, "<b>Hall</b>").locator(".passages")).to_have_text("8")
    await expect(button(ada, "Basement").locator(".passages")).to_have_text("2")
    await duel((ada, bo), "A move basement")
    await expect(ada.locator("#own-card b")).to_have_text("Basement")
