"""The line that is being typed in the line mode, at a terminal.

It writes only text, backspaces and returns, and only what has changed: a screen reader hears each key once,
and a console that knows no escape codes can show it.
"""

import asyncio
import os
import re
import shutil
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from prompt_toolkit.utils import get_cwidth

from revolver_client.terminal.field import Field
from revolver_client.terminal.keys import Key, Keyboard


class LineEditor:
    """Takes keys only while a line is wanted, so a password that is typed ahead is never shown."""

    def __init__(self, longest: int) -> None:
        self._keyboard = Keyboard()
        self._longest = longest
        self._field = Field(longest)
        self._pasted: deque[Key] = deque()
        self._line: str | None = None
        self._has_ended = self._is_secret = self._is_in_front = False
        self._echoed = ("", "")  # before and after the cursor

    def attached(self) -> AbstractContextManager[None]:
        return self._keyboard.attached(self._in_front)

    async def peek(self) -> str | None:
        while self._line is None and not self._has_ended:
            self._press(self._pasted.popleft() if self._pasted else await self._keyboard.next())
        return self._line

    def drop(self) -> None:
        self._line = None

    async def read(self) -> str | None:
        line, self._line = await self.peek(), None
        return line

    async def read_secret(self) -> str | None:
        self._is_secret = True
        try:
            return await self.read()
        finally:
            self._is_secret, self._field = False, Field(self._longest)

    def make_way(self) -> None:
        self._echo("", "")
        asyncio.get_running_loop().call_soon(self._refresh)

    @contextmanager
    def _in_front(self) -> Iterator[None]:
        self._is_in_front = True
        self._refresh()
        try:
            yield
        finally:
            self._echo("", "")
            self._is_in_front = False

    def _press(self, key: Key) -> None:
        if key.name == "enter":
            self._line, self._field = self._field.text, Field(self._longest)
            self._echo("" if self._is_secret else self._line, "")
            self._echoed = ("", "")
            print(flush=True)
        elif key.name in ("c-d", "c-z") and not self._field.text:  # Ctrl-Z gets here only on Windows
            self._has_ended = True
        elif key.name == "paste":
            for line in re.split(r"\r\n|\r|\n", key.text):
                self._pasted += [Key("", line), Key("enter")]
            self._pasted.pop()
        else:
            self._field.press(key)
        if not self._keyboard.has_more:
            self._refresh()

    def _refresh(self) -> None:
        if self._is_in_front and not self._is_secret:
            self._echo(*self._field.window(shutil.get_terminal_size().columns - 1))

    def _echo(self, before: str, after: str) -> None:
        (old_before, old_after), self._echoed = self._echoed, (before, after)
        old, new = old_before + old_after, before + after
        kept = os.path.commonprefix([old_before, before])  # noqa: RUF071 (these are not paths)
        output = "\b" * get_cwidth(old_before[len(kept) :]) + before[len(kept) :]
        if new != old:
            rest = after + " " * (get_cwidth(old) - get_cwidth(new))
            output += rest + "\b" * get_cwidth(rest)
        if output:
            print(output, end="", flush=True)
