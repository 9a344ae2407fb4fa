"""Slow links, proxies and whatever else stands in the way. Every name here leads to loopback."""

import asyncio
import socket
from contextlib import AsyncExitStack, suppress

import pytest
import truststore
from websockets import ConnectionClosed

from revolver_client.language.words import Words
from revolver_client.net import websocket as websocket_module
from revolver_client.net.connection import Connection
from revolver_client.net.dialling import dial_any
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from tests.support.processes import free_port
from tests.support.relay import Relay
from tests.support.wire import PATIENCE

CREATE = {"type": "create", "name": "Ada"}
FAR = Address("noir.invalid")


@pytest.fixture(autouse=True)
def names(monkeypatch):
    known, real = {}, socket.getaddrinfo

    def look_up(host, port, *arguments, **options):
        if host != "127.0.0.1" and host not in known:
            raise socket.gaierror(socket.EAI_NONAME, host)
        ports = known.get(host, [port])
        return [entry for each in ports for entry in real("127.0.0.1", each, *arguments, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


@pytest.fixture
async def listen():
    async with AsyncExitStack() as stack:

        async def start(handle):
            async def guarded(reader, writer):
                with suppress(OSError, EOFError, asyncio.CancelledError):
                    await handle(reader, writer)
                writer.close()

            server = await asyncio.start_server(guarded, "127.0.0.1", 0)
            stack.callback(server.close)
            return server.sockets[0].getsockname()[1]

        yield start


def answering(response):
    async def handle(reader, writer):
        await reader.read(4096)
        writer.write(response.encode())

    return handle


def status(code, body="", headers=""):
    return f"HTTP/1.1 {code} X\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}"


async def pass_on(reader, writer, port, piece=65536, pause=0):
    async def pump(source, sink, piece, pause):
        while data := await source.read(piece):
            sink.write(data)
            await asyncio.sleep(pause)
        sink.close()

    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(pump(reader, far_writer, 65536, 0), pump(far_reader, writer, piece, pause))


async def failure_at(address):
    with pytest.raises(Failure) as failed:
        await Connection.dial(address)
    assert Words("fa").failure(failed.value)
    return failed.value.cause, Words("en").failure(failed.value)


async def is_seated_at(address):
    connection = await Connection.dial(address)
    with connection.cut_on_failure():
        reply = await connection.ask(CREATE)
    connection.cut()
    return reply["type"] == "seated"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(websocket_module, "QUIET_SECONDS", 0.05)
    monkeypatch.setattr(websocket_module, "PONG_SECONDS", 0.4)


async def test_a_frame_that_takes_longer_than_a_ping_may_arrives(wire, listen, impatient):
    port = await listen(lambda reader, writer: pass_on(reader, writer, wire.port, piece=8, pause=0.012))
    assert await is_seated_at(Address("127.0.0.1", port))


async def test_a_link_that_carries_nothing_is_dropped(wire, impatient):
    async with Relay(wire.port) as relay, asyncio.timeout(PATIENCE):
        connection = await Connection.dial(Address("127.0.0.1", relay.port))
        relay.loses = {"down"}
        with pytest.raises(ConnectionClosed):
            await connection.receive()


async def test_a_names_dead_address_does_not_hide_its_live_one(wire, names):
    dead = socket.create_server(("127.0.0.1", 0), backlog=0)
    with dead, socket.create_connection(dead.getsockname()):  # fills its queue, so the next gets no answer
        names[FAR.host] = [dead.getsockname()[1], wire.port]
        assert await is_seated_at(FAR)


async def test_a_name_in_persian_letters_is_dialled(wire, names):
    address = Address.parse(f"بازی۲.invalid:{wire.port}".replace("1", "۱"))
    names[f"xn--{'بازی۲'.encode('punycode').decode()}.invalid"] = [wire.port]
    assert (await is_seated_at(address), Address.parse(address.url)) == (True, address)


@pytest.mark.parametrize(
    ("variable", "value"),
    [("https_proxy", "socks5h://{}"), ("ALL_PROXY", "socks://{}/"), ("all_proxy", '"SOCKS5H://{}"\r')],
)
async def test_a_socks_proxy_is_used_and_given_the_name(wire, listen, monkeypatch, variable, value):
    asked = []

    async def socks(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\x05\x00")
        asked.append((await reader.readexactly((await reader.readexactly(5))[4] + 2))[:-2].decode())
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        await pass_on(reader, writer, wire.port)

    monkeypatch.setenv(variable, value.format(f"127.0.0.1:{await listen(socks)}"))
    assert (await is_seated_at(FAR), asked) == (True, [FAR.host])


async def test_an_http_proxy_needs_no_scheme(wire, listen, monkeypatch):
    async def tunnel(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await pass_on(reader, writer, wire.port)

    monkeypatch.setenv("https_proxy", f"127.0.0.1:{await listen(tunnel)}")
    assert await is_seated_at(FAR)


@pytest.mark.parametrize(
    ("proxy", "cause"),
    [
        ("http://me:hush@127.0.0.1:{closed}", "proxy_down"),
        ("socks5h://me:hush@127.0.0.1:{closed}", "proxy_down"),
        ("http://me:hush@proxy.invalid:1", "proxy_down"),
        ("http://me:hush@127.0.0.1:{refusing}", "proxy_wants_password"),
        ("socks5h://me:hush@127.0.0.1:{refusing}", "proxy_refused"),
        ("ftp://me:hush@127.0.0.1:{closed}", "bad_proxy"),
        ("http://me:hush@127.0.0.1:port", "bad_proxy"),
    ],
)
async def test_a_proxys_fault_is_laid_on_the_proxy_and_its_password_is_not_shown(
    listen, monkeypatch, proxy, cause
):
    monkeypatch.setenv(
        "https_proxy", proxy.format(closed=free_port(), refusing=await listen(answering(status(407))))
    )
    found, sentence = await failure_at(FAR)
    assert (found, "hush" in sentence) == (cause, False)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        ("", "hung_up"),
        ("SSH-2.0-OpenSSH\r\n", "not_this_game"),
        (status(404), "not_this_game"),
        (status(403), "blocked"),
        (status(500), "web_server_failed"),
        (status(500, headers="Revolver-Protocols: 1\r\n"), "server_failed"),
        (status(502), "down_behind_proxy"),
        (status(429), "busy"),
        (status(301, headers="Location: https://noir.invalid/v1\r\n"), "redirected"),
        (status(302, headers="Location: https://noir.invalid/v1\r\n"), "redirected"),
        (status(401, headers="WWW-Authenticate: Basic\r\n"), "sign_in"),
        (status(302, headers="Location: https://auth.invalid/?rd=https://noir.invalid/v1\r\n"), "sign_in"),
        (status(303, headers="Location: /oauth2/start\r\n"), "sign_in"),
        (status(302, headers="Location: http://[\r\n"), "not_this_game"),
        (status(400, "The plain HTTP request was sent to HTTPS port"), "needs_https"),
    ],
    ids=lambda value: value[:12],
)
async def test_what_answers_in_the_servers_place_is_named(listen, response, cause):
    assert (await failure_at(Address("127.0.0.1", await listen(answering(response)))))[0] == cause


async def test_a_redirect_to_another_server_is_named_and_not_followed(wire, listen):
    elsewhere = f"ws://127.0.0.1:{wire.port}/v1"
    port = await listen(answering(status(307, headers=f"Location: {elsewhere}\r\n")))
    cause, sentence = await failure_at(Address("127.0.0.1", port))
    assert (cause, elsewhere in sentence) == ("redirected", True)


@pytest.mark.parametrize("variable", [None, "SSL_CERT_FILE"])
async def test_https_asks_the_systems_own_store_unless_a_variable_names_another(
    listen, monkeypatch, variable
):
    wrapped, wrap = [], truststore.SSLContext.wrap_bio
    monkeypatch.setattr(
        truststore.SSLContext, "wrap_bio", lambda *one, **other: wrapped.append(1) or wrap(*one, **other)
    )
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, "authorities.pem" if name == variable else "")
    cause, _ = await failure_at(Address("127.0.0.1", await listen(answering(status(400))), is_secure=True))
    assert (cause, bool(wrapped)) == ("tls", variable is None)


async def test_of_several_addresses_the_one_that_answered_is_reported(listen):
    ports = free_port(), await listen(answering(status(429)))
    with pytest.raises(Failure, match="busy"):
        await dial_any([Address("127.0.0.1", port) for port in ports])
