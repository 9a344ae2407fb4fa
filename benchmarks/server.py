"""The server's cost, with storage and the notebook on, beside the floor's.

python -m benchmarks.server [--actions N] [MEASURE ...]
"""

import argparse
import asyncio
import gc
import os
import sqlite3
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks import load
from benchmarks.servers import Started, allow_sockets, floor_server, game_server

SLICE_ACTIONS = 10_000  # that one server plays before the next has its turn


class Case(NamedTuple):
    tables: int = 100
    is_floor: bool = False
    length: int | None = None  # of each game, in actions
    data: Path | None = None


@cache
def games(length: int | None = None) -> list[load.Script]:
    return [load.random_game(seed, length) for seed in range(20 if length else 300)]


def p99(seconds: Sequence[float]) -> str:
    return f"{statistics.quantiles(seconds, n=100)[-1] * 1000:.2f} ms"


class Bench:
    def __init__(self, scratch: Path, actions: int) -> None:
        self._scratch, self._slices = scratch, max(1, actions // SLICE_ACTIONS)
        self.frame_bytes = 0  # of an average update
        self.empty_bytes = 0  # the latest server's memory before anyone came

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    @asynccontextmanager
    async def tables(self, case: Case) -> AsyncIterator[tuple[Started, list[load.Table]]]:
        scripts, data = games(case.length), case.data or self.folder()
        with floor_server(self.frame_bytes) if case.is_floor else game_server(data) as server:
            self.empty_bytes = server.bytes_in_memory
            tables = await load.seated(server.port, case.tables, scripts)
            gc.collect()
            gc.disable()  # the players' own pauses would be counted against the server
            try:
                yield server, tables
            finally:
                gc.enable()
                for table in tables:
                    table.close()

    async def costs(self, *cases: Case) -> list[float]:
        """Microseconds of CPU an action, flat out, with the opening of each new game counted in.

        The servers run side by side and take turns, so that a machine whose speed drifts treats them alike.
        """
        for case in cases:
            games(case.length)  # drawing long games blocks, and seated players would miss the server's pings
        async with AsyncExitStack() as stack:
            started = [await stack.enter_async_context(self.tables(case)) for case in cases]
            for _, tables in started:
                await load.play(tables, 20)
            before = [server.cpu_seconds for server, _ in started]
            for _ in range(self._slices):
                for _, tables in started:
                    await load.play(tables, SLICE_ACTIONS // len(tables))
            spent = (server.cpu_seconds - was for (server, _), was in zip(started, before, strict=True))
            return [seconds / (self._slices * SLICE_ACTIONS) * 1e6 for seconds in spent]

    async def cpu(self) -> None:
        for _ in range(3):
            ours, floor = await self.costs(Case(), Case(is_floor=True))
            print(f"CPU an action, 100 tables: {ours:.0f} µs; floor {floor:.0f} µs; {ours / floor:.2f} times")

    async def latency(self) -> None:
        waits = []
        for is_floor in (False, True):
            async with self.tables(Case(1, is_floor)) as (_, tables):
                waits.append(await load.play(tables, 5_000))
        print(f"One table, p99: {p99(waits[0])}; floor {p99(waits[1])}; a bare sync {p99(self._syncs())}")

    async def computer(self) -> None:
        for level in ("normal", "hard"):
            async with self.tables(Case(1)) as (server, tables):
                others = asyncio.gather(
                    *(load.face_the_computer(server.port, level, 10_000) for _ in range(4))
                )
                waits = await load.play(tables, 1_000, every=0.01)
                if others.done():
                    others.result()
                others.cancel()
                await asyncio.gather(others, return_exceptions=True)
            print(f"One table, while four play {level}: p99 {p99(waits)}, worst {max(waits) * 1000:.0f} ms")

    async def review(self) -> None:
        for length in (100, 2_000):
            async with self.tables(Case(1, length=length)) as (_, [table]):
                first, *later = [await table.seconds_to_record() for _ in range(6)]
            print(f"A record of {length} actions: {first:.2f} s, then at most {max(later):.2f} s")

    async def memory(self) -> None:
        sizes = [await self._idle_game(Case(2_000, is_floor)) for is_floor in (False, True)]
        print(f"An idle game with both seats connected: {sizes[0]:.1f} KB; floor {sizes[1]:.1f} KB")

    async def start(self) -> None:
        print(f"An empty server: {self._start(lambda: game_server(self.folder()))}")
        print(f"An empty floor: {self._start(lambda: floor_server(self.frame_bytes))}")

    async def crowd(self) -> None:
        for name, is_floor in (("server", False), ("floor", True)):
            async with self.tables(Case(5_000, is_floor)) as (server, tables):
                await load.play(tables, 4)
                before = server.cpu_seconds
                waits = await load.play(tables, 12, every=5)
                busy, size = (server.cpu_seconds - before) / 60, server.bytes_in_memory / 1e6
            print(f"5,000 games acting every 5 s, {name}: p99 {p99(waits)}, worst {max(waits) * 1000:.0f} ms")
            print(f"  {busy:.0%} of a core, {size:.0f} MB")

    async def scale(self) -> None:
        stored = [self._stocked(count) for count in (10_000, 100_000)]
        comparisons = {
            "100 and 1,000 tables": (Case(), Case(1_000)),
            "100 and 1,000 tables, floor": (Case(is_floor=True), Case(1_000, is_floor=True)),
            "10,000 and 100,000 stored games": (Case(data=stored[0]), Case(data=stored[1])),
            "games of 200 and 2,000 actions": (Case(length=200), Case(length=2_000)),
        }
        for name, pair in comparisons.items():
            small, large = await self.costs(*pair)
            print(f"CPU an action, {name}: {small:.0f} and {large:.0f} µs")
        print(f"A server with 100,000 stored games: {self._start(lambda: game_server(stored[1]))}")

    async def _idle_game(self, case: Case) -> float:
        """In kilobytes."""
        async with self.tables(case) as (server, tables):
            await load.play(tables, 30)
            return (server.bytes_in_memory - self.empty_bytes) / len(tables) / 1000

    def _start(self, server: Callable[[], AbstractContextManager[Started]]) -> str:
        samples = []
        for _ in range(9):
            with server() as started:
                time.sleep(0.2)
                samples.append((started.bytes_in_memory / 1e6, started.seconds_to_answer))
        size, seconds = map(statistics.median, zip(*samples, strict=True))
        return f"{size:.1f} MB, answering after {seconds:.2f} s"

    def _syncs(self) -> list[float]:
        waits = []
        with (self.folder() / "sync").open("wb", buffering=0) as file:
            for _ in range(1_000):
                began = time.perf_counter()
                file.seek(0)
                file.write(bytes(4096))
                os.fsync(file.fileno())
                waits.append(time.perf_counter() - began)
        return waits

    def _stocked(self, count: int) -> Path:
        """A data folder with so many finished games: copies of the ones that calibration played."""
        data = self.folder()
        with closing(sqlite3.connect(self._played / "games.sqlite3")) as played:
            played.execute("VACUUM INTO ?", (str(data / "games.sqlite3"),))
        with closing(sqlite3.connect(data / "games.sqlite3")) as db, db:
            db.execute("DELETE FROM games WHERE ended_at IS NULL")
            for table in ("actions", "tokens"):
                db.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
            originals = [game for (game,) in db.execute("SELECT id FROM games")]
            others = ", ".join(
                name for _, name, *_ in db.execute("PRAGMA table_info(games)") if name not in ("id", "code")
            )
            for new in range(10**6, 10**6 + count - len(originals)):
                old = originals[new % len(originals)]
                db.execute(
                    f"INSERT INTO games (id, code, {others}) SELECT ?, ?, {others} FROM games WHERE id = ?",
                    (new, os.urandom(6).hex().upper(), old),
                )
                db.execute(
                    "INSERT INTO actions (game, seq, seat, kind, room, by_clock, at)"
                    " SELECT ?, seq, seat, kind, room, by_clock, at FROM actions WHERE game = ?",
                    (new, old),
                )
        return data

    async def calibrate(self) -> None:
        self._played = self.folder()
        async with self.tables(Case(100, data=self._played)) as (_, tables):
            actions = len(await load.play(tables, 400))
            self.frame_bytes = sum(table.bytes_heard for table in tables) // (2 * actions)
        length = statistics.mean(map(len, games()))
        print(f"Games have {length:.0f} actions, and updates {self.frame_bytes} bytes, on average.")


MEASURES = ("cpu", "latency", "computer", "review", "memory", "start", "crowd", "scale")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "measures", nargs="*", metavar="MEASURE", help=f"any of {', '.join(MEASURES)} (default: all)"
    )
    parser.add_argument("--actions", type=int, default=200_000, help="for each figure of CPU time")
    arguments = parser.parse_args()
    measures = arguments.measures or MEASURES
    if unknown := set(measures) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(unknown)}")
    allow_sockets()
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:  # a real disk, which /tmp may not be
        bench = Bench(Path(scratch), arguments.actions)
        await bench.calibrate()
        for measure in measures:
            await getattr(bench, measure)()


if __name__ == "__main__":
    asyncio.run(main())
