"""What players cost: their lists with few stored games and with many, the standings, and their memory.

python -m benchmarks.players [--seconds N]
"""

import argparse
import asyncio
import gc
import json
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack, closing
from itertools import count
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.bystander import disturb
from benchmarks.nuisances import ask, key_of
from benchmarks.servers import Started, allow_sockets, game_server
from revolver_server.players.roster import LATEST_FINISHED
from revolver_shared.wire.protocol import token_hash

FEW, MANY, PLAYERS = 100, 100_000, 2_000
UNFINISHED = 5  # in each list that is measured
ROUNDS = 300

Pairing = Callable[[int], tuple[int, int, bool]]  # a game's two players, and whether it is finished


def mostly_others(game: int) -> tuple[int, int, bool]:
    """Player 0 has the first 30 games, and no others."""
    return all_own(game) if game < 30 else (1 + game % 40, 41 + game % 41, True)


def all_own(game: int) -> tuple[int, int, bool]:
    return 0, 1 + game % 80, game >= UNFINISHED


def league(game: int) -> tuple[int, int, bool]:
    """Each player has an equal share, against many others."""
    rounds, host = divmod(game, PLAYERS)
    is_unfinished = game < UNFINISHED * PLAYERS // 2
    return host, (host + 1 + rounds) % PLAYERS, not is_unfinished


def dial(port: int) -> connect:
    return connect(f"ws://127.0.0.1:{port}/v1", proxy=None, max_size=None, ping_interval=None)


async def real_rows(data: Path) -> dict[bool, dict[str, Any]]:
    """The server's own rows for a game in the lobby, by whether it is finished."""
    with game_server(data) as server:
        async with dial(server.port) as ada, dial(server.port) as bo:
            for _ in range(2):
                code = json.loads(await ask(ada, "seated", type="create", name="Ada", lobby=True))["code"]
                await ask(bo, "update", type="join", name="Bo", code=code)
            for seat in (ada, bo):
                await ask(seat, "update", type="act", n=1, action={"kind": "start", "room": "hall"})
                await ask(seat, "pong", type="ping")
            await ask(bo, "update", type="act", n=2, action={"kind": "resign"})
    with closing(sqlite3.connect(data / "games.sqlite3")) as db:
        db.row_factory = sqlite3.Row
        return {bool(row["ending"]): dict(row) for row in db.execute("SELECT * FROM games")}


async def stock(data: Path, games: int, pairing: Pairing) -> Path:
    """Every game was shown in the lobby. They have no actions, since no list reads those."""
    rows, now = await real_rows(data), int(time.time())

    def copy(game: int) -> dict[str, Any]:
        *players, is_finished = pairing(game)
        row = rows[is_finished] | {"id": game + 10, "series": game + 10, "code": f"G{game}"}
        for seat, player in enumerate(players):
            row |= {f"player{seat}": f"{player:016x}", f"name{seat}": f"Player {player}"}
        return row | {"ended_at": now - games + game, "winner": game % 7 % 2} if is_finished else row

    with closing(sqlite3.connect(data / "games.sqlite3")) as db, db:
        for number in range(PLAYERS):
            player, name = f"{number:016x}", f"Player {number}"
            db.execute(
                "INSERT INTO players (id, name, name_key, seen_at, listed_at) VALUES (?, ?, ?, ?, ?)",
                (player, name, name, now, now),
            )
            db.execute(
                "INSERT INTO devices (player, key_hash, has_shared) VALUES (?, ?, 0)",
                (player, token_hash(key_of(number))),
            )
        columns = ", ".join(f":{column}" for column in rows[True])
        db.executemany(f"INSERT INTO games VALUES ({columns})", map(copy, range(games)))
    return data


async def hello(websocket: ClientConnection, player: int) -> float:
    """The seconds until the player's list has come."""
    began = time.perf_counter()
    frame = await ask(websocket, "games", type="hello", key=key_of(player))
    took, games = time.perf_counter() - began, json.loads(frame)
    assert len(games["finished"]) == LATEST_FINISHED and games["unfinished"]
    return took


async def hellos(scratch: Path, whose: str, pairing: Pairing) -> None:
    """Each is on a new connection, so the list comes from the database. The servers take turns."""
    waits: dict[int, list[float]] = {FEW: [], MANY: []}
    with ExitStack() as stack:
        folders = {games: await stock(scratch / f"{whose} {games}", games, pairing) for games in waits}
        ports = {games: stack.enter_context(game_server(data)).port for games, data in folders.items()}
        for _ in range(ROUNDS):
            for games, port in ports.items():
                async with dial(port) as websocket:
                    waits[games].append(await hello(websocket, 0))
    few, many = (statistics.median(seconds) * 1000 for seconds in waits.values())
    print(
        f"`hello` with its list, median, when the games are {whose}: {few:.2f} ms with {FEW},"
        f" {many:.2f} ms with {MANY:,}; {many / few:.2f} times"
    )


async def standings(server: Started, seconds: float) -> None:
    async with dial(server.port) as websocket:
        began = time.perf_counter()
        frame = json.loads(await ask(websocket, "standings", type="standings"))
        print(
            f"Standings of {MANY:,} games, {len(frame['players'])} rows: {time.perf_counter() - began:.2f} s"
        )

    async def ask_again_and_again() -> None:
        """Each has a `since` of its own, so that none is answered from memory."""
        async with dial(server.port) as websocket:
            for since in count(1):
                await ask(websocket, "standings", type="standings", since=since)

    quiet, loaded, _ = await disturb(server, ask_again_and_again, seconds)
    print(
        f"Another table, while they are asked for in a loop: p99 {loaded.p99:.1f} ms,"
        f" worst {loaded.worst:.0f} ms; quiet p99 {quiet.p99:.1f} ms, worst {quiet.worst:.0f} ms"
    )


async def memory(server: Started) -> None:
    before = server.bytes_in_memory
    async with AsyncExitStack() as stack:
        for player in range(PLAYERS):
            await hello(await stack.enter_async_context(dial(server.port)), player)
        each = (server.bytes_in_memory - before) / PLAYERS / 1000
    print(
        f"Each of {PLAYERS:,} idle players, with {LATEST_FINISHED + UNFINISHED} games listed: {each:.1f} KB"
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="of quiet, and then of standings")
    seconds = parser.parse_args().seconds
    allow_sockets()
    gc.disable()  # the players' own pauses would be counted against the server
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:  # a real disk, which /tmp may not be
        scratch = Path(folder)
        await hellos(scratch, "other people's", mostly_others)
        await hellos(scratch, "the player's own", all_own)
        data = await stock(scratch / "league", MANY, league)
        with game_server(data) as server:
            await memory(server)
        with game_server(data) as server:
            await standings(server, seconds)


if __name__ == "__main__":
    asyncio.run(main())
