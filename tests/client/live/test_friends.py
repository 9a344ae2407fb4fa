"""Challenges, rematches that are declined, and muted chat."""

import asyncio

from revolver_client.files import muted
from revolver_client.files.home import home
from revolver_client.files.saved_seats import SavedSeat
from revolver_noir.your_games.game_row import GameRow
from tests.support.live import told_until


async def test_a_challenge_says_for_whom_it_waits_and_that_it_was_declined(wire, sit):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await ada.enter(type="create", **{"for": bo.id})
    console = await sit(ada)
    assert "Waiting for Bo to take up your challenge" in console.text
    await bo.expect("declined", type="decline", code=ada.code)
    await console.until(lambda state: state.is_over)
    assert await console.leave() == ["Bo has declined your challenge."]

    await ada.websocket.close()
    ada = await wire.player(key=ada.key)
    await ada.enter(type="create", **{"for": bo.id})
    console = await sit(ada)
    assert "[O] Take the challenge back" in console.text
    console.press("oy")
    await console.until(lambda state: state.is_over)
    assert await console.leave() == ["Your challenge is taken back."]


async def test_either_player_can_end_an_offer_of_a_rematch(wire, sit):
    ada, bo = [await sit(each) for each in await wire.table("hall foyer", "A resign")]
    for ender, heard in (
        (bo, ["Bo declines the rematch.", "You decline the rematch."]),
        (ada, ["You take back your offer of a rematch.", "Ada takes back the offer of a rematch."]),
    ):
        ada.press("a")
        for console in (ada, bo):
            await console.until(lambda state: state.attendance.offers)
        assert "[N] Take back" in ada.text and "[N] Decline" in bo.text
        ender.press("n")
        for console in (ada, bo):
            await console.until(lambda state: not (state.attendance.offers or state.requests.other))
            assert "[N]" not in console.text and "[A]" in console.text
        assert [ada.log[-1], bo.log[-1]] == heard


async def test_an_offer_that_was_declined_during_an_outage_is_gone(wire, sit):
    ada, bo = await wire.table("hall foyer", "A resign")
    console = await sit(ada)
    console.press("a")
    await console.until(lambda state: state.attendance.offers)
    console.session.connection.cut()
    await bo.expect("declined", type="decline", code=bo.code)
    await told_until(console.game, lambda told: console.game.say("connection.back") in told)
    await console.until(lambda state: not state.attendance.offers)


async def test_a_pipe_can_take_its_offer_back(wire, processes):
    ada, _ = await wire.table("hall foyer")
    link = f"http://127.0.0.1:{wire.port}/#{ada.code}.{ada.seated['token']}"
    typed = "mute\nresign\nrematch\ntake back\ndecline\n"
    _, output = await asyncio.to_thread(processes.run, "resume", link, typed=typed)
    assert "Bo is muted. You will not see" in output
    assert "You take back your offer of a rematch.\nNo rematch is on offer." in output


async def test_muting_lasts_through_a_return_and_a_rematch(wire, sit):
    ada, bo = await wire.table("hall foyer", "A resign")

    async def is_heard(text):
        said = console.state.log.said
        await bo.expect("chat", type="chat", text=text)
        await console.until(lambda state: state.log.said > said)
        return f"Bo says: {text}" in console.log

    console = await sit(ada)
    assert await is_heard("one") and "[U] mute" in console.text
    console.press("u")
    assert not await is_heard("two") and "Bo says: one" not in console.log
    await console.leave()

    console = await sit(ada)
    assert "Bo is muted." in console.log and not any("Bo says" in line for line in console.log)
    await bo.send(type="rematch")
    console.press("a")
    await console.until(lambda state: state.board.phase == "setup")
    assert not await is_heard("three")
    console.press("u")
    await told_until(console.game, lambda told: "Bo is no longer muted." in told)
    assert await is_heard("four") and not muted.is_muted("Bo")


def test_muted_chat_is_no_news_at_another_table():
    entry = {"code": "K7QMX", "seat": 0, "opponent": "Bo", "said": 1, "spoke_last": 1}
    row = GameRow(SavedSeat("K7QMX", "a" * 32, url="ws://127.0.0.1:1"), entry=entry)
    assert row.has_new_chat
    muted.set_muted("Bo", True)
    assert not row.has_new_chat


def test_a_damaged_list_mutes_nobody_and_is_set_aside():
    home().mkdir(parents=True, exist_ok=True)
    (home() / "muted.json").write_text('{"names": "Bo"}')
    assert not muted.is_muted("Bo")
    muted.set_muted("Bo", True)
    assert muted.is_muted("BO") and len(list(home().glob("muted.json.damaged-*"))) == 1
