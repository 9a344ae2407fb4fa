"""A line of text with a cursor, on prompt_toolkit's buffer."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.utils import get_cwidth

from revolver_client.terminal.keys import Key
from revolver_shared.text import printable


def _word_before(buffer: Buffer) -> int:
    return -(buffer.document.find_previous_word_beginning(WORD=True) or -buffer.cursor_position)


def _word_after(buffer: Buffer) -> int:
    return buffer.document.find_next_word_ending(include_current_position=True, WORD=True) or len(buffer.text)


_EDITS: dict[tuple[str, ...], Callable[[Buffer], object]] = {
    ("left", "c-b"): Buffer.cursor_left,
    ("right", "c-f"): Buffer.cursor_right,
    ("c-left",): lambda buffer: buffer.cursor_left(_word_before(buffer)),
    ("c-right",): lambda buffer: buffer.cursor_right(_word_after(buffer)),
    ("home", "c-a"): lambda buffer: buffer.cursor_left(len(buffer.text)),
    ("end", "c-e"): lambda buffer: buffer.cursor_right(len(buffer.text)),
    ("backspace",): Buffer.delete_before_cursor,
    ("delete", "c-d"): Buffer.delete,
    ("c-w",): lambda buffer: buffer.delete_before_cursor(_word_before(buffer)),
    ("c-u",): lambda buffer: buffer.delete_before_cursor(buffer.cursor_position),
    ("c-k",): lambda buffer: buffer.delete(len(buffer.text)),
}


class Field:
    """What the player is typing, with a shell's editing keys."""

    def __init__(self, longest: int, is_secret: bool = False) -> None:
        self._buffer = Buffer(multiline=False)
        self._longest, self._is_secret = longest, is_secret
        self._first_shown = 0

    @property
    def text(self) -> str:
        return self._buffer.text

    def press(self, key: Key) -> None:
        if typed := printable(key.text)[: self._longest - len(self.text)]:
            self._buffer.insert_text(typed)
        for names, edit in _EDITS.items():
            if key.name in names:
                edit(self._buffer)

    def window(self, width: int) -> tuple[str, str]:
        """As much as fits before and after the cursor. It scrolls by halves, so most keys move nothing."""
        text, cursor = "*" * len(self.text) if self._is_secret else self.text, self._buffer.cursor_position
        if get_cwidth(text) <= width:
            self._first_shown = 0
        elif cursor <= self._first_shown or get_cwidth(text[self._first_shown : cursor]) > width:
            self._first_shown = cursor - len(_fitted(text[:cursor][::-1], width // 2))
        before = text[self._first_shown : cursor]
        return before, _fitted(text[cursor:], width - get_cwidth(before))

    def shown(self, width: int) -> str:
        """The text with its cursor as a mark, which keeps its place when Persian is rearranged."""
        before, after = self.window(width)
        return f"{before}|{after}" if after else f"{before}_"


def _fitted(text: str, width: int) -> str:
    for at, char in enumerate(text):
        if (width := width - get_cwidth(char)) < 0:
            return text[:at]
    return text
