"""Begins a game, backs it up, loses the server's folder, restores it, and plays the game out.

It needs only the standard library and `revolver-noir`, so it can be piped into a Python anywhere.
"""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

PATIENCE = 120  # seconds
# Both start in the Hall. The hunter lands a trap and a shot, whoever wins the toss.
HUNTER = b"set trap\ndetonate hall\nend turn\nshoot hall\n"
PREY = b"end turn\n" * 3


class Failed(Exception):
    """A step did not go as it should."""


def expect(pattern: str, output: bytes) -> re.Match[str]:
    text = output.decode(errors="replace")
    if match := re.search(pattern, text):
        return match
    raise Failed(f"Expected {pattern!r} in:\n{text}")


class Program:
    """One user's `revolver-noir`, with a home of its own in `folder`, and all on one loopback port."""

    def __init__(
        self, command: Sequence[str], folder: Path, user: str, port: int, env: Mapping[str, str]
    ) -> None:
        self.command, self.folder, self.port = command, folder, port
        self.address = f"127.0.0.1:{port}"
        self.env = {
            **env,
            "REVOLVER_HOME": user,
            "REVOLVER_HOST": "127.0.0.1",
            "REVOLVER_PORT": str(port),
            "REVOLVER_NO_DISCOVERY": "1",
        }

    @contextmanager
    def started(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        pipe = subprocess.PIPE
        command = [*self.command, *arguments]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.env, stdin=pipe, stdout=pipe, stderr=pipe, process_group=0
        ) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def run(self, *arguments: str, typed: bytes = b"") -> bytes:
        with self.started(*arguments) as process:
            return finish(process, typed)

    @contextmanager
    def serving(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        with self.started("serve", *arguments) as server:
            deadline = time.monotonic() + PATIENCE
            while self.status_of("/healthz") != 200:
                if server.poll() is not None or time.monotonic() > deadline:
                    raise Failed(f"The server did not start:\n{finish(server).decode()}")
                time.sleep(0.2)
            yield server

    def status_of(self, path: str) -> int | None:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=10)
        try:
            connection.request("GET", path)
            return connection.getresponse().status
        except OSError:
            return None
        finally:
            connection.close()


def type_into(process: subprocess.Popen[bytes], typed: bytes) -> None:
    assert process.stdin
    process.stdin.write(typed)
    process.stdin.flush()


def finish(process: subprocess.Popen[bytes], typed: bytes = b"") -> bytes:
    output, errors = process.communicate(typed, timeout=PATIENCE)
    if process.returncode or b"Traceback" in errors:
        said = (output[-2000:] + errors).decode(errors="replace")
        raise Failed(f"{process.args!r} ended with status {process.returncode}:\n{said}")
    return output


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def open_table(host: Program, name: str) -> str:
    """Returns its code. The host leaves, and keeps the seat."""
    return expect(r"join \S+ (\w{5})\s", host.run("host", "--server", host.address, "--name", name))[1]


def back_up_a_game(operator: Program, ada: Program, bo: Program) -> bytes:
    """The server is running. Leaves a game with both players hidden, and returns the backup."""
    operator.run("health")
    if operator.status_of("/") != 200:
        raise Failed("The server has no page for a browser.")
    bo.run(
        "join", bo.address, open_table(ada, "Ada"), "--name", "بهرام", "--lang", "fa", typed=b"start hall\n"
    )
    ada.run("resume", typed=b"start hall\n")
    return operator.run("backup", "-")


def restore_and_play_out(operator: Program, ada: Program, bo: Program, backup: bytes, data: Path) -> None:
    """The server is stopped, and `data` is its folder."""
    for entry in data.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    operator.run("restore", "-", typed=backup)
    with operator.serving(), bo.started("resume", "--lang", "en") as prey:
        type_into(prey, PREY)
        expect("(?s)بهرام.*You win", ada.run("resume", typed=HUNTER))
        expect("You lose", finish(prey))


def main() -> None:
    port = free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        data = Path(os.environ.setdefault("REVOLVER_DATA", str(folder / "data")))
        if data.exists() and any(data.iterdir()):
            raise Failed(f"{data} is not empty, and this would delete what it holds.")
        operator, ada, bo = (
            Program(["revolver-noir"], folder, user, port, os.environ) for user in ("op", "ada", "bo")
        )
        with operator.serving() as server:
            backup = back_up_a_game(operator, ada, bo)
            print(f"As uid {os.getuid()}: served from {data}, began a game, backed up {len(backup):,} bytes.")
            server.terminate()
            finish(server)
        print("The server stopped on SIGTERM.")
        restore_and_play_out(operator, ada, bo, backup, data)
        expect("You lose", ada.run("practice", "--level", "hard", typed=b"start hall\nresign\n"))
        print("Emptied the folder, restored it, and played the game out. The computer plays too.")


if __name__ == "__main__":
    try:
        main()
    except (Failed, subprocess.TimeoutExpired) as failure:
        sys.exit(str(failure))
