"""Takes over the terminal, draws frames on it with rich, and gives it back."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Any

from rich.console import Console
from rich.control import Control
from rich.segment import Segment, Segments
from rich.style import Style

from revolver_client.language.bidi import Bidi
from revolver_client.language.words import Words
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Row, Span, flow, width_of
from revolver_client.terminal.keys import Key, Keyboard

Painter = Callable[[Canvas], None]

TICK_SECONDS = 0.1  # the size is polled, because Windows has no signal for it

ANNOUNCE_SECONDS = 8.0

_PASTE_ON, _PASTE_OFF = "\x1b[?2004h", "\x1b[?2004l"  # so that pasted text is not a run of hotkeys
_WRAP_OFF, _WRAP_ON = "\x1b[?7l", "\x1b[?7h"
_OWN_BIDI_OFF, _OWN_BIDI_ON = "\x1b[8l", "\x1b[8h"


class Window:
    """The window, and its keyboard. Whoever makes one has decided that it can be drawn on."""

    def __init__(self, say: Words, bidi: Bidi, is_ascii: bool) -> None:
        self.say, self.bidi = say, bidi
        self.keyboard = Keyboard()
        self._is_ascii = is_ascii
        self._console = Console(
            force_terminal=True, legacy_windows=False, markup=False, emoji=False, highlight=False
        )
        self._painter: Painter = lambda canvas: None
        self._drawn: list[Row] = []
        self._size = (0, 0)
        self._is_visual = self._is_in_front = False
        self._wake_at: float | None = None
        self._waiting = self._announced = ""
        self._announced_until = 0.0

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        with _errors_held_back(), self.keyboard.attached(self._own_screen), _beside(self._tick()):
            yield

    @contextmanager
    def _own_screen(self) -> Iterator[None]:
        try:
            self._console.set_alt_screen(True)
            self._console.show_cursor(False)
            self._write(_PASTE_ON + _WRAP_OFF)
            self._is_in_front, self._size = True, (0, 0)  # so the next tick draws everything
            yield
        finally:
            was_visual, self._is_visual, self._is_in_front = self._is_visual, False, False
            with suppress(OSError):  # the window may be gone
                self._write(_PASTE_OFF + _WRAP_ON + _OWN_BIDI_ON * was_visual)
                self._console.set_alt_screen(False)
                self._console.show_cursor(True)

    async def key(self, painter: Painter) -> Key:
        """Paint the screen, and keep it fresh until a key is pressed."""
        self.show(painter)
        while (key := await self.keyboard.next()).name == "c-l":
            self._size = (0, 0)
        return key

    def show(self, painter: Painter) -> None:
        self._painter = painter
        self.redraw()

    def redraw_in(self, seconds: float) -> None:
        """Paint again that much later, for something that changes by itself."""
        self._wake_at = min(self._wake_at or float("inf"), time.monotonic() + seconds)

    def bell(self) -> None:
        self._console.bell()

    def show_waiting(self, text: str) -> None:
        if text != self._waiting:
            if self._announced == self._waiting:  # it has been seen to
                self._announced = ""
            self._waiting = text
            self.redraw()

    def announce(self, text: str) -> None:
        self._announced, self._announced_until = text, time.monotonic() + ANNOUNCE_SECONDS
        self.redraw()
        self.bell()

    @property
    def waiting_elsewhere(self) -> Span | None:
        """For a table's screen to find a place for."""
        return Span(self._waiting, theme.LAMP) if self._waiting and not self._announcement else None

    @property
    def _announcement(self) -> str:
        return self._announced if time.monotonic() < self._announced_until else ""

    def _paint_announcement(self, canvas: Canvas) -> None:
        rows = flow([Span(self._announcement, theme.CALL)], canvas.width)
        canvas.fill(Area(0, canvas.height - len(rows), canvas.width, len(rows)), " ", theme.CALL)
        canvas.rows(0, canvas.height - len(rows), canvas.width, rows)
        self.redraw_in(self._announced_until - time.monotonic())

    def redraw(self) -> None:
        if not self._is_in_front:
            return
        console, size = self._console, self._console.size
        self._wake_at = None
        canvas = Canvas(size.width, size.height, self.bidi, self.say.rtl, self._is_ascii)
        self._painter(canvas)
        if self._announcement:
            self._paint_announcement(canvas)
        rows = list(canvas.runs())
        if self._is_visual != (self.bidi == "visual"):
            self._is_visual = not self._is_visual
            self._write(_OWN_BIDI_OFF if self._is_visual else _OWN_BIDI_ON)
        segments: list[Segment] = []
        if size != self._size:
            self._size, self._drawn = size, [[] for _ in rows]
            segments.append(Control.clear().segment)
        for y, (row, drawn) in enumerate(zip(rows, self._drawn, strict=True)):
            if row != drawn:
                segments += _segments(row, drawn, y, has_shades=console.color_system in ("256", "truecolor"))
        self._drawn = rows
        console.print(Segments(segments), end="", crop=False)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if self._console.size != self._size or (self._wake_at and self._wake_at <= time.monotonic()):
                self.redraw()

    def _write(self, codes: str) -> None:
        self._console.file.write(codes)
        self._console.file.flush()


@contextmanager
def _beside(work: Coroutine[None, None, None]) -> Iterator[None]:
    """Runs `work` in the background. If it fails, the block is ended, and raises that error."""
    owner, task = asyncio.current_task(), asyncio.create_task(work)
    task.add_done_callback(lambda _: task.cancelled() or (owner and owner.cancel()))
    try:
        yield
    finally:
        if not task.cancel():
            task.result()


@contextmanager
def _errors_held_back() -> Iterator[None]:
    """What asyncio reports of any other task or callback would be drawn over, so it is printed afterwards."""
    loop = asyncio.get_running_loop()
    reports: list[dict[str, Any]] = []
    loop.set_exception_handler(lambda _, report: reports.append(report))
    try:
        yield
    finally:
        loop.set_exception_handler(None)
        for report in reports:
            loop.default_exception_handler(report)


def _segments(row: Row, drawn: Row, y: int, has_shades: bool) -> Iterator[Segment]:
    """From the first change on. The cursor is put after any text on whose width terminals may disagree."""
    same = list(takewhile(lambda pair: pair[0] == pair[1], zip(row, drawn, strict=False)))
    x, is_sure = sum(width_of(span.text) for span, _ in same), False
    for text, style in row[len(same) :]:
        if not is_sure:
            yield Control.move_to(x, y).segment
        yield Segment(text, _style(style, has_shades))
        x, is_sure = x + width_of(text), text.isascii()


def _style(style: str, has_shades: bool) -> Style:
    """Among 16 colours, the dark backgrounds would turn bright and swallow what is written on them."""
    ground = "" if has_shades or "reverse" in style else theme.BLACK
    return Style.parse(f"{theme.NIGHT} {style} {ground}")
