import asyncio
import socket
from ipaddress import ip_network
from urllib.parse import quote

import pytest
from websockets import InvalidStatus

from revolver_server import app
from revolver_server.net import binding, listener, websocket
from revolver_server.net.http import HttpHandler
from revolver_server.settings import Limits, Settings
from revolver_server.tables.registry import Registry
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from tests.support.wire import PATIENCE, Wire, eventually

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
    async def fail(self, websocket, request):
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
    wire = await serve(trusted_proxies=PROXY, limits=Limits(http_requests=(2, 0), handshakes=(1, 0)))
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


@pytest.mark.parametrize("limit", ["openings_an_address", "openings"])
async def test_the_oldest_silent_socket_gives_way(serve, monkeypatch, limit):
    monkeypatch.setattr(websocket, "REQUEST_SECONDS", 10 * PATIENCE)
    wire = await serve(limits=Limits(**{limit: 2}))
    (oldest, first), (other, second) = [await asyncio.open_connection("127.0.0.1", wire.port) for _ in "12"]
    assert (await wire.get("/healthz"))[0] == 200
    assert (await asyncio.wait_for(oldest.read(), PATIENCE), other.at_eof()) == (b"", False)
    first.close()
    second.close()


@pytest.mark.parametrize("request_", [b"", b"GET / HTTP/1.1\r\n", b"GET /" + b"a" * 5_000])
async def test_a_request_that_never_ends_is_dropped(wire, monkeypatch, request_):
    monkeypatch.setattr(websocket, "REQUEST_SECONDS", 0.1)
    assert await exchange(wire, request_) == b""


async def test_a_large_response_waits_for_a_slow_reader(wire, monkeypatch):
    body = "x" * 3_000_000

    async def route(self, websocket, request):
        return websocket.respond(200, body)

    monkeypatch.setattr(HttpHandler, "_route", route)
    reader, writer = await asyncio.open_connection("127.0.0.1", wire.port)
    writer.write(b"GET / HTTP/1.1\r\n\r\n")
    await reader.readline()
    await asyncio.sleep(1.5 * websocket.CLOSE_SECONDS)
    assert (await reader.read()).endswith(body.encode())
    writer.close()


async def test_an_offer_of_http_2_is_passed_over(wire):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABkAAQ"}
    assert [(await wire.get(path, **offer))[0] for path in ("/", "/server.json")] == [200, 200]


async def test_other_sites_cookies_keep_nobody_out(processes):
    async with Wire(processes.server().port) as wire:
        cookies = "; ".join(f"site{number}={'x' * 3000}" for number in range(10))
        assert (await wire.get("/", Cookie=cookies))[0] == 200
        assert await (await wire.connect(additional_headers={"Cookie": cookies})).is_quiet()


async def test_the_server_listens_again_after_asyncio_has_closed_its_socket(serve, monkeypatch):
    """That is what asyncio does on Windows when a client resets."""
    sockets, bind = [], binding.bind
    monkeypatch.setattr(binding, "bind", lambda *place: sockets.append(bind(*place)) or sockets[-1])
    monkeypatch.setattr(listener, "RECHECK_SECONDS", 0.01)
    wire = await serve()
    ada = await wire.enter(type="create", name="Ada")
    asyncio.get_running_loop().remove_reader(sockets[0])
    sockets[0].close()
    await eventually(lambda: len(sockets) == 2)
    await wire.enter(type="join", code=ada.code, name="Bo")
    assert (await ada.next())["view"]["phase"] == "setup"


def test_a_port_that_another_program_holds_on_loopback_is_passed_over(tmp_path, monkeypatch):
    """On Windows and macOS, binding every interface succeeds all the same."""
    monkeypatch.setattr(binding, "bind", lambda host, port: port)
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert binding.bind_first_free(Settings(tmp_path, port=taken, spare_ports=20)) > taken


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
