"""Fits a scene's parts to the window."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from revolver_client.game.narration import Narrator, Sentence
from revolver_client.screen.house.cutaway import Cutaway
from revolver_client.screen.house.marks import Highlights, room_list
from revolver_client.screen.parts import panels
from revolver_client.screen.parts.invitation import paint_invitation
from revolver_client.screen.parts.log import log_rows
from revolver_client.screen.parts.side_panel import paint_heading, paint_side
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Row, Span, flow, row_width
from revolver_client.screen.widgets.hotkeys import hotkeys, packed

FULL_WIDTH, FULL_HEIGHT = 80, 24
WIDEST = 170
NARROWEST_SIDE, WIDEST_SIDE = 23, 38
SHORT = 16  # below this, only the keys for playing are shown


@dataclass
class Scene:
    """All that one screenful of a game shows."""

    narrator: Narrator
    status: Callable[[int], Row]  # the far end of the header, for the width that it may take
    log: Sequence[Sentence]
    side: Callable[[Canvas, Area, Narrator], None] = paint_side  # paints what is beside the house
    highlights: Highlights = field(default_factory=Highlights)
    news: Sequence[Sentence] = ()  # the end of the log, which the player missed; it must all be in sight
    verdict: Sequence[Sentence] = ()  # the end of the log, which may cover the foot of the house to be whole
    away: Sequence[int] = ()
    banner: Span | None = None  # in place of the legend
    invitation: Sequence[Sentence] = ()  # in place of the house
    aside: Span | None = None  # over the prompt: a lesson, a hint, or why a key did nothing
    prompt: Span = Span("")  # noqa: RUF009
    keys: Sequence[Row] = ()
    scroll: int = 0  # rows away from where the log or the review starts out; painting trims it


def paint(canvas: Canvas, scene: Scene) -> None:
    if not (body := paint_frame(canvas, scene)):
        return
    x, width, bottom = body.x, body.width, body.bottom
    if scene.invitation:
        top = paint_invitation(canvas, x, width, bottom, scene.invitation)
    elif is_full_size(canvas):
        top = _paint_table(canvas, body, scene)
    else:
        top = _paint_small_table(canvas, x, width, bottom, scene)
    height = max(0, bottom - top)
    if scene.news and len(log_rows(scene.narrator, scene.news, width, height)) >= height:
        return paint_news(canvas, body, scene)
    needed = min(len(log_rows(scene.narrator, scene.verdict, width, body.height)), body.height)
    if height < needed:
        top, height = bottom - needed, needed
        canvas.fill(Area(0, top, canvas.width, height), " ", "")
    rows = log_rows(scene.narrator, scene.log, width, height + scene.scroll)
    scene.scroll = max(0, min(scene.scroll, len(rows) - height))
    canvas.rows(x, top, width, rows[: len(rows) - scene.scroll][-height:] if height else [])


def paint_news(canvas: Canvas, body: Area, scene: Scene) -> None:
    """Over the foot of the body, and as far up as it needs."""
    if (most := body.height - 1) < 1:
        return
    say, rows = scene.narrator.say, log_rows(scene.narrator, scene.news, body.width, most + scene.scroll + 1)
    scene.scroll = max(0, min(scene.scroll, len(rows) - most))
    shown = rows[: len(rows) - scene.scroll][-most:]
    top = body.bottom - len(shown) - 1
    canvas.fill(Area(0, top, canvas.width, len(shown) + 1), " ", "")
    keys = hotkeys(*[("↑↓", say("key.more"))] * (len(rows) > most), ("Esc", say("key.hide")))
    paint_heading(canvas, body.x, top, body.width, [Span(say("away.since"), theme.TONES["since"]), *keys])
    canvas.rows(body.x, top + 1, body.width, shown)


def is_full_size(canvas: Canvas) -> bool:
    return canvas.width >= FULL_WIDTH and canvas.height >= FULL_HEIGHT


def paint_frame(canvas: Canvas, scene: Scene) -> Area | None:
    """The header and the controls. Returns the space between them, if the window has any."""
    width = min(canvas.width, WIDEST) - 2
    x = (canvas.width - width) // 2
    if width < 8:
        return None
    if (bottom := _paint_controls(canvas, x, width, scene)) < 1:
        return None
    _paint_header(canvas, x, width, scene)
    return Area(x, 1, width, bottom - 1)


def _paint_header(canvas: Canvas, x: int, width: int, scene: Scene) -> None:
    least = row_width(panels.players(scene.narrator, 0, scene.away))
    most = max(0, min(width * 2 // 3, width - least - 1))
    status = scene.status(most)
    taken = min(row_width(status), most)
    rest = width - taken - 1
    players_x, status_x = (x + width - rest, x) if canvas.rtl else (x, x + width - taken)
    canvas.row(players_x, 0, rest, panels.players(scene.narrator, rest, scene.away))
    canvas.row(status_x, 0, taken, status)


def _paint_controls(canvas: Canvas, x: int, width: int, scene: Scene) -> int:
    """From the bottom up. Returns the first row that they take."""
    keys = packed(scene.keys[: 1 if canvas.height < SHORT else None], width + 1)  # into the far margin
    prompt = flow([scene.prompt], width) if scene.prompt.text else []
    aside = flow([scene.aside], width) if scene.aside else []
    top = canvas.height - len(keys) - len(prompt) - len(aside)
    if "reverse" in scene.prompt.style:
        for row in range(len(prompt)):
            canvas.draw(x, top + len(aside) + row, " " * width, scene.prompt.style)
    canvas.rows(x, top, width, [*aside, *prompt])
    canvas.rows(x - canvas.rtl, canvas.height - len(keys), width + 1, keys)
    return top


def _paint_table(canvas: Canvas, body: Area, scene: Scene) -> int:
    """Returns the first free row. The house keeps its size whatever the controls take."""
    x, width = body.x - 1, body.width + 2  # the sky reaches the window's edge
    top = body.y + (canvas.height > 27)
    log = max(4, canvas.height // 7)
    side = max(NARROWEST_SIDE, min(width * 27 // 100, WIDEST_SIDE))
    house = Cutaway.fitted(scene.narrator.board.house, width - side - 1, canvas.height - top - log - 4)
    house.paint(canvas, x, top, scene.narrator, scene.highlights)
    gap = 1 + (width > FULL_WIDTH + 2)
    side = min(width - house.width - 2 * gap + 1, WIDEST_SIDE + 8)
    height = max(house.height, FULL_HEIGHT - 9)
    scene.side(canvas, Area(x + house.width + gap, top, side, height), scene.narrator)
    y = top + height
    if scene.banner and y < body.bottom:
        canvas.band(body.x, y, body.width, *scene.banner)
    elif y < body.bottom:
        canvas.row(body.x, y, body.width, panels.legend(scene.narrator, body.width, scene.highlights.paths))
    return y + 1 + (canvas.height > 31)


def _paint_small_table(canvas: Canvas, x: int, width: int, bottom: int, scene: Scene) -> int:
    count = len(scene.narrator.mansion.rooms)
    columns = 1 if count + 3 <= bottom else max(2, math.ceil(count / max(1, bottom - 1)))
    height = math.ceil(count / columns) if bottom > 1 else 0
    rooms = room_list(scene.narrator, scene.highlights, with_doors=width // columns > 30)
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
