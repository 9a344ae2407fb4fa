"""Days to move, answers ahead, and what two friends can ask of each other at the table."""

import pytest
from playwright.async_api import expect

from tests.support.browser import OPENING, button, duel, join, press, say, seated
from tests.support.looks import looks_right
from tests.support.storage import run_on

pytestmark = pytest.mark.asyncio(loop_scope="session")

DAY = 86_400


async def test_a_game_with_days_is_answered_ahead_and_then_claimed(visit, wire):
    ada = await wire.enter(type="create", name="Ada", days=3)
    bo = await visit(wire.port, f"/#{ada.code}")
    await join(bo)
    await ada.next("update")
    log, ahead, prompt = (bo.locator(part) for part in ("#log", "#ahead", "#prompt"))
    await duel((ada, bo), "B start hall")
    await expect(ahead).to_be_visible()
    await duel((ada, bo), "A start foyer, end_turn")
    await expect(log).to_contain_text("Each move may take 3 days.")
    await expect(ahead).to_be_hidden()
    run_on(wire, 3 * DAY)
    await bo.reload()
    await expect(prompt).to_contain_text("Ada may claim the win. Until then, your move still counts.")
    await expect(button(bo, "Claim the win")).to_be_hidden()
    await ada.listed()
    await duel((ada, bo), "B end_turn")
    await expect(bo.locator("#clock")).to_have_text("3 days left")

    await ahead.get_by_role("button", name="Library").click()
    await press(bo, "Take it back")
    await expect(ahead).to_contain_text("which room shall be named for you?")
    await ahead.get_by_role("button", name="Bedroom").click()
    await expect(ahead.locator("[aria-pressed=true]")).to_have_text("Bedroom")
    await looks_right(bo, "#table button")
    address = bo.url
    await bo.goto("about:blank")
    await ada.act("listen")
    assert (await ada.next("update"))["events"][0]["room"] == "bedroom"
    await ada.websocket.close()
    run_on(wire, DAY - 5 * 3600)
    await bo.goto(address)
    await expect(bo.locator("#missed")).to_contain_text("Ada listens. Your answer is given for you")
    await expect(ahead).to_contain_text("you will answer that you are next to the Bedroom.")
    await expect(bo.locator("#clock")).to_have_text("2 days and 5 hours left")
    await expect(bo.locator("#prompt-text")).to_have_text("It is Ada's move, and they are away.")

    run_on(wire, 2 * DAY + 5 * 3600 - 3)  # the page sees the last seconds pass, or finds them gone
    await bo.reload()
    await press(bo, "Claim the win")
    await expect(bo.locator("#outcome")).to_contain_text("Ada's time ran out, and the win was claimed.")
    await expect(log).to_contain_text("Ada's time runs out. You claim the win.")
    await press(bo, "Replay and review")
    await bo.locator("#step").press("End")
    await expect(bo.locator("#step-story")).to_contain_text("Bo claims the win. Ada's time ran out, and")


async def test_an_absent_friend_is_answered_ahead_muted_and_refused_a_rematch(visit, wire):
    ada, bo = await seated(visit, wire, OPENING + "A end_turn")
    log, outcome = ada.locator("#log"), ada.locator("#outcome")
    await expect(ada.locator("#actions")).to_be_visible()
    await bo.websocket.close()
    await expect(ada.locator("#ahead")).to_be_visible()
    bo = await wire.enter(**bo.resume)
    await say(bo, "first taunt")
    await press(ada, "Log and chat")
    await expect(log).to_contain_text("first taunt")
    await press(ada, "Mute")
    await press(ada, "Log and chat")
    await say(bo, "second taunt")
    await bo.act("resign")
    await expect(outcome).to_contain_text("Bo resigns.")
    await expect(ada.locator("#open-journal")).not_to_have_attribute("data-unread", "true")

    for _ in range(2):
        await bo.send(type="rematch", wait=True)
        await expect(outcome).to_contain_text("Bo wants a rematch.")
        await press(ada, "Decline")
        assert (await bo.next("declined"))["seat"] == 0
        await expect(outcome).to_contain_text("You decline the rematch.")
    await press(ada, "Rematch", "Take back")
    await bo.next("declined")
    await expect(outcome).to_contain_text("You take back your offer of a rematch.")
    await press(ada, "Rematch")
    await bo.next("rematch")
    await bo.send(type="decline", code=bo.code)
    await expect(outcome).to_contain_text("Bo declines the rematch.")
    await press(ada, "Rematch")
    await bo.enter(type="rematch")
    await expect(ada.locator("#headline")).to_have_text("Hide")
    await ada.reload()
    await say(bo, "third taunt")
    await bo.act("start", "hall")
    await expect(log).to_contain_text("Bo hides.")
    assert "taunt" not in await ada.text_content("body")
    await press(ada, "Log and chat", "Unmute")
    await expect(log.locator(".chat")).to_contain_text(["first taunt", "second taunt", "third taunt"])
