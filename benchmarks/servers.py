"""Starts the server, or the floor, in a process of its own on loopback."""

import os
import resource
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ENVIRONMENT = {**os.environ, "REVOLVER_NO_DISCOVERY": "1"}


class Started(NamedTuple):
    process: psutil.Process
    port: int
    seconds_to_answer: float

    @property
    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    @property
    def bytes_in_memory(self) -> int:
        return int(self.process.memory_info().rss)


def allow_sockets(count: int = 12_000) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (count, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def game_server(data: Path, port: int = 0, has_limits: bool = False) -> AbstractContextManager[Started]:
    port = port or free_port()
    options = ["--host", "127.0.0.1", "--port", str(port), "--data", str(data)]
    options += [] if has_limits else ["--no-rate-limits"]
    return _started(port, "revolver_noir", "serve", *options)


def floor_server(frame_bytes: int) -> AbstractContextManager[Started]:
    port = free_port()
    return _started(port, "benchmarks.floor", str(port), str(frame_bytes))


@contextmanager
def _started(port: int, *command: str) -> Iterator[Started]:
    """It ends by `kill -9`."""
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", *command], env=ENVIRONMENT, stderr=subprocess.DEVNULL
    ) as child:
        try:
            while not _answers(port):
                if child.poll() is not None or time.perf_counter() > began + 30:
                    raise RuntimeError(f"{command[0]} did not start")
                time.sleep(0.005)
            yield Started(psutil.Process(child.pid), port, time.perf_counter() - began)
        finally:
            child.kill()


def _answers(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5) as probe:
        probe.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return probe.recv(4) == b"HTTP"
    return False
