"""Fits a frame's parts to the window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from revolver_client.narration import Line, Narrator
from revolver_client.screen import panels, theme
from revolver_client.screen.canvas import Canvas, Row, Span, flow, width_of
from revolver_client.screen.floor_plan import Highlights, Plan, has_map, paint_map, room_rows

FULL_WIDTH, FULL_HEIGHT = 80, 24
WIDEST = 132
SHORT = 16  # below this, only the keys for playing are shown


@dataclass
class Frame:
    narrator: Narrator
    status: Row  # the far end of the header
    log: Sequence[Line]
    sections: Sequence[panels.Section] = ()
    highlights: Highlights = field(default_factory=Highlights)
    away: Sequence[int] = ()
    banner: Span | None = None  # in place of the legend
    poster: Sequence[Line] = ()  # in place of the map
    aside: Span | None = None  # over the prompt: a lesson, a hint, or why a key did nothing
    prompt: Span = Span("")  # noqa: RUF009
    keys: Sequence[Row] = ()
    scroll: int = 0  # rows back from the log's end; `paint` trims it to what there is


def paint(canvas: Canvas, frame: Frame) -> None:
    width = min(canvas.width, WIDEST) - 2
    x = (canvas.width - width) // 2
    if width < 8:
        return
    _paint_header(canvas, x, width, frame)
    bottom = _paint_controls(canvas, x, width, frame)
    if frame.poster:
        top = _paint_poster(canvas, x, width, bottom, frame.poster)
    elif canvas.width >= FULL_WIDTH and canvas.height >= FULL_HEIGHT:
        top = _paint_table(canvas, x, width, frame)
    else:
        top = _paint_small_table(canvas, x, width, bottom, frame)
    height = max(0, bottom - top)
    rows = panels.log_rows(frame.log, width, height + frame.scroll)
    frame.scroll = max(0, min(frame.scroll, len(rows) - height))
    canvas.rows(x, top, width, rows[: len(rows) - frame.scroll][-height:] if height else [])


def _paint_header(canvas: Canvas, x: int, width: int, frame: Frame) -> None:
    taken = min(_width(frame.status), width * 2 // 3)
    rest = width - taken - 1
    players_x, status_x = (x + width - rest, x) if canvas.rtl else (x, x + width - taken)
    canvas.row(players_x, 0, rest, panels.players(frame.narrator, rest, frame.away))
    canvas.row(status_x, 0, taken, frame.status)


def _paint_controls(canvas: Canvas, x: int, width: int, frame: Frame) -> int:
    """From the bottom up. Returns the first row that they take."""
    keys = [
        row for line in frame.keys[: 1 if canvas.height < SHORT else None] for row in _packed(line, width)
    ]
    prompt = flow([frame.prompt], width)
    aside = flow([frame.aside], width) if frame.aside else []
    top = canvas.height - len(keys) - len(prompt) - len(aside)
    if "reverse" in frame.prompt.style:
        for row in range(len(prompt)):
            canvas.draw(x, top + len(aside) + row, " " * width, frame.prompt.style)
    canvas.rows(x, top, width, [*aside, *prompt, *keys])
    return top


def _packed(keys: Row, width: int) -> list[Row]:
    """Keys come in pairs of spans, which stay together, and stand apart where there is room."""
    rows: list[Row] = [[]]
    spacer = [Span("")] * (_width(keys) + len(keys) // 2 <= width)
    for pair in (keys[at : at + 2] for at in range(0, len(keys), 2)):
        if rows[-1] and _width(rows[-1] + pair) > width:
            rows.append([])
        rows[-1] += pair + spacer
    return rows


def _paint_poster(canvas: Canvas, x: int, width: int, bottom: int, poster: Sequence[Line]) -> int:
    y = 2
    for line in poster:
        is_command = line.tone == "command"
        for row in flow([Span(line.text, theme.TONES[line.tone] if line.tone != "note" else "")], width - 2):
            if y < bottom and is_command:
                canvas.label(x + 2, y, *row[0])
            elif y < bottom:
                canvas.row(x, y, width, row)
            y += 1
        y += is_command
    return y + 1


def _paint_table(canvas: Canvas, x: int, width: int, frame: Frame) -> int:
    """Returns the first free row."""
    box_width, gap = (15, 2) if width < 96 else (18, 3) if width < 116 else (21, 5)
    plan = Plan(box_width, 4 if canvas.height >= 32 else 3, gap)
    top = 1 + (canvas.height > 26)
    if has_map(frame.narrator.mansion):
        paint_map(canvas, x, top, plan, frame.narrator, frame.highlights)
    else:
        canvas.rows(x, top + 1, plan.width - 1, room_rows(frame.narrator, frame.highlights, with_doors=True))
    _paint_sections(canvas, x + plan.width + 2, top, width - plan.width - 2, plan.height, frame.sections)
    y = top + plan.height
    if frame.banner:
        canvas.band(x, y, width, *frame.banner)
    else:
        canvas.row(x, y, width, panels.legend(frame.narrator))
    return y + 1 + (canvas.height > 27)


def _paint_small_table(canvas: Canvas, x: int, width: int, bottom: int, frame: Frame) -> int:
    count = len(frame.narrator.mansion.rooms)
    columns = 1 if count + 3 <= bottom else max(2, math.ceil(count / max(1, bottom - 1)))
    height = math.ceil(count / columns) if bottom > 1 else 0
    rooms = room_rows(frame.narrator, frame.highlights, with_doors=width // columns > 30)
    for column in range(columns):
        part = rooms[column * height : (column + 1) * height]
        canvas.rows(x + column * (width // columns), 1, width // columns - (columns > 1), part)
    y = 1 + height
    effect = frame.narrator.effect_in(frame.narrator.board.room)
    if frame.banner and y < bottom:
        canvas.band(x, y, width, *frame.banner)
    elif effect and y + 1 < bottom:
        canvas.row(x, y, width, [Span(frame.narrator.effect(effect), theme.FAINT)])
    return y + 1


def _paint_sections(
    canvas: Canvas, x: int, y: int, width: int, height: int, sections: Sequence[panels.Section]
) -> None:
    bodies = [[flow(paragraph, width) for paragraph in section.paragraphs] for section in sections]
    end = y + height
    is_roomy = sum(2 + sum(map(len, body)) for body in bodies) - 1 <= height
    for section, body in zip(sections, bodies, strict=True):
        if y < end:
            size = min(width, canvas.measure(section.title) + 1)
            canvas.draw(x + size * (not canvas.rtl), y, "─" * (width - size), theme.WALL)
            canvas.row(x, y, width, [Span(section.title, theme.TITLE)])
        y += 1
        for paragraph in body:
            if y + len(paragraph) <= end:  # half a sentence would mislead
                canvas.rows(x, y, width, paragraph)
            y += len(paragraph)
        y += is_roomy


def _width(row: Row) -> int:
    return sum(width_of(span.text) + 1 for span in row) - 1
