"""Puts a server together, and takes it apart."""

import asyncio
import errno
import importlib
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import NamedTuple

from websockets.asyncio.server import Server, ServerConnection, serve

from revolver_server.net.connection import Connection
from revolver_server.net.http import HttpHandler
from revolver_server.net.limits import Limiter
from revolver_server.net.websocket import WebSocket
from revolver_server.settings import Settings
from revolver_server.store import Store
from revolver_server.store.mansion_file import BadMansion, load_mansion, standard_mansion
from revolver_server.tables.registry import Registry
from revolver_shared.failure import Failure
from revolver_shared.network import discovery_allowed, is_loopback
from revolver_shared.protocol import LARGEST_FRAME

# At DEBUG it would log frames, tokens and all; below CRITICAL, a traceback for each stray port scan.
_quiet = logging.getLogger("revolver_server.websockets")
_quiet.setLevel(logging.CRITICAL)


class RunningServer(NamedTuple):
    """A server that is listening."""

    host: str
    port: int
    registry: Registry
    http: HttpHandler
    is_announced: bool


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[RunningServer]:
    try:
        mansion = load_mansion(settings.mansion) if settings.mansion else standard_mansion()
    except BadMansion as error:
        raise Failure("bad_mansion", detail=error) from None
    async with AsyncExitStack() as stack:
        store = Store(settings.data)
        stack.callback(store.close)
        listener = stack.enter_context(_listen(settings))
        host, port = listener.getsockname()[:2]
        registry, limiter = Registry(settings, mansion, store), Limiter(settings.limits)
        http = HttpHandler(settings, limiter, store.server_id, host, port)

        async def handle(websocket: ServerConnection) -> None:
            assert isinstance(websocket, WebSocket)
            await Connection(websocket, registry, limiter, settings.password).serve()

        server = await serve(
            handle,
            sock=listener,
            backlog=1024,
            create_connection=WebSocket,
            process_request=http.check,
            process_response=http.sign,
            server_header=None,
            compression=None,
            max_size=LARGEST_FRAME,
            open_timeout=3,
            close_timeout=1,
            ping_timeout=15,
            logger=_quiet,
        )
        chores = [asyncio.create_task(registry.sweep_for_ever())]
        is_announced = settings.discovery and discovery_allowed() and not is_loopback(host)
        if is_announced:
            chores.append(asyncio.create_task(_announce(registry, store.server_id, host, port)))
        try:
            yield RunningServer(host, port, registry, http, is_announced)
        finally:
            await _stop(server, registry, chores)


async def _announce(registry: Registry, server_id: str, host: str, port: int) -> None:
    await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")  # slow, and games need not wait
    from revolver_server.net.discovery import Announcer

    await Announcer(registry, server_id, host, port).run()


async def _stop(server: Server, registry: Registry, chores: list[asyncio.Task[None]]) -> None:
    """Clients get two seconds to say goodbye. Every action that they heard of is on the disk already."""
    for chore in chores:
        chore.cancel()
    server.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(2):
            await asyncio.gather(server.wait_closed(), *chores, return_exceptions=True)
    for websocket in list(server.all_connections):
        websocket.transport.abort()
    for handler in server.handler_tasks:
        handler.cancel()
    registry.close()


def _listen(settings: Settings) -> socket.socket:
    last = min(settings.port + settings.spare_ports, 65535)
    for port in range(settings.port, last + 1):
        try:
            return _bind(settings.host.strip("[]"), port)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise Failure("cannot_listen", host=settings.host or "*", port=port, detail=error) from None
    raise Failure("port_in_use", port=settings.port)


def _bind(host: str, port: int) -> socket.socket:
    if host in ("", "::") and socket.has_dualstack_ipv6():
        return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
