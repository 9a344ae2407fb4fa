"""Puts a server together, and takes it apart."""

import asyncio
import importlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import NamedTuple

from revolver_server.net.connection import Connection
from revolver_server.net.http import HttpHandler
from revolver_server.net.limits import Limiter
from revolver_server.net.listener import Listener, listen
from revolver_server.net.websocket import WebSocket
from revolver_server.settings import Settings
from revolver_server.store import Store
from revolver_server.store.mansion_file import BadMansion, load_mansion, standard_mansion
from revolver_server.tables.failures import log_failure
from revolver_server.tables.registry import Registry
from revolver_shared.failure import Failure
from revolver_shared.network import is_loopback

RESTART_SECONDS = 5  # after a background task has failed


class RunningServer(NamedTuple):
    """A server that is listening."""

    host: str
    port: int
    registry: Registry
    http: HttpHandler
    is_announced: bool
    limiter: Limiter


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[RunningServer]:
    try:
        mansion = load_mansion(settings.mansion) if settings.mansion else standard_mansion()
    except BadMansion as error:
        raise Failure("bad_mansion", detail=error) from None
    async with AsyncExitStack() as stack:
        store = Store(settings.data)
        stack.callback(store.close)
        listening = stack.enter_context(listen(settings))
        host, port = listening.getsockname()[:2]
        registry, limiter = Registry(settings, mansion, store), Limiter(settings.limits)
        http = HttpHandler(settings, limiter, mansion, store.server_id, host, port)
        is_announced = settings.discovery and not is_loopback(host)
        is_lan_only = is_announced and not settings.public_address

        async def handle(websocket: WebSocket) -> None:
            await Connection(websocket, registry, limiter, settings.password, is_lan_only).serve()

        listener = Listener(listening, settings.trusted_proxies, limiter, http, handle)
        chores = [
            _keep_running("accepting connections", listener.accept_for_ever),
            _keep_running("clearing out old tables", registry.sweep_for_ever),
        ]
        if is_announced:
            chores.append(
                _keep_running("announcing", lambda: _announce(registry, store.server_id, host, port))
            )
        try:
            yield RunningServer(host, port, registry, http, is_announced, limiter)
        finally:
            await _stop(listener, registry, chores)


def _keep_running(what: str, chore: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
    """A chore that fails is logged, and begun again."""

    async def run() -> None:
        while True:
            try:
                return await chore()
            except Exception as error:
                log_failure(what, error)
            await asyncio.sleep(RESTART_SECONDS)

    return asyncio.create_task(run())


async def _announce(registry: Registry, server_id: str, host: str, port: int) -> None:
    await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")  # slow, and games need not wait
    from revolver_server.net.discovery import Announcer

    await Announcer(registry, server_id, host, port).run()


async def _stop(listener: Listener, registry: Registry, chores: list[asyncio.Task[None]]) -> None:
    """Clients get two seconds to say goodbye. Every action that they heard of is on the disk already."""
    listener.stop_accepting()
    for chore in chores:
        chore.cancel()
    with suppress(TimeoutError):
        async with asyncio.timeout(2):
            await asyncio.gather(listener.close(), *chores, return_exceptions=True)
    registry.close()
