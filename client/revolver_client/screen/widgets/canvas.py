"""A grid of cells to paint on. Text is wrapped first, then arranged for the terminal, then padded."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from revolver_client.language.bidi import Bidi, arrange
from revolver_shared.text import printable

_IN_ASCII = {
    "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝╠╣╦╩╬╒╕╘╛╞╡╤╧╪╓╖╙╜╟╢╥╨╫": "+",
    "─—–·▃": "-",
    "│║": "|",
    "═▄▅": "=",
    "♡○▂": ".",
    "▁": "_",
    "░": ":",
    "▆▇█": "#",
    "≡": "H",
    "•": "o",
    "×": "x",
    "♥": "O",
    "●": "*",
    "▲↑": "^",
    "△↓": "v",
    "→": ">",
    "←": "<",
    "…": "~",
    "☾": "(",
    "■": "#",
    "□": ".",
    "▀": '"',
}
ASCII = str.maketrans({glyph: plain for glyphs, plain in _IN_ASCII.items() for glyph in glyphs})


class Span(NamedTuple):
    """Text in one style."""

    text: str
    style: str = ""


Row = list[Span]


class Area(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column past it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past it."""
        return self.y + self.height


def width_of(text: str) -> int:
    return cell_len(printable(text))


def row_width(row: Row, gap: int = 1) -> int:
    return sum(width_of(span.text) + gap for span in row) - gap * bool(row)


def clipped(text: str, width: int) -> str:
    return text if width_of(text) <= width else (chop_cells(text, width - 1)[0] + "…" if width > 2 else "")


def flow(spans: Iterable[Span], width: int) -> list[Row]:
    """Break spans into rows, between words. Spans are a space apart."""
    rows: list[Row] = [[]]
    used = 0
    for text, style in spans:
        is_open = False
        for word in (piece for each in text.split(" ") for piece in _pieces(each, width)):
            size = width_of(word)
            if used and used + 1 + size > width:
                rows.append([])
                used, is_open = 0, False
            used += size + bool(used)
            if is_open:
                rows[-1][-1] = Span(f"{rows[-1][-1].text} {word}", style)
            else:
                rows[-1].append(Span(word, style))
            is_open = True
    return rows


def _pieces(word: str, width: int) -> list[str]:
    return [word] if width_of(word) <= width else chop_cells(word, max(width, 2))


class Canvas:
    """One screenful, being painted."""

    def __init__(self, width: int, height: int, bidi: Bidi, rtl: bool, is_ascii: bool) -> None:
        self.width, self.height, self.rtl = width, height, rtl
        self._bidi, self.is_ascii = bidi, is_ascii
        self._texts = [[" "] * width for _ in range(height)]
        self._styles = [[""] * width for _ in range(height)]

    def draw(self, x: int, y: int, glyphs: str, style: str = "") -> None:
        """Our own one-cell glyphs, which labels may later cover."""
        shown = glyphs[max(0, -x) : max(0, self.width - x)]
        self._put(max(0, x), y, shown.translate(ASCII) if self.is_ascii else shown, style)

    def fill(self, area: Area, glyph: str, style: str) -> None:
        for y in range(area.y, area.bottom):
            self.draw(area.x, y, glyph * area.width, style)

    def label(self, x: int, y: int, text: str, style: str = "", bidi: Bidi | None = None) -> int:
        """Any text. Its first cell holds it all, and the others are empty. Returns its width."""
        shown = self._shown(clipped(text, self.width - x), bidi)
        size = width_of(shown)
        if size and x >= 0 and x + size <= self.width:
            self._put(x, y, [shown, *[""] * (size - 1)], style)
        return size

    def centred(self, x: int, y: int, width: int, text: str, style: str = "") -> None:
        text = clipped(text, width)
        self.label(x + (width - self.measure(text)) // 2, y, text, style)

    def row(self, x: int, y: int, width: int, spans: Iterable[Span], gap: int = 1, on: str = "") -> None:
        """Spans in reading order, from the side where the language starts. What does not fit is cut."""
        used = 0
        for text, style in spans:
            text = clipped(text, width - used)
            size = self.measure(text)
            self.label(x + width - used - size if self.rtl else x + used, y, text, f"{on} {style}".strip())
            used += size + gap

    def rows(self, x: int, y: int, width: int, rows: Iterable[Row], on: str = "") -> None:
        """`on` is the style of what lies under them."""
        for offset, row in enumerate(rows):
            self.row(x, y + offset, width, row, on=on)

    def band(self, x: int, y: int, width: int, text: str, style: str) -> None:
        self.fill(Area(x, y, width, 1), " ", style)
        self.centred(x, y, width, text, style)

    def measure(self, text: str) -> int:
        return width_of(self._shown(text))

    def runs(self) -> Iterator[Row]:
        for texts, styles in zip(self._texts, self._styles, strict=True):
            cells = iter(texts)
            yield [Span("".join(islice(cells, len(list(run)))), style) for style, run in groupby(styles)]

    def _put(self, x: int, y: int, cells: Sequence[str], style: str) -> None:
        if cells and 0 <= y < self.height:
            self._clear_label_across(x, y)
            self._clear_label_across(x + len(cells), y)
            self._texts[y][x : x + len(cells)] = cells
            self._styles[y][x : x + len(cells)] = [style] * len(cells)

    def _clear_label_across(self, x: int, y: int) -> None:
        """A label cannot be covered in part, so one that runs across the edge of new cells goes whole."""
        texts, start, end = self._texts[y], x, x
        while end < self.width and not texts[end]:
            end += 1
        if end > x:
            while not texts[start]:
                start -= 1
            texts[start:end] = " " * (end - start)

    def _shown(self, text: str, bidi: Bidi | None = None) -> str:
        if self.is_ascii:
            return "".join(c if c.isascii() else "?" * cell_len(c) for c in printable(text).translate(ASCII))
        return arrange(text, bidi or self._bidi, self.rtl or bidi is not None)
