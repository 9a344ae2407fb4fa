import sqlite3
from contextlib import closing

import pytest

from revolver_client.files import saved_seats
from revolver_client.language.words import Words
from revolver_client.live.archive import Archive
from revolver_client.live.game import LiveGame
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_shared.address import Address
from revolver_shared.wire.actions import Action
from tests.support.live import told_until
from tests.support.relay import Relay
from tests.support.wire import eventually


@pytest.fixture
async def resume():
    sessions = []

    async def begin(port, client, archive=None):
        sessions.append(await Session.open(await Connection.dial(Address("127.0.0.1", port)), client.resume))
        return await LiveGame.begin(Words("en"), sessions[-1], archive)

    yield begin
    for session in sessions:
        await session.close()


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the action is lost", "its answer is lost"])
async def test_an_action_in_flight_when_the_connection_drops_happens_once(wire, resume, lost):
    ada, _ = await wire.table("hall foyer")
    async with Relay(wire.port) as relay:
        game = await resume(relay.port, ada)
        relay.loses = {lost}
        game.act(Action("move", "library"))
        await eventually(lambda: relay.lost)
        relay.cut()
        told = await told_until(game, lambda _: game.state.log.seq == 3)
        game.act(Action("end_turn"))
        told += await told_until(game, lambda _: game.state.log.seq == 4)
    assert told == [
        "The connection is lost. Reconnecting...",
        "Connected again.",
        "You move to the Library.",
        "You end the turn.",
    ]


async def test_an_action_that_could_not_be_saved_is_sent_again(wire, resume, tmp_path):
    ada, _ = await wire.table("hall foyer")
    game = await resume(wire.port, ada)
    with closing(sqlite3.connect(tmp_path / "data0/games.sqlite3")) as meddler:
        meddler.execute("BEGIN IMMEDIATE")
        game.act(Action("listen"))
        assert "cannot save" in (await told_until(game, any))[0]
    assert await told_until(game, any) == ["You listen."]


async def test_a_seat_is_forgotten_only_once_its_replay_is_saved(wire, resume, own_home):
    ada, bo = await wire.table("hall foyer")
    game = await resume(wire.port, ada, Archive())
    (own_home / "replays").touch()  # in the folder's way
    await bo.act("resign")
    assert "Cannot write" in (await told_until(game, lambda _: game.state.replay))[-1]
    assert [seat.code for seat in saved_seats.saved_seats()] == [ada.code]

    (own_home / "replays").unlink()
    await bo.send(type="chat", text="well played")
    assert "The replay is saved" in (await told_until(game, any))[-1]
    assert saved_seats.saved_seats() == []


async def test_a_seat_that_could_not_be_saved_is_tried_again(wire, resume, own_home):
    ada, _ = await wire.table("hall foyer")
    own_home.touch()  # in the folder's way
    game = await resume(wire.port, ada, Archive())
    assert sum("could not be saved" in sentence.text for sentence in game.state.log.sentences) == 1

    own_home.unlink()
    game.act(Action("listen"))
    await told_until(game, any)
    assert [(seat.code, seat.opponent) for seat in saved_seats.saved_seats()] == [(ada.code, "Bo")]


async def test_the_refusal_of_an_action_that_was_sent_twice_does_not_cost_the_next(wire, resume):
    ada, _ = await wire.table("hall foyer")
    async with Relay(wire.port) as relay:
        game = await resume(relay.port, ada)
        relay.cut()
        await told_until(game, lambda told: "Connected again." in told)
        game.act(Action("set_trap"))  # before the history has been read, which sends it again
        await told_until(game, lambda _: game.state.log.seq == 3)
        await eventually(lambda: not game._queue.empty())
        relay.loses = {"up"}
        game.act(Action("end_turn"))
        assert (await game.next_change()).sentences == ()
        relay.cut()
        assert (await told_until(game, lambda _: game.state.log.seq == 4))[-1] == "You end the turn."
