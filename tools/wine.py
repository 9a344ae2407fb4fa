"""Tries the project on Windows, as far as Wine can stand in for it.

python -m tools.wine [--folder DIR] [CHECK ...]
"""

import argparse
import os
import socket
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from platformdirs import user_cache_path

from tools.trial import (
    Failed,
    Program,
    back_up_a_game,
    expect,
    finish,
    free_port,
    open_table,
    restore_and_play_out,
    type_into,
)
from tools.wine_console import Console
from tools.wine_setup import copy_project, running_windows, windows_path

ROOT = Path(__file__).parent.parent
PERSIAN_NAME = "هفت‌تیر سیاه"  # in UTF-8 it has bytes that code page 1252 cannot read at all
RESETS = 2_000
LONGEST_DEAFNESS = 1  # seconds
# What is pressed, and what the screen then shows.
LETTERS = (
    ("", "Choose the room"),
    ("2", "Your move."),
    ("t", "You set a trap"),
    ("cسلامم\x7f\r", "Ada says"),
)
ARROWS = (("", "Your move."), ("m", "Move where?"), ("\x1b[C", "Move where?"), ("\r", "You move to the"))


class Machines:
    """A Windows with a copy of the project, and this Linux. Both work in `folder`."""

    def __init__(self, project: Path, env: dict[str, str], folder: Path) -> None:
        self.project, self.env, self.folder, self.port = project, env, folder, free_port()

    def windows(self, user: str) -> Program:
        command = ["wine", "python", windows_path(self.project / "run.py")]
        return Program(command, self.folder, user, self.port, self.env | {"REVOLVER_DATA": "data"})

    def linux(self, user: str) -> Program:
        return Program([sys.executable, "-m", "revolver_noir"], self.folder, user, self.port, os.environ)


def persian_folder(machines: Machines) -> None:
    """run.py installs and plays from a folder with a Persian name, and the advice names run.py."""
    ada = machines.windows("آدا")
    ada.command, ada.folder = ["wine", "python", "run.py"], machines.project
    expect("python run.py resume", ada.run("practice", "--level", "hard", typed=b"start hall\r\nquit\r\n"))
    expect("You lose", ada.run("resume", typed=b"resign\r\n"))


def game(machines: Machines) -> None:
    """On a Windows server, a Windows client plays a Linux one, across a kill, a backup and a restore."""
    operator, ada, bo = machines.windows("operator"), machines.windows("ada"), machines.linux("bo")
    with operator.serving():
        backup = back_up_a_game(operator, ada, bo)
    restore_and_play_out(operator, ada, bo, backup, machines.folder / "data")


def reset(machines: Machines) -> None:
    """A Windows server goes on listening, or at once listens again, after clients connect and reset."""
    operator = machines.windows("operator")
    with operator.serving("--no-rate-limits"):
        for count in range(RESETS):
            deadline = time.monotonic() + LONGEST_DEAFNESS
            while not connect_and_reset(operator.port):
                if time.monotonic() > deadline:
                    raise Failed(f"The server was deaf after {count} resets.")
                time.sleep(0.01)
        time.sleep(LONGEST_DEAFNESS)
        operator.run("health")


def connect_and_reset(port: int) -> bool:
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=10) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    except OSError:
        return False
    return True


def screen(machines: Machines) -> None:
    """The full screen draws, reads keys and Persian from the console, and stops on Ctrl-C."""
    ada, bo = machines.windows("ada"), machines.linux("bo")
    with bo.serving("--data", "data"):
        code = open_table(bo, "Bo")
        with bo.started("resume") as opponent:
            type_into(opponent, b"start library\nend turn\n")
            with Console(ada, "join", ada.address, code, "--name", "Ada") as console:
                console.play(LETTERS)
            with Console(ada, "resume", is_older=True) as console:
                console.play(ARROWS)
                print(console.text)
            expect(r"Ada.*سلام\b", finish(opponent))


CHECKS = {check.__name__: check for check in (persian_folder, game, reset, screen)}


def install(project: Path, env: dict[str, str]) -> None:
    print(f"Installing in {project.name}, with run.py. Under Wine this takes minutes.", flush=True)
    command = ["wine", "python", "run.py", "--version"]
    result = subprocess.run(command, cwd=project, env=env, input=b"", capture_output=True)
    if result.returncode:
        sys.exit(f"FAILED to install:\n{result.stderr.decode(errors='replace')}")


def passes(check: str, machines: Machines) -> bool:
    machines.folder.mkdir()
    try:
        CHECKS[check](machines)
    except (Failed, TimeoutError, subprocess.TimeoutExpired) as failure:
        print(f"FAILED {check}: {failure}", flush=True)
        return False
    print(f"passed {check}: {CHECKS[check].__doc__}", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    default = user_cache_path("revolver-noir") / "wine"
    parser.add_argument("--folder", type=Path, default=default, help="where Wine's files are kept")
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"any of: {', '.join(CHECKS)}")
    options = parser.parse_args()
    if unknown := set(options.checks) - set(CHECKS):
        parser.error(f"no such check: {', '.join(unknown)}")
    checks, folder = options.checks or list(CHECKS), options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        work = Path(name)
        project = copy_project(ROOT, work / (PERSIAN_NAME if "persian_folder" in checks else "game"))
        with running_windows(folder, project) as env:
            install(project, env)
            verdicts = [passes(check, Machines(project, env, work / check)) for check in checks]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
