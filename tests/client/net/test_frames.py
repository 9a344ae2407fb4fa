"""A server of a newer release, or a faulty one."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.server import serve

from revolver_client.language.words import Words
from revolver_client.live.game import LiveGame
from revolver_client.net import session as session_module
from revolver_client.net.connection import Connection
from revolver_client.net.frames import Unreadable, read_frame
from revolver_client.net.session import Session
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.actions import Action
from tests.support.wire import PATIENCE


@pytest.fixture
async def greeting(wire):
    """A real `seated` and its update, at a table with a clock."""
    ada, _ = await wire.table("hall foyer", clock=600)
    again = await wire.enter(**ada.resume)
    return [json.loads(frame) for frame in again.frames[:2]]


@asynccontextmanager
async def game_that_answers(greeting, *answers):
    async def handle(websocket):
        await websocket.recv()
        for frame in greeting:
            await websocket.send(json.dumps(frame))
        async for _ in websocket:
            for frame in answers:
                await websocket.send(json.dumps(frame))

    def sign(_websocket, _request, response):
        response.headers["Revolver-Server"] = "newer"

    async with serve(handle, "127.0.0.1", 0, process_response=sign) as server, asyncio.timeout(PATIENCE):
        connection = await Connection.dial(Address("127.0.0.1", server.sockets[0].getsockname()[1]))
        session = await Session.open(connection, {"type": "create", "name": "Ada"})
        try:
            yield await LiveGame.begin(Words("en"), session)
        finally:
            await session.close()


@pytest.mark.parametrize("left", ["Infinity", "NaN", "1e999", '"soon"', "1" + "0" * 400])
def test_a_clock_that_makes_no_sense_is_never_shown(greeting, left):
    update = greeting[1]
    update["view"]["clock"]["left"] = "LEFT"
    with pytest.raises(Unreadable):
        read_frame(json.dumps(update).replace('"LEFT"', left))


@pytest.mark.parametrize(
    "answer", [{"type": "hint", "seq": "two"}, {"type": "error", "code": 7, "about": "hint"}]
)
async def test_an_answer_that_cannot_be_read_ends_the_wait_and_not_the_game(greeting, answer):
    noise = [{"type": "weather"}, {"type": "presence", "seat": 5}, [], {"type": ["update"]}]
    async with game_that_answers(greeting, *noise, answer) as game:
        game.ask_for_hint()
        assert "cannot read" in (await game.next_change()).sentences[0].text
        assert (game.state.requests.other, game.state.is_my_move) == (None, True)


async def test_a_lessons_unknown_topic_is_passed_over(greeting):
    greeting[1]["view"]["instruction"] = {"topic": "juggling", "action": {"kind": "listen"}}
    async with game_that_answers(greeting) as game:
        assert (game.state.choices.instruction, game.state.is_my_move) == (None, True)


async def test_no_request_waits_for_ever(greeting, monkeypatch):
    monkeypatch.setattr(session_module, "ANSWER_SECONDS", 0.05)
    async with game_that_answers(greeting, {"type": "oracle"}) as game:
        game.ask_for_hint()
        assert "did not answer" in (await game.next_change()).sentences[0].text
        assert game.state.requests.other is None
        game.act(Action("listen"))
        assert "Reconnecting" in (await game.next_change()).sentences[0].text


async def test_a_position_that_cannot_be_read_ends_the_session_and_says_why(greeting):
    strange = {**greeting[1], "view": {**greeting[1]["view"], "phase": "overtime"}}
    async with game_that_answers(greeting, strange) as game:
        game.act(Action("listen"))
        with pytest.raises(Failure, match="unreadable_frame"):
            await game.next_change()


async def test_a_background_task_that_throws_is_heard_of(greeting, monkeypatch):
    async def broken(*_):
        raise ZeroDivisionError

    async with game_that_answers(greeting) as game:
        monkeypatch.setattr(Connection, "send", broken)
        game.ask_for_hint()
        with pytest.raises(Failure, match=r"client_failed.*ZeroDivisionError"):
            await game.next_change()
