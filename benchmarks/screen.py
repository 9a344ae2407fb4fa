"""How soon the real program draws on a pty, beside a Python program that only echoes.

python -m benchmarks.screen
"""

import os
import select
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence

from benchmarks.servers import ENVIRONMENT
from tools.terminal import Terminal

GAME = (sys.executable, "-m", "revolver_noir", "--name", "Ada")
ECHO = (
    sys.executable,
    "-c",
    "import os, tty\ntty.setraw(0)\nos.write(1, b'ready')\nwhile 1: os.write(1, os.read(0, 9))",
)
STARTS, PRESSES = 9, 300


def opened(command: Sequence[str], home: str, size: tuple[int, int] = (80, 24)) -> Terminal:
    return Terminal(command, {**ENVIRONMENT, "REVOLVER_HOME": home, "TERM": "xterm-256color"}, size)


def first_screen(command: Sequence[str], sign: bytes) -> str:
    waits = []
    for _ in range(STARTS):
        with tempfile.TemporaryDirectory() as home:
            began, written = time.perf_counter(), b""
            terminal = opened(command, home)
            while sign not in written:
                if not select.select([terminal.master], [], [], 10)[0]:
                    raise TimeoutError(written)
                written += os.read(terminal.master, 65536)
            waits.append(time.perf_counter() - began)
            terminal.kill()
    return f"median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s"


def redraws(command: Sequence[str], size: tuple[int, int]) -> str:
    """To the last byte of the frame. The arrow key moves the cursor over the map of starting rooms."""
    waits = []
    with tempfile.TemporaryDirectory() as home:
        terminal = opened(command, home, size)
        terminal.read(2)
        for _ in range(PRESSES):
            began = ended = time.perf_counter()
            terminal.press("\x1b[C")
            while select.select([terminal.master], [], [], 5 if ended == began else 0.03)[0]:
                os.read(terminal.master, 65536)
                ended = time.perf_counter()
            if ended == began:
                raise TimeoutError("a key drew nothing")
            waits.append((ended - began) * 1000)
        terminal.kill()
    return f"median {statistics.median(waits):.1f} ms, p99 {statistics.quantiles(waits, n=100)[-1]:.1f} ms"


if __name__ == "__main__":
    persian = ("--lang", "fa", "--bidi", "visual")
    print("First screen, baseline:", first_screen(ECHO, b"ready"))
    print("First screen, the menu:", first_screen(GAME, b"Quit"))
    print("First screen, the title in practice:", first_screen((*GAME, "practice"), b"No lights"))
    print("First screen, the map in practice:", first_screen((*GAME, "practice"), b"resign"))
    print(
        "First screen, the map at level 1, with no numpy:",
        first_screen((*GAME, "practice", "--level", "1"), b"resign"),
    )
    print("First screen, the map in Persian:", first_screen((*GAME, "practice", *persian), b"[X]"))
    print("Key to redraw, baseline:", redraws(ECHO, (80, 24)))
    print("Key to redraw, 80×24:", redraws((*GAME, "practice"), (80, 24)))
    print("Key to redraw, 200×60 in Persian:", redraws((*GAME, "practice", *persian), (200, 60)))
