"""Runs a program on a real pty, and shows its screen as a terminal would."""

import codecs
import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from collections.abc import Callable, Mapping, Sequence

import pyte

PATIENCE = 30
_ZERO_WIDTH = dict.fromkeys((0x200C, 0x200E))  # pyte stops drawing at these


class Terminal:
    def __init__(self, command: Sequence[str], env: Mapping[str, str], size: tuple[int, int]) -> None:
        self.master, self._slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.written = ""  # everything so far, escape codes included
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.resize(*size)
        self._modes_before = termios.tcgetattr(self._slave)
        self.process = subprocess.Popen(
            command,
            env=env,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    @property
    def is_restored(self) -> bool:
        """The shell has its echo, its cursor and its own screen back."""
        is_on_own_screen = self.written.rfind("\x1b[?1049l") >= self.written.rfind("\x1b[?1049h")
        has_modes = termios.tcgetattr(self._slave) == self._modes_before
        return is_on_own_screen and has_modes and not self.screen.cursor.hidden

    def resize(self, columns: int, lines: int) -> None:
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def press(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def read(self, seconds: float = 0.03) -> None:
        """Until the program has been silent for so long."""
        while select.select([self.master], [], [], seconds)[0]:
            text = self._decoder.decode(os.read(self.master, 65536))
            self.written += text
            self._stream.feed(text.translate(_ZERO_WIDTH))

    def until(self, condition: Callable[[], object]) -> str:
        deadline = time.monotonic() + PATIENCE
        self.read()
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited in vain, looking at:\n{self.text}")
            self.read()
        return self.text

    def see(self, text: str) -> str:
        return self.until(lambda: text.translate(_ZERO_WIDTH) in self.text)

    def do(self, keys: str, then: str) -> str:
        self.press(keys)
        return self.see(then)

    def wait(self) -> int:
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def kill(self) -> None:
        if self.master >= 0:
            self.process.kill()
            self.process.wait()
            os.close(self.master)
            os.close(self._slave)
            self.master = -1
