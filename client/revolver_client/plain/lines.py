"""Reads lines without blocking the loop, and writes them without escape codes."""

import asyncio
import getpass
import io
import shutil
import sys
import textwrap
from contextlib import AbstractContextManager, suppress
from functools import cache
from typing import Protocol

from revolver_client.background import in_background
from revolver_client.language.bidi import Bidi, arrange
from revolver_client.language.words import Words
from revolver_client.terminal.escapes import without_escapes
from revolver_shared.text import printable

LONGEST = 4096  # the rest of a longer line is dropped; what is kept is refused as too long


class Lines(Protocol):
    """Where typed lines come from."""

    async def peek(self) -> str | None:
        """The next line, which stays the next until `drop`. None at the end of input. Safe to cancel."""

    def drop(self) -> None: ...

    async def read(self) -> str | None: ...

    async def read_secret(self) -> str | None: ...

    def make_way(self) -> None:
        """Something is about to be printed."""


class LineReader:
    """Whole lines from standard input. It reads only when one is wanted, to leave a password prompt alone."""

    def __init__(self) -> None:
        self._next: asyncio.Future[str | None] | None = None

    async def peek(self) -> str | None:
        self._next = self._next or in_background(_read_line)
        return await asyncio.shield(self._next)

    def drop(self) -> None:
        self._next = None

    async def read(self) -> str | None:
        if (line := await self.peek()) is not None:
            self.drop()
        return line

    async def read_secret(self) -> str | None:
        try:
            return getpass.getpass("")  # it blocks the loop, until a signal interrupts it
        except EOFError:
            return None
        except KeyboardInterrupt:  # on Windows it reads Ctrl-C as a key
            raise asyncio.CancelledError from None

    def make_way(self) -> None:
        pass


class LineTerminal:
    """Standard input and output, a line at a time."""

    def __init__(self, say: Words, bidi: Bidi) -> None:
        self.say, self.bidi = say, bidi
        self.is_interactive = sys.stdin is not None and sys.stdin.isatty()
        self.reader: Lines = LineReader()

    def editing_lines(self) -> AbstractContextManager[None]:
        """Reads with a shell's editing keys, which needs a terminal."""
        from revolver_client.terminal.line_editor import LineEditor  # a pipe need not wait for it

        self.reader = editor = LineEditor(LONGEST)
        return editor.attached()

    def tell(self, text: str) -> None:
        self.write(shown(text, self.bidi, self.say.rtl))

    def write(self, arranged: str) -> None:
        self.reader.make_way()
        print(arranged, flush=True)

    def tell_all(self, *texts: str) -> None:
        for text in texts:
            for line in text.split("\n"):
                self.tell(line)


def _read_line() -> str | None:
    """The next line. None at the end of the input, or if it is closed."""
    with suppress(OSError, ValueError):
        if sys.stdin is not None and (line := _input().readline(LONGEST)):
            rest = line
            while len(rest) == LONGEST and not rest.endswith("\n"):
                rest = _input().readline(LONGEST)
            return without_escapes(line.removesuffix("\n"))
    return None


@cache
def _input() -> io.TextIOWrapper:
    """Standard input with no buffer under it: a thread that waits on one would hold its lock at exit."""
    encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig"
    unbuffered = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
    return io.TextIOWrapper(unbuffered, encoding, errors="replace")


def shown(text: str, bidi: Bidi, rtl: bool) -> str:
    """In reading order, unless the terminal needs Persian rearranged."""
    if bidi == "logical" or text.isascii():
        return printable(text)
    width = shutil.get_terminal_size().columns - 1
    return "\n".join(arrange(line, bidi, rtl) for line in textwrap.wrap(text, max(width, 20)))
