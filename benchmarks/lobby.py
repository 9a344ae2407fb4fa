"""What the lobby costs with few stored games and with many, beside a ping on the same connection.

python -m benchmarks.lobby
"""

import json
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

from websockets.sync.client import ClientConnection, connect

from benchmarks.servers import game_server

COUNTS = (100, 100_000)
ROUNDS = 500


def stock(data: Path, count: int) -> None:
    """Every game is in the lobby, half of them open and half under way, so both lists are full."""
    with game_server(data) as server, connect(f"ws://127.0.0.1:{server.port}/v1", proxy=None) as websocket:
        seconds_to_answer(websocket, "seated", type="create", name="Ada", lobby=True)
    with closing(sqlite3.connect(data / "games.sqlite3")) as db, db:
        db.row_factory = sqlite3.Row
        first = dict(db.execute("SELECT * FROM games").fetchone())
        copies = (
            first | {"id": game, "code": f"G{game}", "name1": "Bo" if game % 2 else None}
            for game in range(2, count + 1)
        )
        db.executemany(f"INSERT INTO games VALUES ({', '.join(f':{column}' for column in first)})", copies)


def seconds_to_answer(websocket: ClientConnection, answer: str, **request: object) -> float:
    began = time.perf_counter()
    websocket.send(json.dumps(request))
    while not str(websocket.recv(30)).startswith(f'{{"type":"{answer}"'):
        pass
    return time.perf_counter() - began


def main() -> None:
    waits: dict[tuple[int, str], list[float]] = defaultdict(list)
    with ExitStack() as stack:
        sockets = {}
        for count in COUNTS:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=Path.home())))
            stock(data, count)
            port = stack.enter_context(game_server(data)).port
            sockets[count] = stack.enter_context(connect(f"ws://127.0.0.1:{port}/v1", proxy=None))
        # The servers take turns, so that a machine whose speed drifts treats them alike.
        for _ in range(ROUNDS):
            for count, websocket in sockets.items():
                seconds_to_answer(websocket, "update", type="create", name="Cy", lobby=True)
                waits[count, "after a change"].append(seconds_to_answer(websocket, "tables", type="tables"))
                waits[count, "unchanged"].append(seconds_to_answer(websocket, "tables", type="tables"))
                waits[count, "a ping"].append(seconds_to_answer(websocket, "pong", type="ping"))
                seconds_to_answer(websocket, "update", type="call_off")
    for (count, case), seconds in waits.items():
        print(f"{count:,} stored games, {case}: median {statistics.median(seconds) * 1000:.2f} ms")


if __name__ == "__main__":
    main()
