"""What the seats file holds when a player leaves with a rematch on offer."""

import asyncio
from contextlib import asynccontextmanager

from revolver_client.files import saved_seats
from revolver_client.files.preferences import Preferences
from revolver_client.language.words import Words
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_client.plain.front_end import Plain
from revolver_noir.process.options import Options
from revolver_noir.seating.context import Context
from revolver_noir.your_games.game_list import GameList
from revolver_shared.address import Address
from tests.support.relay import Relay
from tests.support.wire import PATIENCE


def codes():
    return [seat.code for seat in saved_seats.saved_seats()]


@asynccontextmanager
async def offered(wire):
    """Ada has offered Bo a rematch, and quits at the end of the block."""
    ada, bo = await wire.table("hall foyer", "B resign")
    context = Context(Plain(Words("en"), "logical"), Options(), Preferences(), GameList(Preferences()))
    async with Relay(wire.port) as relay, asyncio.timeout(PATIENCE):
        session = await Session.open(await Connection.dial(Address("127.0.0.1", relay.port)), ada.resume)
        async with context.begun(session) as game:
            while not game.state.replay:
                await game.next_change()
            assert codes() == []
            game.play_again()
            assert codes() == [ada.code]  # even if the client is killed before any answer comes
            while not game.state.attendance.offers:
                await game.next_change()
            assert codes() == [ada.code]
            yield bo, relay


async def test_an_offer_that_nobody_took_leaves_no_seat(wire):
    async with offered(wire):
        pass
    assert codes() == []


async def test_a_rematch_that_crosses_with_the_leaving_is_saved_in_the_old_games_place(wire):
    async with offered(wire) as (bo, _):
        old = bo.code
        await bo.send(type="rematch")
        await bo.next("seated")
    assert codes() == [bo.code] != [old]


async def test_a_rematch_whose_greeting_was_lost_is_reached_through_the_old_seat(wire, processes):
    async with offered(wire) as (bo, relay):
        old, relay.loses = bo.code, {"down"}
        await bo.send(type="rematch")
        await bo.next("seated")
    assert codes() == [old]
    ada = processes.piped("resume", f"127.0.0.1:{wire.port}")
    await asyncio.to_thread(ada.expect, "Choose the room where you start")
    assert await asyncio.to_thread(ada.finish) == 0
    assert codes() == [bo.code]


async def test_a_replay_that_comes_after_the_rematch_has_begun_takes_its_seats_place(
    wire, own_home, monkeypatch
):
    ada, bo = await wire.table("hall foyer", "B resign")
    await bo.ask(type="rematch")
    session = await Session.open(await Connection.dial(Address("127.0.0.1", wire.port)), ada.resume)
    send, held = session.send, []
    monkeypatch.setattr(
        session, "send", lambda ask: held.append(ask) if ask["type"] == "record" else send(ask)
    )
    context = Context(Plain(Words("en"), "logical"), Options(), Preferences(), GameList(Preferences()))
    async with asyncio.timeout(PATIENCE), context.begun(session) as game:
        game.play_again()
        while game.state.code == ada.code:
            await game.next_change()
        assert set(codes()) == {ada.code, game.state.code}
        send(*held)
        while not (replays := list(own_home.glob("replays/*"))):
            told = await game.next_change()
        assert (codes(), replays[0].stem[-5:]) == ([game.state.code], ada.code)
        assert str(replays[0]) in told.sentences[0].text
