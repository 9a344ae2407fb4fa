import asyncio
import errno
import socket
import struct
from ipaddress import ip_network
from urllib.parse import quote

import pytest
from websockets import InvalidStatus

from revolver_client.net.address import Address
from revolver_server import app
from revolver_server.net import listener
from revolver_server.net.http import HttpHandler
from revolver_server.settings import Limits, Settings
from revolver_server.tables.registry import Registry
from revolver_shared.failure import Failure
from tests.support.wire import PATIENCE, eventually

PROXY = (ip_network("127.0.0.1"),)


async def exchange(wire, request, source="127.0.0.1"):
    reader, writer = await asyncio.open_connection("127.0.0.1", wire.port, local_addr=(source, 0))
    try:
        writer.write(request)
        return await asyncio.wait_for(reader.read(), PATIENCE)
    except ConnectionResetError:
        return b""
    finally:
        writer.close()


@pytest.mark.parametrize("path", ["/", "/healthz", "/nowhere"])
async def test_head_gets_the_headers_of_get_and_no_body(wire, path):
    got, headed = [
        await exchange(wire, f"{method} {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        for method in ("GET", "HEAD")
    ]
    length = len(got.partition(b"\r\n\r\n")[2])
    assert length and f"Content-Length: {length}\r\n".encode() in headed
    assert (headed[:12], headed.partition(b"\r\n\r\n")[2]) == (got[:12], b"")


@pytest.mark.parametrize(
    "request_",
    [
        b"DELETE / HTTP/1.1\r\nHost: x\r\n\r\n",
        b"OPTIONS /v1 HTTP/1.1\r\nHost: x\r\n\r\n",
        b"POST /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 3\r\n\r\nabc",
        b"PUT / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
    ],
)
async def test_other_methods_are_not_allowed(wire, request_):
    response = await exchange(wire, request_)
    assert response.startswith(b"HTTP/1.1 405") and b"Allow: GET, HEAD" in response


async def test_a_failing_handler_is_logged_without_what_it_was_handling(wire, monkeypatch, caplog):
    def fail(self, websocket, request):
        raise KeyError(request.path)

    monkeypatch.setattr(HttpHandler, "_route", fail)
    assert (await wire.get("/?token=hunter2"))[0] == 500
    assert "KeyError" in caplog.text and "in fail" in caplog.text and "hunter2" not in caplog.text


@pytest.mark.parametrize("public", ["https://بازی.example/اسلحه", "http://بازی.example:81/" + quote("اسلحه")])
async def test_a_public_address_may_be_in_persian(serve, public):
    wire = await serve(public_address=public)
    for prefix in ("", "/" + quote("اسلحه"), "/" + quote("اسلحه").lower()):
        assert (await wire.get(f"{prefix}/"))[0] == 200
        told = (await wire.connect(f"{prefix}/v1")).websocket.response.headers["Revolver-Address"]
        assert Address.parse(told) == Address.parse(public)._replace(host="xn--mgbb5a23c.example")


async def test_a_public_name_that_dns_cannot_hold_is_refused(serve):
    with pytest.raises(Failure, match="bad_address"):
        await serve(public_address="ب" * 100 + ".example")


async def test_requests_and_handshakes_count_against_the_forwarded_address(serve):
    wire = await serve(trusted_proxies=PROXY, limits=Limits(pages=(2, 0), handshakes=(1, 0)))
    eve, ada = ({"X-Forwarded-For": f"198.51.100.{host}"} for host in (1, 2))
    assert [(await wire.get("/", **who))[0] for who in (eve, eve, eve, ada)] == [200, 200, 429, 200]
    await wire.connect(additional_headers=eve)
    with pytest.raises(InvalidStatus, match="429"):
        await wire.connect(additional_headers=eve)
    await wire.connect(additional_headers=ada)


async def test_a_handshake_that_is_slow_to_parse_is_refused(wire):
    with pytest.raises(InvalidStatus, match="431"):
        await wire.connect(subprotocols=["a"] * 2000)


async def test_a_party_behind_one_address_loads_its_pages_at_once(wire):
    async def browser():
        return [(await wire.get("/"))[0] for _ in range(5)]

    assert await asyncio.gather(*(browser() for _ in range(120))) == [[200] * 5] * 120


async def test_silent_sockets_use_up_only_their_own_address(serve, monkeypatch):
    monkeypatch.setattr(listener, "REQUEST_SECONDS", PATIENCE)
    wire, request = await serve(limits=Limits(openings_an_address=2)), b"GET /healthz HTTP/1.1\r\n\r\n"
    with (
        socket.create_connection(("127.0.0.1", wire.port)),
        socket.create_connection(("127.0.0.1", wire.port)),
    ):
        assert await exchange(wire, request) == b""
        assert (await exchange(wire, request, source="127.0.0.2")).endswith(b"ok\n")


@pytest.mark.parametrize("request_", [b"", b"GET / HTTP/1.1\r\n", b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 9000])
async def test_a_request_that_never_ends_is_dropped(wire, monkeypatch, request_):
    monkeypatch.setattr(listener, "REQUEST_SECONDS", 0.1)
    assert await exchange(wire, request_) == b""


async def test_a_large_response_waits_for_a_slow_reader(wire, monkeypatch):
    body = "x" * 3_000_000
    monkeypatch.setattr("revolver_server.net.websocket.CLOSE_SECONDS", 0)
    monkeypatch.setattr(HttpHandler, "_route", lambda self, websocket, request: websocket.respond(200, body))
    assert (await wire.get("/"))[1].endswith(body)
    await eventually(lambda: not wire.server.limiter.outboxes.size)


async def test_the_server_listens_on_after_a_client_resets(serve, monkeypatch):
    """On Windows, the reset makes the accept itself fail."""
    loop, failures = asyncio.get_running_loop(), [OSError(errno.EINVAL, "The network name is gone")]
    accept = loop.sock_accept

    async def accept_as_on_windows(listening):
        client, peer = await accept(listening)
        if failures:
            client.close()
            raise failures.pop()
        return client, peer

    monkeypatch.setattr(loop, "sock_accept", accept_as_on_windows)
    wire = await serve()
    for _ in range(2):
        with socket.create_connection(("127.0.0.1", wire.port)) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert ((await wire.get("/healthz"))[0], failures) == (200, [])


async def test_a_background_task_that_fails_is_logged_and_begun_again(serve, monkeypatch, caplog):
    sweeps = []

    async def sweep(self, *_):
        sweeps.append(self)
        raise ZeroDivisionError

    monkeypatch.setattr(app, "RESTART_SECONDS", 0.01)
    monkeypatch.setattr(Registry, "sweep", sweep)
    await serve()
    await eventually(lambda: len(sweeps) > 1)
    assert "clearing out old tables failed: ZeroDivisionError" in caplog.text


async def test_a_client_that_comes_just_as_the_server_stops_leaves_no_traceback(tmp_path, caplog):
    with socket.socket() as late:
        async with app.running(Settings(host="127.0.0.1", port=0, data=tmp_path)) as server:
            await asyncio.sleep(0)  # it now waits for a client
            late.connect(("127.0.0.1", server.port))
            await asyncio.sleep(0)  # the loop has seen this one, and will accept it next
    assert [record.message for record in caplog.records if record.exc_info] == []
