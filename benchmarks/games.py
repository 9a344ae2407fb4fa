"""How soon ten thousand finished games are listed, beside a program that only parses their files.

python -m benchmarks.games [COUNT]

Each time is a whole process's, from its start, with the files in the system's cache.
"""

import json
import os
import random
import select
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.screen import GAME, opened
from benchmarks.servers import ENVIRONMENT
from revolver_client.files.replay_index import FILE_NAME
from revolver_server.game.record import make_record
from revolver_server.game.table import Entry, Table, Terms
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.encoding import encode

RUNS, DIFFERENT_GAMES, FRIENDS, SEATS = 5, 100, 20, 8
LIST = (sys.executable, "-m", "revolver_noir", "games", "--json")
PARSE = (
    sys.executable,
    "-c",
    "import json, os, pathlib\n"
    "for file in pathlib.Path(os.environ['REVOLVER_HOME'], 'replays').iterdir():\n"
    "    json.loads(file.read_bytes())",
)


def random_game(chance: random.Random) -> dict[str, Any]:
    """Played to its end by the real rules."""
    terms = Terms(standard_mansion())
    match = terms.new_match(0, ["Ada", f"Friend {chance.randrange(FRIENDS)}"])
    table, log = Table(1, "AAAAA", terms, match, {}), []
    while not match.game.over:
        seat = chance.choice(match.to_act())
        log.append(Entry(seat, chance.choice([each for each in match.legal(seat) if each.kind != "resign"])))
        table.replay(log[-1:])
    return dict(json.loads(encode(make_record(table, log))))


def fill(folder: Path, count: int) -> None:
    chance = random.Random(0)
    games = [random_game(chance) for _ in range(DIFFERENT_GAMES)]
    folder.mkdir()
    for number in range(count):
        ended_at = 1_700_000_000 + 3600 * number
        game = {**games[number % len(games)], "ended_at": ended_at, "seat": 0}
        day = time.strftime("%Y-%m-%d", time.localtime(ended_at))
        (folder / f"{day}-{number:05}.json").write_text(json.dumps(game, ensure_ascii=False), "utf-8")


def run(command: Sequence[str], home: str) -> bytes:
    return subprocess.check_output(command, env={**ENVIRONMENT, "REVOLVER_HOME": home})


def draw(command: Sequence[str], home: str, sign: bytes) -> None:
    terminal, written = opened(command, home), b""
    while sign not in written:
        if not select.select([terminal.master], [], [], 30)[0]:
            raise TimeoutError(written)
        written += os.read(terminal.master, 65536)
    terminal.kill()


def keep_seats(home: str, port: int) -> None:
    seats = [{"code": f"GAME{n}", "token": str(n), "url": f"ws://127.0.0.1:{port}/v1"} for n in range(SEATS)]
    Path(home, "seats.json").write_text(json.dumps({"version": 1, "seats": seats}))


def timed(work: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> str:
    waits, efforts = [], []
    for _ in range(RUNS):
        prepare()
        began, spent = time.perf_counter(), cpu_of_children()
        work()
        waits.append(time.perf_counter() - began)
        efforts.append(cpu_of_children() - spent)
    wait, effort = statistics.median(waits), statistics.median(efforts)
    return f"median {wait:.2f} s, worst {max(waits):.2f} s; CPU {effort:.2f} s"


def cpu_of_children() -> float:
    return os.times().children_user + os.times().children_system


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        folder, list_games = Path(home, "replays"), partial(run, LIST, home)
        print("`games --json` with no games:", timed(list_games))
        fill(folder, count)
        size = sum(file.stat().st_size for file in folder.iterdir())
        print(f"{len(json.loads(list_games())['finished'])} games are listed, from {size / 1e6:.0f} MB.")
        print("Baseline, parsing every file:", timed(partial(run, PARSE, home)))
        print("`games --json`, the first time:", timed(list_games, Path(home, FILE_NAME).unlink))
        print("`games --json`:", timed(list_games))
        print("`games --json` after one more game:", timed(list_games, next(folder.iterdir()).touch))
        print("The record on the full screen:", timed(partial(draw, (*GAME, "replay"), home, b"Finished")))
        print("The first screen:", timed(partial(draw, GAME, home, b"Quit")))
        with socket.create_server(("127.0.0.1", 0)) as silent:
            keep_seats(home, silent.getsockname()[1])
            print(
                f"The same, with {SEATS} games on a silent server:", timed(partial(draw, GAME, home, b"Quit"))
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
