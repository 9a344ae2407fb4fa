"""Reaches behind a running server: into its database, and its memory."""

import sqlite3
import time
from contextlib import closing

from tests.support.wire import eventually


def sql(folder, script):
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db:
        db.executescript(script)


async def forget_all(wire, *clients, after=0):
    """Everyone leaves, and the server clears out as it would `after` seconds from now, by the calendar."""
    for client in clients:
        await client.websocket.close()
    registry = wire.server.registry
    await eventually(lambda: all(dealer.is_idle for dealer in registry.dealers.values()))
    await registry.sweep(time.time() + after, idle_seconds=0)


def run_on(wire, seconds):
    """As if the server had been running for so much longer."""
    database = wire.server.registry.store.database
    looked_at, uptime = database._last_look
    database._last_look = (looked_at, uptime + seconds)
