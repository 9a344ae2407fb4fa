"""Keys that could give something away, or lose it."""

import pytest

from tests.support.live import told_until
from tests.support.relay import Relay
from tests.support.wire import eventually

ESCAPE = "\x1b"


async def chat_heard_by(client):
    await client.send(type="ping")
    await client.next("pong")
    return [frame for frame in client.frames if '"type":"chat"' in frame]


async def test_while_chat_is_open_no_room_is_on_offer_and_esc_returns_to_the_game(wire, sit):
    ada, bo = await wire.table("library foyer", "A shoot hall")
    console = await sit(ada)
    console.press("c")
    assert "[8]" not in console.text and "what you type goes into the chat" in console.text
    console.press("brb\rc")
    console.press(ESCAPE)
    assert "[8] Basement" in console.text
    console.press("8\r")
    await console.until(lambda state: state.board.room == "basement")
    assert ["brb" in line for line in await chat_heard_by(bo)] == [True]


@pytest.mark.parametrize("keys", ["8", "۸", "88", "m8", "پ۸ "])
async def test_the_keys_of_a_move_are_sent_as_chat_only_after_a_yes(wire, sit, keys):
    ada, bo = await wire.table("library foyer", "A shoot hall")
    console = await sit(ada)
    console.press(f"c{keys}\r")
    assert "as chat? Your opponent will read it" in console.text
    console.press("\r8")
    await console.until(lambda state: state.board.room == "basement")
    assert await chat_heard_by(bo) == []
    console.press(f"c{keys}\ry")
    assert (await bo.next("chat"))["text"].strip() == keys.strip()


async def test_a_line_that_did_not_get_through_comes_back_but_only_at_its_own_table(wire, sit):
    ada, bo = await wire.table("hall foyer")
    async with Relay(wire.port) as relay:
        console = await sit(ada, relay.port)
        relay.loses = {"up"}
        console.press("cfor Bo alone\r")
        await eventually(lambda: relay.lost)
        relay.cut()
        await told_until(console.game, lambda told: "Connected again." in told)

        elsewhere = await sit((await wire.table("hall foyer"))[0])
        elsewhere.press("c")
        assert "Say: _" in elsewhere.text
        console.press("c\r")
        assert (await bo.next("chat"))["text"] == "for Bo alone"
        console.press("c")
        assert "Say: _" in console.text


async def test_only_the_first_hint_of_a_game_asks_even_in_a_later_run(wire, sit):
    ada = await wire.enter(type="create", name="Ada", strength=1)
    console = await sit(ada)
    console.press("h")
    assert "separate" in console.text
    console.press("nh")
    assert "separate" in console.text and console.state.requests.other is None
    console.press("y")
    await console.until(lambda state: state.choices.hint)
    await console.leave()
    for each in (console, await sit(ada)):
        each.press("h")
        assert "separate" not in each.text and each.state.requests.other == "hint"


async def test_a_question_does_not_outlast_its_game(wire, sit):
    ada, bo = await wire.table("hall foyer")
    console = await sit(ada)
    console.press("x")
    await bo.act("resign")
    await console.until(lambda state: state.is_over)
    console.screen.controls.follow_position()
    assert "Resign, and lose" not in console.text
