"""How much one address can slow another's table, and how much memory it can make the server take.

python -m benchmarks.fairness [--seconds N] [--actions N] [LOAD ...]
"""

import argparse
import asyncio
import gc
import multiprocessing
import os
import re
import resource
import shutil
import statistics
import tempfile
from contextlib import suppress
from pathlib import Path

from benchmarks import load
from benchmarks.nuisances import LOADS, TOKEN, Nuisance
from benchmarks.servers import Started, game_server
from revolver_server.game.steps import plan
from revolver_server.game.table import Entry, Holder, Table, Terms
from revolver_server.rules.transition import LAST_ACTION
from revolver_server.store import Store
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables.registry import new_code
from revolver_shared.wire.actions import Action
from revolver_shared.wire.protocol import token_hash

STORED_GAMES, COMPUTER_GAMES = 60, 8
MEMORY_CAP = 500_000_000
EVERY = 0.01  # seconds from one of the measured table's actions to the next

_HARMLESS = ("answer", "effect", "listen", "end_turn")


def long_log(actions: int, version: int | None) -> list[Entry]:
    """A game of about so many actions, which stops at seat 0's move. Both stay where the free echo is."""
    mansion, log = standard_mansion(), list[Entry]()
    match = Terms(mansion).new_match(0, ["Ada", "Bo"], version)
    start = Action("start", next(room.id for room in mansion.rooms if room.effect == "echo"))
    while len(log) < actions or match.to_act() != [0]:
        seat = match.to_act()[0]
        legal = match.legal(seat)
        harmless = [each for kind in _HARMLESS for each in legal if each.kind == kind]
        action = start if start in legal else harmless[0]
        log.append(Entry(seat, action))
        match.act(seat, action)
    return log


async def stock(data: Path, actions: int) -> tuple[list[str], list[str]]:
    """The codes of long finished games, and of long games against the computer."""
    version = 1 if actions >= LAST_ACTION else None  # of the rules, of which the first allows longer games
    store, log, mansion = Store(data), long_log(actions, version), standard_mansion()

    async def add(terms: Terms, entries: list[Entry]) -> str:
        match, tokens = terms.new_match(0, ["Ada", "Bo"], version), {token_hash(TOKEN): Holder(0)}
        table = Table(next(store.games.ids), new_code(), terms, match, tokens)
        table.series, steps = table.id, []
        await store.games.add_table(table)
        for entry in entries:
            steps += plan(table, match.numbers[entry.seat], entry, store.now())
            table.accept(entry, steps[-1].outcome)
        await store.games.add_steps(table, steps, [None, None], store.now().date, (), after_failure=False)
        return table.code

    try:
        finished = [
            await add(Terms(mansion), [*log, Entry(0, Action("resign"))]) for _ in range(STORED_GAMES)
        ]
        return finished, [await add(Terms(mansion, strength=3), log) for _ in range(COMPUTER_GAMES)]
    finally:
        store.close()


def annoy(nuisance: Nuisance, name: str, seconds: float) -> None:
    """In a process of its own, so that the measured players wait only for the server."""
    os.nice(19)  # in life it has a machine of its own
    with suppress(TimeoutError):
        asyncio.run(asyncio.wait_for(getattr(nuisance, name)(), seconds))


async def measure(server: Started, nuisance: Nuisance, name: str, seconds: float) -> str:
    tables = await load.seated(server.port, 1, [load.random_game(seed) for seed in range(40)])
    actions = int(seconds / EVERY)
    await load.play(tables, 100)
    quiet = await load.play(tables, actions, every=EVERY)
    annoying = multiprocessing.get_context("fork").Process(target=annoy, args=(nuisance, name, seconds + 30))
    annoying.start()
    try:
        before = server.cpu_seconds
        loaded = await load.play(tables, actions, every=EVERY)
        busy = (server.cpu_seconds - before) / seconds
        if not annoying.is_alive():
            raise RuntimeError(f"the load {name} stopped early")
    finally:
        annoying.kill()
        annoying.join()
        tables[0].close()
    peak = peak_bytes(server) / 1e6
    calm, upset = (statistics.quantiles(waits, n=100)[-1] * 1000 for waits in (quiet, loaded))
    return (
        f"{name:19} p99 {upset:5.1f} ms; quiet {calm:4.1f} ms; {upset / calm:4.1f} times;"
        f" worst {max(loaded) * 1000:4.0f} ms; {busy:4.0%} of a core; peak {peak:3.0f} MB"
    )


def peak_bytes(server: Started) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loads", nargs="*", metavar="LOAD", help=f"any of {', '.join(LOADS)} (default: all)")
    parser.add_argument("--seconds", type=float, default=10, help="of quiet, and then of each load")
    parser.add_argument("--actions", type=int, default=LAST_ACTION - 20, help="in each stored game")
    arguments = parser.parse_args()
    if unknown := set(arguments.loads) - set(LOADS):
        parser.error(f"no such load: {', '.join(unknown)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (12_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:  # a real disk, which /tmp may not be
        stocked, data = Path(scratch, "stocked"), Path(scratch, "data")
        codes = asyncio.run(stock(stocked, arguments.actions))
        gc.freeze()  # the players' own pauses would be counted against the server
        for name in arguments.loads or LOADS:
            with game_server(shutil.copytree(stocked, data), has_limits=True) as server:
                server.process.rlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
                nuisance = Nuisance(server.port, *codes)
                print(asyncio.run(measure(server, nuisance, name, arguments.seconds)), flush=True)
            shutil.rmtree(data)


if __name__ == "__main__":
    main()
