"""Reads lines without blocking the loop, and writes them without escape codes."""

import asyncio
import codecs
import getpass
import re
import shutil
import sys
import textwrap
import threading
from collections import deque
from contextlib import suppress
from typing import Protocol

from revolver_client.language.bidi import Bidi, arrange
from revolver_client.language.escapes import without_escapes
from revolver_client.language.words import Words
from revolver_shared.text import encoding_of, printable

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
        self._lines: deque[str] = deque()
        self._partial = ""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._reading: asyncio.Future[bytes] | None = None
        self._has_ended = sys.stdin is None

    async def peek(self) -> str | None:
        while not self._lines and not self._has_ended:
            self._reading = self._reading or _read_chunk()
            chunk = await asyncio.shield(self._reading)
            self._reading = None
            self._add(chunk)
        return self._lines[0] if self._lines else None

    def drop(self) -> None:
        self._lines.popleft()

    async def read(self) -> str | None:
        return None if await self.peek() is None else self._lines.popleft()

    async def read_secret(self) -> str | None:
        try:
            return getpass.getpass("")  # it blocks the loop, until a signal interrupts it
        except EOFError:
            return None
        except KeyboardInterrupt:  # on Windows it reads Ctrl-C as a key
            raise asyncio.CancelledError from None

    def make_way(self) -> None:
        pass

    def _add(self, chunk: bytes) -> None:
        if self._decoder is None:
            encoding = encoding_of(chunk)
            if encoding != "utf-16" and codecs.lookup(sys.stdin.encoding).name not in ("utf-8", "ascii"):
                encoding = encoding if _is_utf8(chunk) and not sys.stdin.isatty() else sys.stdin.encoding
            self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._has_ended = not chunk
        *lines, partial = re.split(
            r"\r\n|\r|\n", self._partial + self._decoder.decode(chunk, self._has_ended)
        )
        self._lines += map(without_escapes, [*lines, partial] if self._has_ended and partial else lines)
        self._partial = partial[:LONGEST]


class LineTerminal:
    """Standard input and output, a line at a time."""

    def __init__(self, say: Words, bidi: Bidi, reader: Lines | None = None) -> None:
        self.say, self.bidi = say, bidi
        self.is_interactive = sys.stdin is not None and sys.stdin.isatty()
        self.reader = reader or LineReader()

    def tell(self, text: str) -> None:
        self.write(shown(text, self.bidi, self.say.rtl))

    def write(self, arranged: str) -> None:
        self.reader.make_way()
        print(arranged, flush=True)

    def tell_all(self, *texts: str) -> None:
        for text in texts:
            for line in text.split("\n"):
                self.tell(line)


def _is_utf8(chunk: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(chunk)
    except UnicodeError:
        return False
    return True


def _read_chunk() -> asyncio.Future[bytes]:
    loop = asyncio.get_running_loop()
    future = loop.create_future()

    def read() -> None:
        chunk = b""
        with suppress(OSError, ValueError):  # unbuffered: this thread may still be waiting at exit
            chunk = open(sys.stdin.fileno(), "rb", 0, closefd=False).read(LONGEST) or b""  # noqa: SIM115
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(future.set_result, chunk)

    threading.Thread(target=read, daemon=True).start()
    return future


def shown(text: str, bidi: Bidi, rtl: bool) -> str:
    """In reading order, unless the terminal needs Persian rearranged."""
    if bidi == "logical" or text.isascii():
        return printable(text)
    width = shutil.get_terminal_size().columns - 1
    return "\n".join(arrange(line, bidi, rtl) for line in textwrap.wrap(text, max(width, 20)))
