import json

import pytest
from websockets.asyncio.server import serve as serve_websockets

from revolver_client.credentials import Credentials
from revolver_client.net import connection as connection_module
from revolver_client.net.connection import Connection
from revolver_client.net.dialling import dial_seat
from revolver_client.net.session import Session
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from tests.support.relay import Relay


async def failure_of(handler, **options):
    async with serve_websockets(handler, "127.0.0.1", 0, **options) as other:
        with pytest.raises(Failure) as failed:
            address = Address("127.0.0.1", other.sockets[0].getsockname()[1])
            await Session.open(await Connection.dial(address), {"type": "create", "name": "Ada"})
    return failed.value.cause


async def test_each_kind_of_wrong_server_is_told_apart(wire, monkeypatch):
    async def chatter(websocket):
        await websocket.send("hello")

    async def echo(websocket):
        async for frame in websocket:
            await websocket.send(frame)

    def speak_only_version_2(websocket, _):
        response = websocket.respond(404, "")
        response.headers["Revolver-Protocols"] = "2"
        return response

    monkeypatch.setattr(connection_module, "REPLY_SECONDS", 0.2)
    assert await failure_of(chatter) == await failure_of(echo) == "not_this_game"
    assert (
        await failure_of(echo, process_request=lambda websocket, _: websocket.respond(200, "hi"))
        == "not_this_game"
    )
    assert await failure_of(echo, process_request=speak_only_version_2) == "other_protocol"
    with pytest.raises(Failure, match="wrong_path"):
        await Connection.dial(Address("127.0.0.1", wire.port, prefix="/typo"))


async def test_a_proxy_variable_does_not_capture_a_nearby_server(wire, monkeypatch):
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:9")
    connection = await Connection.dial(Address("127.0.0.1", wire.port))
    assert (await connection.ask({"type": "create", "name": "Ada"}))["type"] == "seated"
    await connection.close()


async def test_an_impostor_never_gets_the_token():
    heard = []

    async def impostor(websocket):
        async for frame in websocket:
            heard.append(frame)
            await websocket.send('{"type": "news_from_the_future"}')
            await websocket.send(
                json.dumps({"type": "proof", "proof": json.loads(frame)["claim"], "direct": True})
            )

    async with serve_websockets(impostor, "127.0.0.1", 0) as other:
        with pytest.raises(Failure, match="impostor"):
            address = Address("127.0.0.1", other.sockets[0].getsockname()[1])
            await dial_seat(address, Credentials("K7QMX", "the-token"), may_search=False)
    assert len(heard) == 1 and "the-token" not in heard[0]


async def test_a_relayed_proof_does_not_pass_as_direct(wire):
    ada = await wire.enter(type="create", name="Ada")
    async with Relay(wire.port) as relay:
        for port in (wire.port, relay.port):
            connection = await Connection.dial(Address("127.0.0.1", port))
            await connection.demand_proof(ada.code, ada.seated["token"], must_be_direct=port == wire.port)
        with pytest.raises(Failure, match="impostor"):
            await connection.demand_proof(ada.code, ada.seated["token"], must_be_direct=True)
