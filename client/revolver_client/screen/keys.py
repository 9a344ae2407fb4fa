"""Key presses, read by prompt_toolkit, which also works on Windows."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from revolver_shared.text import ascii_digits

ESCAPE_SECONDS = 0.02  # a lone ESC might be the start of an arrow key

# Hotkeys work where they lie on a Persian keyboard, standard or older.
_PERSIAN = dict(zip("ضصثقفغعهخحشسیيبلاتنمظطزرذدپئ؟", "qwertyuiopasddfghjklzxcvbnmm?", strict=True))
_NAMES = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlH: "backspace",
    Keys.BracketedPaste: "paste",
}


class Key(NamedTuple):
    """One press, or one paste."""

    name: str  # as a hotkey: "m", "3", " ", "enter", "escape", "up"
    text: str = ""  # as typing


class Keyboard:
    """The keys that have been pressed, in order."""

    def __init__(self) -> None:
        self._input = create_input()
        self._pressed: asyncio.Queue[Key] = asyncio.Queue()
        self._flush: asyncio.TimerHandle | None = None

    @contextmanager
    def attached(self) -> Iterator[None]:
        """Ctrl-C, or the end of input, cancels the task that attached it."""
        self._owner = asyncio.current_task()
        with self._input.raw_mode(), self._input.attach(self._read):
            yield

    async def next(self) -> Key:
        return await self._pressed.get()

    def discard(self) -> None:
        while not self._pressed.empty():
            self._pressed.get_nowait()

    def _read(self) -> None:
        self._add(self._input.read_keys())
        if self._flush:
            self._flush.cancel()
        self._flush = asyncio.get_running_loop().call_later(
            ESCAPE_SECONDS, lambda: self._add(self._input.flush_keys())
        )

    def _add(self, presses: list[KeyPress]) -> None:
        if self._owner and (self._input.closed or any(press.key == Keys.ControlC for press in presses)):
            self._owner.cancel()
            self._owner = None
        if len(presses) > 2 and presses[0].key == Keys.Escape and presses[1].key == "[":
            return  # an unknown sequence: its letters are not hotkeys
        for press in presses:
            if isinstance(press.key, Keys):
                pasted = press.data if press.key == Keys.BracketedPaste else ""
                self._pressed.put_nowait(Key(_NAMES.get(press.key, press.key.value), pasted))
            else:
                self._pressed.put_nowait(
                    Key(_PERSIAN.get(press.key) or ascii_digits(press.key).lower(), press.key)
                )
