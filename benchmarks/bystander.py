"""One table that plays at a steady pace: first in quiet, and then while another process loads the server."""

import asyncio
import multiprocessing
import os
import statistics
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from benchmarks import load
from benchmarks.servers import Started

EVERY = 0.01  # seconds from one of the table's actions to the next


class Waits(NamedTuple):
    """From an action to both of its updates, in milliseconds."""

    p99: float
    worst: float

    @classmethod
    def of(cls, seconds: list[float]) -> "Waits":
        return cls(statistics.quantiles(seconds, n=100)[-1] * 1000, max(seconds) * 1000)


class Disturbance(NamedTuple):
    quiet: Waits
    loaded: Waits
    busy: float  # the share of a core that the server took under the load


async def disturb(server: Started, nuisance: Callable[[], Awaitable[None]], seconds: float) -> Disturbance:
    """So many seconds of quiet, and as many of the nuisance, which must run until it is stopped."""
    tables = await load.seated(server.port, 1, [load.random_game(seed) for seed in range(40)])
    actions = int(seconds / EVERY)
    await load.play(tables, 100)
    quiet = await load.play(tables, actions, every=EVERY)
    annoying = multiprocessing.get_context("fork").Process(target=_annoy, args=(nuisance, seconds + 30))
    annoying.start()
    try:
        before = server.cpu_seconds
        loaded = await load.play(tables, actions, every=EVERY)
        busy = (server.cpu_seconds - before) / seconds
        if not annoying.is_alive():
            raise RuntimeError(f"the load {nuisance.__name__} stopped early")
    finally:
        annoying.kill()
        annoying.join()
        tables[0].close()
    return Disturbance(Waits.of(quiet), Waits.of(loaded), busy)


def _annoy(nuisance: Callable[[], Awaitable[None]], seconds: float) -> None:
    """In a process of its own, so that the measured players wait only for the server."""
    os.nice(19)  # in life it has a machine of its own
    with suppress(TimeoutError):
        asyncio.run(asyncio.wait_for(nuisance(), seconds))
