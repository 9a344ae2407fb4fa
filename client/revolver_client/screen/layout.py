"""Fits a scene's parts to the window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from revolver_client.game.narration import Narrator, Sentence
from revolver_client.screen import panels, theme
from revolver_client.screen.canvas import Canvas, Row, Span, flow, width_of
from revolver_client.screen.floor_plan import Grid, Highlights, has_map, paint_map, room_rows

FULL_WIDTH, FULL_HEIGHT = 80, 24
WIDEST = 132
SHORT = 16  # below this, only the keys for playing are shown


@dataclass
class Scene:
    """All that one screenful of a game shows."""

    narrator: Narrator
    status: Row  # the far end of the header
    log: Sequence[Sentence]
    sections: Sequence[panels.Section] = ()
    highlights: Highlights = field(default_factory=Highlights)
    away: Sequence[int] = ()
    banner: Span | None = None  # in place of the legend
    invitation: Sequence[Sentence] = ()  # in place of the map
    aside: Span | None = None  # over the prompt: a lesson, a hint, or why a key did nothing
    prompt: Span = Span("")  # noqa: RUF009
    keys: Sequence[Row] = ()
    scroll: int = 0  # rows back from the log's end; `paint` trims it to what there is


def paint(canvas: Canvas, scene: Scene) -> None:
    width = min(canvas.width, WIDEST) - 2
    x = (canvas.width - width) // 2
    if width < 8:
        return
    _paint_header(canvas, x, width, scene)
    bottom = _paint_controls(canvas, x, width, scene)
    if scene.invitation:
        top = _paint_invitation(canvas, x, width, bottom, scene.invitation)
    elif canvas.width >= FULL_WIDTH and canvas.height >= FULL_HEIGHT:
        top = _paint_table(canvas, x, width, scene)
    else:
        top = _paint_small_table(canvas, x, width, bottom, scene)
    height = max(0, bottom - top)
    rows = panels.log_rows(scene.log, width, height + scene.scroll)
    scene.scroll = max(0, min(scene.scroll, len(rows) - height))
    canvas.rows(x, top, width, rows[: len(rows) - scene.scroll][-height:] if height else [])


def _paint_header(canvas: Canvas, x: int, width: int, scene: Scene) -> None:
    taken = min(_width(scene.status), width * 2 // 3)
    rest = width - taken - 1
    players_x, status_x = (x + width - rest, x) if canvas.rtl else (x, x + width - taken)
    canvas.row(players_x, 0, rest, panels.players(scene.narrator, rest, scene.away))
    canvas.row(status_x, 0, taken, scene.status)


def _paint_controls(canvas: Canvas, x: int, width: int, scene: Scene) -> int:
    """From the bottom up. Returns the first row that they take."""
    keys = [
        row for line in scene.keys[: 1 if canvas.height < SHORT else None] for row in _packed(line, width)
    ]
    prompt = flow([scene.prompt], width)
    aside = flow([scene.aside], width) if scene.aside else []
    top = canvas.height - len(keys) - len(prompt) - len(aside)
    if "reverse" in scene.prompt.style:
        for row in range(len(prompt)):
            canvas.draw(x, top + len(aside) + row, " " * width, scene.prompt.style)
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


def _paint_invitation(canvas: Canvas, x: int, width: int, bottom: int, invitation: Sequence[Sentence]) -> int:
    y = 2
    for line in invitation:
        is_command = line.tone == "command"
        for row in flow([Span(line.text, theme.TONES[line.tone] if line.tone != "note" else "")], width - 2):
            if y < bottom and is_command:
                canvas.label(x + 2, y, *row[0])
            elif y < bottom:
                canvas.row(x, y, width, row)
            y += 1
        y += is_command
    return y + 1


def _paint_table(canvas: Canvas, x: int, width: int, scene: Scene) -> int:
    """Returns the first free row."""
    box_width, gap = (15, 2) if width < 96 else (18, 3) if width < 116 else (21, 5)
    grid = Grid(box_width, 4 if canvas.height >= 32 else 3, gap)
    top = 1 + (canvas.height > 26)
    if has_map(scene.narrator.mansion):
        paint_map(canvas, x, top, grid, scene.narrator, scene.highlights)
    else:
        canvas.rows(x, top + 1, grid.width - 1, room_rows(scene.narrator, scene.highlights, with_doors=True))
    _paint_sections(canvas, x + grid.width + 2, top, width - grid.width - 2, grid.height, scene.sections)
    y = top + grid.height
    if scene.banner:
        canvas.band(x, y, width, *scene.banner)
    else:
        canvas.row(x, y, width, panels.legend(scene.narrator))
    return y + 1 + (canvas.height > 27)


def _paint_small_table(canvas: Canvas, x: int, width: int, bottom: int, scene: Scene) -> int:
    count = len(scene.narrator.mansion.rooms)
    columns = 1 if count + 3 <= bottom else max(2, math.ceil(count / max(1, bottom - 1)))
    height = math.ceil(count / columns) if bottom > 1 else 0
    rooms = room_rows(scene.narrator, scene.highlights, with_doors=width // columns > 30)
    for column in range(columns):
        part = rooms[column * height : (column + 1) * height]
        canvas.rows(x + column * (width // columns), 1, width // columns - (columns > 1), part)
    y = 1 + height
    effect = scene.narrator.effect_in(scene.narrator.board.room)
    if scene.banner and y < bottom:
        canvas.band(x, y, width, *scene.banner)
    elif effect and y + 1 < bottom:
        canvas.row(x, y, width, [Span(scene.narrator.effect(effect), theme.FAINT)])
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
