"""Takes each new socket as far as an HTTP response, or an open websocket.

It accepts for itself. asyncio's server sets up every waiting socket at once, before anyone knows whose they
are, and on Windows it stops listening when a client resets (cpython#93821).
"""

import asyncio
import errno
import logging
import re
import socket
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network

from websockets import CloseCode
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from revolver_server.net import pace
from revolver_server.net.http import HttpHandler
from revolver_server.net.limits import Limiter, client_address
from revolver_server.net.websocket import WebSocket
from revolver_server.settings import Settings
from revolver_server.tables.failures import log_failure
from revolver_shared.failure import Failure
from revolver_shared.network import parse_ip
from revolver_shared.protocol import LARGEST_FRAME

log = logging.getLogger(__name__)

# At DEBUG it would log frames, tokens and all; below CRITICAL, a traceback for each stray port scan.
_quiet = logging.getLogger("revolver_server.websockets")
_quiet.setLevel(logging.CRITICAL)

REQUEST_SECONDS = 3
LARGEST_REQUEST = 32 * 1024  # a browser also sends the cookies of other sites on the same host
SEND_BUFFER = 64 * 1024  # the system's own would grow to megabytes for each stalled client
MOST_SOCKETS = 65_536

_TLS_HANDSHAKE = b"\x16\x03"
_FORWARDED = re.compile(rb"\nx-forwarded-for:([^\r\n]*)", re.IGNORECASE)


class Listener:
    """Serves every socket that comes to one port."""

    def __init__(
        self,
        listening: socket.socket,
        proxies: Sequence[IPv4Network | IPv6Network],
        limiter: Limiter,
        http: HttpHandler,
        handle: Callable[[WebSocket], Awaitable[None]],
    ) -> None:
        self._listening, self._proxies = listening, proxies
        self._limiter, self._http, self._handle = limiter, http, handle
        self._tasks: dict[asyncio.Task[None], WebSocket | None] = {}
        self._openings: dict[socket.socket, str] = {}  # with the address that each counts against
        self._openings_of = Counter[str]()

    async def accept_for_ever(self) -> None:
        loop, has_warned = asyncio.get_running_loop(), False
        while True:
            try:
                client, (peer, *_) = await loop.sock_accept(self._listening)
            except OSError as error:  # any other is one client's, which has gone
                if error.errno == errno.EMFILE and not has_warned:
                    log.warning("the system allows no more open files, so new connections have to wait")
                    has_warned = True
                await asyncio.sleep(0.01)
                continue
            self._admit(client, peer)
            await asyncio.sleep(0)

    def stop_accepting(self) -> None:
        """Comes before the cancelling, or asyncio accepts for a cancelled task, and logs a traceback."""
        with suppress(NotImplementedError):  # the loop on Windows has no readers
            asyncio.get_running_loop().remove_reader(self._listening)

    async def close(self) -> None:
        for task, websocket in self._tasks.items():
            if websocket:
                websocket.hang_up(CloseCode.GOING_AWAY, "")
            else:
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _admit(self, client: socket.socket, peer: str) -> None:
        ip = parse_ip(peer)
        is_proxy = ip and any(ip in network for network in self._proxies)
        address = "" if is_proxy else client_address(peer, (), ())  # a proxy's client is not known yet
        if len(self._openings) >= self._limiter.limits.openings or not self._count_opening(client, address):
            return client.close()
        task = asyncio.create_task(self._serve(client, peer, address))
        self._tasks[task] = None
        task.add_done_callback(lambda task: self._forget(task, client))

    async def _serve(self, client: socket.socket, peer: str, address: str) -> None:
        try:
            websocket = await self._open(client, peer, address)
        except (OSError, EOFError):  # silent for too long, or gone
            return
        try:
            if websocket.request:
                began = time.thread_time()
                websocket.send_response(self._http.answer(websocket, websocket.request))
                self._limiter.opening_paces[websocket.address].charge(time.thread_time() - began)
            if websocket.state is not OPEN:
                return await websocket.finish_response()
            self._end_opening(client)
            self._tasks[asyncio.current_task()] = websocket  # type: ignore[index]
            websocket.start_keepalive()
            await self._handle(websocket)
        finally:
            websocket.transport.abort()

    async def _open(self, client: socket.socket, peer: str, address: str) -> WebSocket:
        try:
            head = await self._read_request(client, address)
            if not address:
                forwarded = [hops.decode("latin-1") for hops in _FORWARDED.findall(head)]
                address = client_address(peer, forwarded, self._proxies)
                if not self._count_opening(client, address):
                    raise EOFError
            await self._limiter.opening_paces[address].turn(pace.OPENING)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        except BaseException:
            client.close()
            raise
        protocol = ServerProtocol(max_size=LARGEST_FRAME, logger=_quiet)
        websocket = WebSocket(protocol, self._limiter, address, head)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: websocket, client)
        return websocket

    async def _read_request(self, client: socket.socket, address: str) -> bytes:
        loop, head = asyncio.get_running_loop(), b""
        deadline = loop.time() + REQUEST_SECONDS
        while b"\r\n\r\n" not in head:
            if address:
                await self._limiter.opening_paces[address].turn(pace.FRAME)
            async with asyncio.timeout_at(deadline):
                data = await loop.sock_recv(client, LARGEST_REQUEST)
            if not head and data.startswith(_TLS_HANDSHAKE):  # silence would look like a full server
                client.send(b"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n")
                raise EOFError
            if not data or len(head := head + data) > LARGEST_REQUEST:
                raise EOFError
        if not head.startswith((b"GET ", b"HEAD ")):  # the library hangs up on a body, and would give no 405
            return head.partition(b"\r\n")[0] + b"\r\n\r\n"
        return head

    def _count_opening(self, client: socket.socket, address: str) -> bool:
        if address and self._openings_of[address] >= self._limiter.limits.openings_an_address:
            return False
        self._end_opening(client)
        self._openings[client] = address
        self._openings_of[address] += 1
        return True

    def _end_opening(self, client: socket.socket) -> None:
        if (address := self._openings.pop(client, None)) is not None:
            self._openings_of[address] -= 1
            if not self._openings_of[address]:
                del self._openings_of[address]

    def _forget(self, task: asyncio.Task[None], client: socket.socket) -> None:
        del self._tasks[task]
        self._end_opening(client)
        if not task.cancelled() and (error := task.exception()):
            log_failure("a connection", error)


def listen(settings: Settings) -> socket.socket:
    """On the first port that is free, of those that the settings allow."""
    _allow_many_sockets()
    last = min(settings.port + settings.spare_ports, 65535)
    for port in range(settings.port, last + 1):
        try:
            listening = _bind(settings.host.strip("[]"), port)
        except (OSError, TypeError) as error:  # the second is for a name that DNS cannot spell
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise Failure("cannot_listen", host=settings.host or "*", port=port, detail=error) from None
        else:
            listening.setblocking(False)
            return listening
    raise Failure("port_in_use", port=settings.port)


def _bind(host: str, port: int) -> socket.socket:
    if host in ("", "::") and socket.has_dualstack_ipv6():
        return socket.create_server(("::", port), family=socket.AF_INET6, backlog=1024, dualstack_ipv6=True)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_SOCKETS if hard < 0 else min(hard, MOST_SOCKETS)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
