"""How much one address can slow another's table, and how much memory it can make the server take.

python -m benchmarks.fairness [--seconds N] [--actions N] [LOAD ...]
"""

import argparse
import asyncio
import gc
import re
import resource
import shutil
import tempfile
from pathlib import Path

from benchmarks.bystander import disturb
from benchmarks.nuisances import LOADS, TOKEN, Nuisance
from benchmarks.servers import Started, allow_sockets, game_server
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


async def measure(server: Started, nuisance: Nuisance, name: str, seconds: float) -> str:
    quiet, loaded, busy = await disturb(server, getattr(nuisance, name), seconds)
    return (
        f"{name:19} p99 {loaded.p99:5.1f} ms; quiet {quiet.p99:4.1f} ms; {loaded.p99 / quiet.p99:4.1f} times;"
        f" worst {loaded.worst:4.0f} ms; {busy:4.0%} of a core; peak {peak_bytes(server) / 1e6:3.0f} MB"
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
    allow_sockets()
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
