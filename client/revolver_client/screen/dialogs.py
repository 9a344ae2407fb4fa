"""Screens that take the whole window: a question, and pages to read."""

from collections.abc import Sequence
from functools import partial

from revolver_client.screen.house.scenery import paint_facade
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Row, Span, flow
from revolver_client.screen.widgets.hotkeys import hotkeys
from revolver_client.screen.widgets.window import Window
from revolver_client.terminal.field import Field
from revolver_client.terminal.keys import Key

LONGEST_ANSWER = 300
SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
FACADE_WIDTH, FACADE_HEIGHT = 59, 6
USUAL_WIDTH = 60


def paint_title(
    canvas: Canvas, window: Window, rows: Sequence[Row], rows_below: int = 0, widest: int = USUAL_WIDTH
) -> tuple[int, int, int]:
    """The game's name, with `rows` under it. Returns the x, y and width of the space below."""
    width = max(4, min(canvas.width - 2, widest))
    x, spare = (canvas.width - width) // 2, canvas.height - len(rows) - rows_below
    facade = min(FACADE_HEIGHT, spare - 3) if spare >= 8 and width >= FACADE_WIDTH else 0
    y = max(0, (spare - facade - 3) // 2)
    if facade:
        paint_facade(canvas, Area(x + (width - FACADE_WIDTH) // 2, y, FACADE_WIDTH, facade))
        y += facade
    if spare >= 3:
        canvas.centred(x, y, width, window.say("title.name"), theme.BLOOD)
        canvas.centred(x, y + 1, width, window.say("title.motto"), theme.FAINT)
        y += 3
    canvas.rows(x, y, width, rows)
    return x, y + len(rows), width


def paragraphs(canvas: Canvas, *spans: Span, widest: int = USUAL_WIDTH) -> list[Row]:
    width = max(4, min(canvas.width - 2, widest))
    return [
        row
        for text, style in spans
        if text
        for line in text.split("\n")
        for row in flow([Span(line, style)], width)
    ]


async def ask(
    window: Window, question: str, default: str = "", is_secret: bool = False, begun: str = ""
) -> str | None:
    """`begun` has been typed already."""
    field = Field(LONGEST_ANSWER, is_secret)
    field.press(Key("paste", begun))

    def paint(canvas: Canvas) -> None:
        x, y, width = paint_title(canvas, window, paragraphs(canvas, Span(question, theme.TITLE)), 3)
        typed = Span(field.shown(width - 4), "" if field.text else theme.LAMP)
        offer = window.say("screen.default", answer=default) if default and not field.text else ""
        canvas.row(x, y, width, [typed, Span(offer, theme.FAINT)], 2)
        canvas.row(x, y + 2, width, [Span(window.say("menu.field_keys"), theme.FAINT)])

    while (key := await window.key(paint)).name not in ("enter", "escape"):
        field.press(key)
    return None if key.name == "escape" else (field.text if is_secret else field.text.strip()) or default


async def read_pages(window: Window, pages: Sequence[tuple[str, Sequence[Row]]], page: int = 0) -> None:
    """Each page is a title and its paragraphs."""
    scroll = 0

    def paint(page: int, canvas: Canvas) -> None:
        nonlocal scroll
        width, height = max(4, min(canvas.width - 2, 100)), max(1, canvas.height - 2)
        x = (canvas.width - width) // 2
        tabs = [
            Span(f" {at + 1} {title} ", theme.CALL if at == page else theme.FAINT)
            for at, (title, _) in enumerate(pages)
        ]
        canvas.row(x, 0, width, tabs)
        rows = [row for paragraph in pages[page][1] for row in flow(paragraph, width)]
        scroll = max(0, min(scroll, len(rows) - height))
        canvas.rows(x, 1 + (len(rows) < height), width, rows[scroll : scroll + height])
        keys = [("Tab", window.say("key.next_page")), ("Esc", window.say("key.back"))]
        more = [("↑↓", window.say("key.more"))] if len(rows) > height else []
        canvas.row(x, canvas.height - 1, width, hotkeys(*more, *keys))

    while (name := (await window.key(partial(paint, page))).name) not in ("escape", "q", "?", "r", "enter"):
        turned = {"c-i": page + 1, " ": page + 1, "right": page + 1, "left": page - 1}.get(name)
        if name in map(str, range(1, len(pages) + 1)):
            turned = int(name) - 1
        page, scroll = (page, scroll + SCROLLS.get(name, 0)) if turned is None else (turned % len(pages), 0)
