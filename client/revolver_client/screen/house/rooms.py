"""The inside of one room of the cutaway: its light or shadow, its furniture, its name and its marks."""

from collections.abc import Mapping
from typing import NamedTuple

from revolver_client.game.narration import Narrator
from revolver_client.screen.house import marks
from revolver_client.screen.house.furniture import WIDEST_FURNITURE, WINDOW, furniture
from revolver_client.screen.house.marks import Highlights
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Row, Span, clipped, row_width, width_of

MARKS_WIDTH = 11  # the most that a room's people and things take, without spaces


class Light(NamedTuple):
    """How a room looks as a whole."""

    fill: Span
    ground: str  # the style under what is written in it
    furniture: str | None


def paint_room(canvas: Canvas, area: Area, narrator: Narrator, room: str, highlights: Highlights) -> None:
    light = _light(narrator, room, highlights)
    canvas.fill(area, *light.fill)
    if room in narrator.board.flooded:
        canvas.fill(Area(area.x, area.bottom - 1, area.width, 1), "~", theme.FLOODED)
    elif light.furniture and not canvas.is_ascii:
        _paint_furniture(canvas, area, room, f"{light.ground} {light.furniture}")
        if narrator.mansion.by_id[room].floor != "cellar":
            _paint_windows(canvas, area)
    _paint_labels(canvas, area, narrator, room, highlights, light.ground)


def paint_effects(
    canvas: Canvas, areas: Mapping[str, Area], narrator: Narrator, highlights: Highlights
) -> None:
    """Each effect's name, at the far end of its room's first line: in every room that has one, or in none."""
    names = {
        room: narrator.say(f"effect.{effect}.name").lower()
        for room in areas
        if (effect := narrator.effect_in(room))
    }

    def fits(room: str) -> bool:
        line = [marks.name(narrator, room, Highlights([room])), *marks.passages(narrator, room)]
        return areas[room].height > 1 and row_width(line) + width_of(names[room]) + 4 <= areas[room].width

    for room, name in names.items() if all(map(fits, names)) else ():
        area, size = areas[room], width_of(name) + 2
        ground = _light(narrator, room, highlights).ground
        _paint_line(
            canvas, Area(area.right - size, area.y, size, 1), area.y, [Span(name, theme.EFFECT)], ground
        )


def _light(narrator: Narrator, room: str, highlights: Highlights) -> Light:
    """Solid where someone must be, shaded where someone could be, and lamplit where someone is seen."""
    suspects = marks.suspects(narrator, room)
    seat = max(suspects, key=lambda seat: (suspects[seat], seat), default=0)
    whose = marks.is_second(narrator, seat)
    if room == highlights.struck:
        return Light(Span(" ", theme.STRUCK), theme.STRUCK, None)
    if suspects.get(seat):
        colour = theme.SOLID[whose]
        return Light(Span(theme.MUST_BE, f"{colour} on {colour}"), f"bold reverse {colour}", None)
    glyph = theme.COULD_BE if suspects else " "
    if any(side.room == room for side in narrator.board.sides.values()):
        return Light(
            Span(glyph, f"{theme.LAMPLIGHT} {theme.LIT_SHADE}"), theme.LAMPLIGHT, theme.LIT_FURNITURE
        )
    if suspects:
        return Light(Span(glyph, theme.SHADE[whose]), f"{theme.SHADE[whose]} grey93", theme.SHADED_FURNITURE)
    return Light(Span(glyph, theme.DARK), theme.DARK, theme.FURNITURE)


def _paint_furniture(canvas: Canvas, area: Area, room: str, style: str) -> None:
    """Furniture stands on the floor, at the far end from the name and the marks."""
    if area.height == 1:
        picture = furniture(room, area.width - 2 * MARKS_WIDTH - 4, 1)
    else:
        beside_marks = furniture(room, area.width - MARKS_WIDTH - 1, area.height - 1)
        picture = max(beside_marks, furniture(room, area.width - 2, area.height - 2), key=len)
    for y, line in enumerate(picture, area.bottom - len(picture)):
        canvas.draw(area.right - 1 - len(line), y, line, style)


def _paint_windows(canvas: Canvas, area: Area) -> None:
    """In the back wall of a room that is large enough, clear of its marks and its furniture."""
    if area.height > 2 + len(WINDOW):
        for x in range(area.x + 2, area.right - WIDEST_FURNITURE - len(WINDOW[0]), 12):
            for y, line in enumerate(WINDOW, area.y + 2):
                canvas.draw(x, y, line, theme.WINDOW)


def _paint_labels(
    canvas: Canvas, area: Area, narrator: Narrator, room: str, highlights: Highlights, ground: str
) -> None:
    """The name is on the first line, and the marks on the next if there is one."""
    title = marks.name(narrator, room, highlights)
    people, things = marks.people(narrator, room), marks.things(narrator, room)
    passages = marks.passages(narrator, room)
    if area.height == 1:
        rest = [*people, *things, *passages]
        title = title._replace(text=clipped(title.text, area.width - row_width(rest) - 3))
        return _paint_line(canvas, area, area.y, [title, *rest], ground)
    first, second = [title._replace(text=clipped(title.text, area.width))], [*people, *things]
    if row_width(first + passages) <= area.width:
        first += passages
    elif passages:
        second += [passages[0]._replace(text=clipped(passages[0].text, area.width - row_width(second, 0)))]
    _paint_line(canvas, area, area.y, first, ground)
    _paint_line(canvas, area, area.y + 1, second, ground)


def _paint_line(canvas: Canvas, area: Area, y: int, spans: Row, ground: str) -> None:
    """From the left in any language, on a clear patch. Spaces are given up before anything else."""
    gap = int(row_width(spans) <= area.width)
    size = row_width(spans, gap)
    x = area.x + (size < area.width)
    if spans:
        canvas.fill(Area(area.x, y, min(area.width, size + 2), 1), " ", ground)
    for text, style in spans:
        shown = style if "reverse" in style else ground if "reverse" in ground else f"{ground} {style}"
        x += canvas.label(x, y, clipped(text, area.right - x), shown.strip()) + gap
