"""Between `join` and `seated`: lost answers, kills, and who is told a token or a password."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve as serve_websockets

from revolver_client.files import saved_seats
from revolver_client.files.preferences import Preferences
from tests.support.wire import eventually


class GoBetween:
    """Notes each request on its way to a server, and can mishandle the first `join`."""

    def __init__(self, port, mishap):
        self.requests, self.has_struck = [], False
        self._port, self._mishap = port, mishap

    async def handle(self, near):
        async def pass_down():
            with suppress(ConnectionClosed):
                async for frame in far:
                    if self._mishap and not self.has_struck:
                        self.has_struck = True
                        return near.transport.abort() if self._mishap == "cut" else None
                    await near.send(frame)

        async with connect(f"ws://127.0.0.1:{self._port}/v1", proxy=None) as far:
            passing = asyncio.create_task(pass_down())
            with suppress(ConnectionClosed):
                async for frame in near:
                    self.requests.append(json.loads(frame))
                    if self._mishap == "join lost" and not self.has_struck:
                        self.has_struck = True
                    else:
                        await far.send(frame)
            passing.cancel()

    def sent(self, field):
        return [request.get(field) for request in self.requests if request["type"] == "join"]


@asynccontextmanager
async def before(wire, mishap=None):
    def sign(_websocket, _request, response):
        response.headers["Revolver-Server"] = "the same"

    between = GoBetween(wire.port, mishap)
    async with serve_websockets(between.handle, "127.0.0.1", 0, process_response=sign) as server:
        between.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield between


async def run(processes, *arguments, **options):
    return await asyncio.to_thread(processes.run, *arguments, **options)


async def test_a_join_whose_answer_is_lost_is_sent_again(wire, processes):
    ada = await wire.enter(type="create", name="Ada")
    async with before(wire, "cut") as between:
        status, output = await run(processes, "join", between.address, ada.code, typed="start hall\n")
    assert (status, "You hide in the Hall" in output) == (0, True), output
    (seat,) = saved_seats.saved_seats()
    assert (between.sent("token"), seat.is_joining) == ([seat.token] * 2, False)


@pytest.mark.parametrize("mishap", ["answer lost", "join lost"])
@pytest.mark.parametrize("way_back", ["resume", "join"])
async def test_a_client_killed_while_joining_still_gets_the_seat(wire, processes, mishap, way_back):
    ada = await wire.enter(type="create", name="Ada")
    async with before(wire, mishap) as between:
        joining = ("join", between.address, ada.code)
        bo = processes.piped(*joining)
        await eventually(lambda: between.has_struck)
        bo.kill()
        status, output = await run(
            processes, *(joining if way_back == "join" else ["resume"]), typed="start hall\n"
        )
    assert (status, "You hide in the Hall" in output) == (0, True), output
    assert [(seat.opponent, seat.is_joining) for seat in saved_seats.saved_seats()] == [("Ada", False)]


async def test_a_refused_join_leaves_no_seat_and_no_token_is_used_twice(wire, processes):
    async with before(wire) as between:
        for _ in range(2):
            assert (await run(processes, "join", between.address, "AAAAA"))[0] == 1
    assert (len(set(between.sent("token"))), saved_seats.saved_seats()) == (2, [])


@pytest.mark.parametrize(
    ("wanted", "is_named", "typed", "sent"),
    [
        (None, True, (), [None]),
        ("mine", True, (), [None, "mine"]),
        ("theirs", False, (), [None]),
        ("theirs", False, ("--password", "theirs"), ["theirs"]),
    ],
    ids=["not asked for", "named and asked for", "found", "typed"],
)
async def test_who_is_told_the_password_variable(serve, processes, wanted, is_named, typed, sent):
    wire = await serve(password=wanted)
    ada = await wire.enter(type="create", name="Ada", password=wanted)
    async with before(wire) as between:
        Preferences().remember(server=between.address)
        address = [between.address] if is_named else []
        status, _ = await run(processes, "join", *address, ada.code, *typed, REVOLVER_PASSWORD="mine")
    assert (between.sent("password"), status) == (sent, 0 if sent[-1] == wanted else 1)
