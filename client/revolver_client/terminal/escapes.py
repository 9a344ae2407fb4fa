"""Tells a terminal's escape sequences from what was typed, however the input is split or delayed.

The grammar is ECMA-48's, with what xterm, rxvt and the Linux console add. A sequence need not be known to be
taken whole. prompt_toolkit's parser knows a list, and hands over the rest letter by letter.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

ESC = "\x1b"
LONGEST_PASTE, LONGEST_SEQUENCE = 65536, 256  # the middle of a longer one is dropped

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

# A second ESC is Alt. After `[`: an X10 mouse report, a Linux console key, an rxvt key, and any other.
_WHOLE = re.compile(
    r"\x1b\x1b?(?:\[(?:M[^\0-\x1f]{3}|\[[ -~]|[0-9]+\$|[ -?]*[@-~])|[NO][0-9;]*[ -/:<-~])"
    r"|\x1b[]PX^_][^\0-\x1f]*(?:\a|\x1b\\)"
)
_BEGUN = re.compile(
    r"\x1b\x1b?(?:\[(?:M[^\0-\x1f]{0,2}|\[|(?![0-9]+\$)[ -?]*)|[NO][0-9;]*)?|\x1b[]PX^_][^\0-\x1f]*\x1b?"
)
# What may follow each of these after a pause. Anything else shows that it was a key, or Alt and a key.
_GOES_ON = {
    ESC: "[]OP^_\\",
    f"{ESC}]": "0123456789lL",
    f"{ESC}P": "0123456789!$+=>",
    f"{ESC}_": "G",
    f"{ESC}^": "",
    f"{ESC}N": "",
    f"{ESC}X": "",
}
# The one-byte forms, as characters and as bytes that UTF-8 could not decode.
_EIGHT_BIT = {chr(base + ord(last)): last for last in "[]NOPX^_\\" for base in (0x40, 0xDC40)}


class Piece(NamedTuple):
    """A part of the input. `retraction` says that the Esc before it was the start of a slow sequence."""

    kind: Literal["character", "sequence", "paste", "retraction"]
    text: str = ""


class Splitter:
    """Takes input as it comes, and holds back a sequence until it is whole."""

    def __init__(self) -> None:
        self._held = ""
        self._has_paused = False

    def feed(self, text: str) -> Iterator[Piece]:
        for char in text:
            if self._has_paused:
                self._has_paused = False
                yield from self._go_on(char)
            if char in _EIGHT_BIT and not self._held.startswith((_PASTE_START, f"{ESC}[M")):
                yield from self._add(ESC)
                char = _EIGHT_BIT[char]
            yield from self._add(char)

    def pause(self) -> Iterator[Piece]:
        """Nothing has come for a while, so an ESC by itself was most likely the Esc key."""
        if not self._has_paused and self._held.endswith(ESC) and not self._held.startswith(_PASTE_START):
            yield from [Piece("character", ESC)] * (2 if self._held == 2 * ESC else 1)
            self._held = ESC
        self._has_paused = True

    def forget_escape(self) -> None:
        """So long has passed that a lone ESC was surely the Esc key."""
        if self._held == ESC:
            self._held = ""

    def _go_on(self, char: str) -> Iterator[Piece]:
        if char not in _GOES_ON.get(self._held, char):
            self._held = ""
        elif self._held == ESC:
            yield Piece("retraction")

    def _add(self, char: str) -> Iterator[Piece]:
        before, held = self._held, self._held + char
        self._held = ""
        if held.startswith(_PASTE_START):
            if held.endswith(_PASTE_END):
                yield Piece("paste", without_escapes(held[len(_PASTE_START) : -len(_PASTE_END)]))
            else:
                self._held = _shortened(held, LONGEST_PASTE)
        elif not before and char != ESC:
            yield Piece("character", char)
        elif _BEGUN.fullmatch(held):
            self._held = _shortened(held, LONGEST_SEQUENCE)
        elif _WHOLE.fullmatch(held) or (before == ESC and char != "\x03"):  # Alt and a key, but for Ctrl-C
            yield Piece("sequence", held)
        elif before.endswith(ESC) and before != ESC:  # which begins something else
            yield from [Piece("character", ESC)] * (before == 2 * ESC)
            self._held = ESC
            yield from self._add(char)
        else:  # no sequence holds this character, so one was cut short by a key
            yield from self._add(char)


def _shortened(held: str, longest: int) -> str:
    return held if len(held) <= longest else held[: longest // 2] + held[-len(_PASTE_END) :]


def without_escapes(text: str) -> str:
    return _WHOLE.sub("", text)
