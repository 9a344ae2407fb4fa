import asyncio
import json
import sqlite3
from contextlib import closing
from ipaddress import ip_address

import pytest
from websockets.asyncio.server import serve as serve_websockets
from zeroconf import ServiceInfo

from revolver_client import link as link_module
from revolver_client import session as session_module
from revolver_client.address import Address
from revolver_client.link import Link
from revolver_client.nearby import read_announcement
from revolver_client.reach import reach_seat
from revolver_client.saved_seats import SavedSeat
from revolver_client.session import Session
from revolver_shared.actions import Action
from revolver_shared.errors import Failure
from revolver_shared.network import ranked
from revolver_shared.protocol import SERVICE
from tests.support.relay import Relay
from tests.support.wire import eventually


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("den", "ws://den:8765/v1"),
        (" Den.LAN:۹۰۰۰ ", "ws://den.lan:9000/v1"),
        ("https://example.org/games/noir/", "wss://example.org/games/noir/v1"),
        ("HTTP://example.org", "ws://example.org/v1"),
        ("wss://example.org:8443/v1", "wss://example.org:8443/v1"),
        ("2001:db8::1", "ws://[2001:db8::1]:8765/v1"),
        ('"[2001:db8::1]:9000"', "ws://[2001:db8::1]:9000/v1"),
    ],
)
def test_an_address(typed, url):
    address = Address.parse(typed)
    assert address.url == url
    assert Address.parse(str(address)) == Address.parse(url) == address


@pytest.mark.parametrize("typed", ["", "den:port", "den:99999", "den:0", "a b", "[::1", "ftp://den", "ws://"])
def test_what_is_no_address(typed):
    with pytest.raises(Failure, match="bad_address"):
        Address.parse(typed)


def test_real_interfaces_come_before_bridges_and_vpns():
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth0": "2001:db8::1"}
    interfaces |= {"eth1": "fe80::1", "eth2": "169.254.3.4", "wlan0": "192.168.1.5"}
    order = ranked([(name, ip_address(address)) for name, address in interfaces.items()])
    assert list(map(str, order)) == ["192.168.1.5", "2001:db8::1", "169.254.3.4", "172.17.0.1", "10.8.0.2"]


def test_an_announcement_is_untrusted():
    def heard(address="192.0.2.1", **properties):
        return read_announcement(
            ServiceInfo(SERVICE, f"x.{SERVICE}", 8765, properties=properties, parsed_addresses=[address])
        )

    assert heard(code="K7QMX", name=b"\x1b[2J\xff" + b"x" * 200).host == "[2J\ufffd" + "x" * 28
    assert heard(code="; rm") is None
    assert heard("127.0.0.1", code="K7QMX") is None


async def failure_of(handler, **options):
    async with serve_websockets(handler, "127.0.0.1", 0, **options) as other:
        with pytest.raises(Failure) as failed:
            address = Address("127.0.0.1", other.sockets[0].getsockname()[1])
            await Session.open(await Link.dial(address), {"type": "create", "name": "Ada"})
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

    monkeypatch.setattr(link_module, "REPLY_SECONDS", 0.2)
    assert await failure_of(chatter) == await failure_of(echo) == "not_this_game"
    assert (
        await failure_of(echo, process_request=lambda websocket, _: websocket.respond(200, "hi"))
        == "not_this_game"
    )
    assert await failure_of(echo, process_request=speak_only_version_2) == "other_protocol"
    with pytest.raises(Failure, match="wrong_path"):
        await Link.dial(Address("127.0.0.1", wire.port, prefix="/typo"))


async def test_a_proxy_variable_does_not_capture_a_nearby_server(wire, monkeypatch):
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:9")
    link = await Link.dial(Address("127.0.0.1", wire.port))
    assert (await link.ask({"type": "create", "name": "Ada"}))["type"] == "seated"
    await link.close()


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
            await reach_seat(
                SavedSeat("K7QMX", "the-token", f"ws://127.0.0.1:{other.sockets[0].getsockname()[1]}/v1")
            )
    assert len(heard) == 1 and "the-token" not in heard[0]


async def test_a_relayed_proof_does_not_pass_as_direct(wire):
    ada = await wire.enter(type="create", name="Ada")
    async with Relay(wire.port) as relay:
        for port in (wire.port, relay.port):
            link = await Link.dial(Address("127.0.0.1", port))
            await link.demand_proof(ada.code, ada.seated["token"], must_be_direct=port == wire.port)
        with pytest.raises(Failure, match="impostor"):
            await link.demand_proof(ada.code, ada.seated["token"], must_be_direct=True)


async def news_until(session, is_last):
    heard = []
    async with asyncio.timeout(20):
        while not heard or not is_last(heard[-1]):
            heard.append(await session.inbox.get())
    return heard


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the action is lost", "its answer is lost"])
async def test_an_action_in_flight_when_the_connection_drops_happens_once(wire, lost):
    ada, _ = await wire.table("hall foyer")
    async with Relay(wire.port) as relay:
        session = await Session.open(await Link.dial(Address("127.0.0.1", relay.port)), ada.resume)
        await news_until(session, lambda news: news["type"] == "update")
        relay.loses = {lost}
        session.act(2, Action("move", "library"))
        await eventually(lambda: relay.lost)
        relay.cut()
        heard = await news_until(session, lambda news: news.get("seq") == 3)
        session.act(3, Action("end_turn"))
        heard += await news_until(session, lambda news: news.get("seq") == 4)
        await session.close()
    assert [event["kind"] for news in heard for event in news.get("events", [])] == ["move", "end_turn"]
    assert [news.get("is_up") for news in heard if news["type"] in ("link", "error")] == [False, True]


async def test_an_action_that_could_not_be_saved_is_sent_again(wire, tmp_path):
    ada, _ = await wire.table("hall foyer")
    session = await Session.open(await Link.dial(Address("127.0.0.1", wire.port)), ada.resume)
    with closing(sqlite3.connect(tmp_path / "data0/games.sqlite3")) as meddler:
        meddler.execute("BEGIN IMMEDIATE")
        session.act(2, Action("listen"))
        await news_until(session, lambda news: news.get("code") == "unavailable")
    heard = await news_until(session, lambda news: news["type"] == "update")
    await session.close()
    assert heard[-1]["events"] == [{"kind": "listen", "seat": 0}]


async def test_the_wait_between_tries_doubles_up_to_a_cap(wire, monkeypatch):
    waits, sleep = [], asyncio.sleep

    class Hurried:
        def __getattr__(self, name):
            return getattr(asyncio, name)

        async def sleep(self, seconds):
            waits.append(seconds)
            await sleep(0)

    async with Relay(wire.port) as relay:
        session = await Session.open(
            await Link.dial(Address("127.0.0.1", relay.port)), {"type": "create", "name": "Ada"}
        )
        monkeypatch.setattr(session_module, "asyncio", Hurried())
        session.seat = SavedSeat(session.code, "token", session.seat.url)
    await eventually(lambda: len(waits) >= 8)
    await session.close()
    for wait, most in zip(waits, [0.25, 0.5, 1, 2, 4, 4, 4, 4], strict=False):
        assert 0.7 * most <= wait <= most
