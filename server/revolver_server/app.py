"""Puts a server together, and takes it apart."""

import asyncio
import importlib
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

from revolver_server.net.binding import bind_first_free
from revolver_server.net.connection import Connection
from revolver_server.net.http import HttpHandler
from revolver_server.net.limits import Limiter
from revolver_server.net.listener import Listener
from revolver_server.net.services import Services
from revolver_server.players.alerts import Alerter
from revolver_server.players.ntfy import Ntfy
from revolver_server.players.removal import Remover
from revolver_server.players.roster import Roster
from revolver_server.players.signing_in import Reception
from revolver_server.players.standings import League
from revolver_server.settings import Settings
from revolver_server.store import NotSaved, Store
from revolver_server.store.mansion_file import BadMansion, load_mansion, standard_mansion
from revolver_server.tables.failures import log_failure
from revolver_server.tables.registry import Registry
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.network import is_loopback

log = logging.getLogger(__name__)

RESTART_SECONDS = 5  # after a background task has failed
SWEEP_SECONDS = 60
POLL_SECONDS = 0.5  # for alerts that are due, and for the operator's orders

Chore = Callable[[], Awaitable[None]]


class RunningServer(NamedTuple):
    """A server that is listening."""

    host: str
    port: int
    registry: Registry
    http: HttpHandler
    is_announced: bool
    limiter: Limiter
    remover: Remover
    server_id: str


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[RunningServer]:
    try:
        mansion = load_mansion(settings.mansion) if settings.mansion else standard_mansion()
    except BadMansion as error:
        raise Failure("bad_mansion", detail=error) from None
    if settings.alerts_url and not settings.public_address:
        raise Failure("alerts_need_address")
    async with AsyncExitStack() as stack:
        store = Store(settings.data, has_alerts=bool(settings.alerts_url))
        stack.callback(store.close)
        listening = stack.enter_context(bind_first_free(settings))
        host, port = listening.getsockname()[:2]
        server_id = store.database.server_id
        is_announced = settings.discovery and not is_loopback(host)
        registry = Registry(settings, mansion, store)
        services = _services(settings, registry, is_announced)
        remover = Remover(registry, services.roster)
        http = HttpHandler(settings, services.limiter, mansion, server_id, host, port)
        listener = Listener(
            listening, services.limiter, http, lambda socket: Connection(socket, services).serve()
        )
        await listener.start()

        chores = [
            _keep_running("listening", listener.keep_listening),
            _repeat("clearing out old tables", partial(_sweep, registry, remover), SWEEP_SECONDS),
            _repeat("the operator's order", remover.carry_out_orders, POLL_SECONDS),
        ]
        if services.alerter:
            chores.append(_repeat("sending alerts", services.alerter.send_what_is_due, POLL_SECONDS))
        if is_announced:
            chores.append(_keep_running("announcing", partial(_announce, registry, host, port)))
        try:
            yield RunningServer(
                host, port, registry, http, is_announced, services.limiter, remover, server_id
            )
        finally:
            await _stop(listener, registry, chores)


def _services(settings: Settings, registry: Registry, is_announced: bool) -> Services:
    store, roster, alerter = registry.store, Roster(registry), None
    if settings.alerts_url and settings.public_address:
        ntfy = Ntfy(settings.alerts_url, settings.alerts_public_url)
        alerter = Alerter(store, roster, ntfy, Address.parse(settings.public_address))
    return Services(
        limiter=Limiter(settings.limits, settings.trusted_proxies),
        registry=registry,
        roster=roster,
        reception=Reception(roster, store, settings.password),
        league=League(registry),
        alerter=alerter,
        password=settings.password,
        is_lan_only=is_announced and not settings.public_address,
    )


def _keep_running(what: str, chore: Chore) -> asyncio.Task[None]:
    """A chore that fails is logged, and begun again."""

    async def run() -> None:
        while True:
            try:
                return await chore()
            except Exception as error:
                log_failure(what, error)
            await asyncio.sleep(RESTART_SECONDS)

    return asyncio.create_task(run())


def _repeat(what: str, chore: Chore, seconds: float) -> asyncio.Task[None]:
    async def again_and_again() -> None:
        while True:
            try:
                await chore()
            except (NotSaved, sqlite3.OperationalError) as error:
                log.warning("%s must wait for the disk: %s", what, error)
                await asyncio.sleep(SWEEP_SECONDS)
            await asyncio.sleep(seconds)

    return _keep_running(what, again_and_again)


async def _sweep(registry: Registry, remover: Remover) -> None:
    await registry.sweep(time.time())
    await remover.forget_unplayed(time.time())
    await registry.store.database.save_uptime()


async def _announce(registry: Registry, host: str, port: int) -> None:
    await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")  # slow, and games need not wait
    from revolver_server.net.discovery import Announcer

    await Announcer(registry.lobby, registry.store.database.server_id, host, port).run()


async def _stop(listener: Listener, registry: Registry, chores: list[asyncio.Task[None]]) -> None:
    """Clients get two seconds to say goodbye. Every action that they heard of is on the disk already."""
    for chore in chores:
        chore.cancel()
    with suppress(TimeoutError):
        async with asyncio.timeout(2):
            saving = registry.store.database.save_uptime()
            await asyncio.gather(listener.close(), saving, *chores, return_exceptions=True)
    registry.close()
