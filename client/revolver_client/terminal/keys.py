"""Key presses. prompt_toolkit reads the terminal, on Windows too, and knows the common keys' sequences."""

import asyncio
import re
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from prompt_toolkit.input import create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES, REVERSE_ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from revolver_client.terminal.escapes import ESC, Piece, Splitter
from revolver_client.terminal.job_control import CAN_SUSPEND, JobControl
from revolver_shared.text import PERSIAN_KEYS, ascii_digits

ESCAPE_SECONDS = 0.05  # a lone ESC might be the start of an arrow key
SLOWEST_SEQUENCE = 2.0  # seconds; whatever comes later than this after Esc is a key of its own

# A hotkey is the letter that is typed. On a layout with no Latin letters, it is the one printed on that key.
_HOTKEYS = {
    **PERSIAN_KEYS,
    "؟": "?",
    **dict(zip("йцукенгшщзфыівапролдячсмить", "qwertyuiopassdfghjklzxcvbnm", strict=True)),
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True)),
    **dict(zip("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm", strict=True)),
}
_NAMES = {Keys.ControlM: "enter", Keys.ControlJ: "enter", Keys.ControlH: "backspace"}
_KEYPAD = {
    f"{ESC}O{last}": char for last, char in zip("pqrstuvwxyjklmnoXM", "0123456789*+,-./=\r", strict=True)
}
# Esc, and Ctrl with a letter, from a terminal that was left in kitty's mode or in xterm's modifyOtherKeys.
_CODED_ESCAPE = re.compile(r"\x1b\[27(;1)?u")
_CODED_CONTROL = re.compile(r"\x1b\[(?:(9[7-9]|1[01][0-9]|12[0-2]);5u|27;5;(9[7-9]|1[01][0-9]|12[0-2])~)")


class Key(NamedTuple):
    """One press, or one paste."""

    name: str  # as a hotkey: "m", "3", " ", "enter", "escape", "up", "c-l"
    text: str = ""  # as typing


NOT_ESCAPE = Key("not-escape")  # the "escape" just before was the start of a slow sequence


def keys_in(pieces: Iterable[Piece]) -> Iterator[Key]:
    """A sequence that is no key of ours, such as a mouse report or Alt with a letter, is dropped whole."""
    for kind, text in pieces:
        if kind == "retraction":
            yield NOT_ESCAPE
        elif kind == "paste":
            yield Key("paste", text)
        elif isinstance(known := ANSI_SEQUENCES.get(plain := _plain_form(text)), Keys):
            if known != Keys.Ignore:
                yield Key(_NAMES.get(known, known.value))
        elif len(plain) == 1:
            yield Key(_HOTKEYS.get(plain.lower()) or ascii_digits(plain).lower(), plain)


def _plain_form(text: str) -> str:
    if control := _CODED_CONTROL.fullmatch(text):
        return chr(int(control[1] or control[2]) & 0x1F)
    return ESC if _CODED_ESCAPE.fullmatch(text) else _KEYPAD.get(text, text)


def as_sent(presses: Iterable[KeyPress]) -> str:
    """The input that prompt_toolkit made these of. Older Windows consoles name a key, and send no text."""
    sent, is_second_half = "", False
    for press in presses:
        if press.key == Keys.BracketedPaste:
            sent += f"{ESC}[200~{press.data}{ESC}[201~"
        elif press.key != Keys.WindowsMouseEvent and not is_second_half:
            sent += press.data or REVERSE_ANSI_SEQUENCES.get(Keys(press.key), "")
        is_second_half = isinstance(ANSI_SEQUENCES.get(press.data), tuple)
    return sent


class Keyboard:
    """The keys that have been pressed, in order."""

    def __init__(self) -> None:
        self._input = create_input()
        self._splitter = Splitter()
        self._pressed: asyncio.Queue[Key] = asyncio.Queue()
        self._pause: asyncio.TimerHandle | None = None

    @contextmanager
    def attached(self, modes: Callable[[], AbstractContextManager[None]] = nullcontext) -> Iterator[None]:
        """Ctrl-C, or the end of input, stops the program. `modes` is left while the program is suspended."""

        @contextmanager
        def taken() -> Iterator[None]:
            with self._input.raw_mode(), self._input.attach(self._read), modes():
                yield

        self._job = JobControl(taken)
        with self._job.running():
            yield

    @property
    def has_more(self) -> bool:
        return not self._pressed.empty()

    async def next(self) -> Key:
        return await self._pressed.get()

    def discard(self) -> None:
        while self.has_more:
            self._pressed.get_nowait()

    def _read(self) -> None:
        self._add(self._splitter.feed(as_sent(self._input.read_keys() + self._input.flush_keys())))
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(ESCAPE_SECONDS, self._note_pause)
        if self._input.closed:
            signal.raise_signal(signal.SIGINT)

    def _note_pause(self) -> None:
        self._add(self._splitter.pause())
        self._pause = asyncio.get_running_loop().call_later(SLOWEST_SEQUENCE, self._splitter.forget_escape)

    def _add(self, pieces: Iterable[Piece]) -> None:
        for key in keys_in(pieces):
            if key.name in ("c-c", "c-\\"):
                signal.raise_signal(signal.SIGINT)
            elif key.name == "c-z" and CAN_SUSPEND:
                self._job.suspend(whole_job=True)
            else:
                self._pressed.put_nowait(key)
