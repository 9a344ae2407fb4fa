"""The mansion as a map with its doors, or as a list where there is no map for it."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from revolver_client.game.narration import Narrator
from revolver_client.screen import theme
from revolver_client.screen.canvas import Canvas, Row, Span
from revolver_shared.mansion import Mansion

# Column and row. No two doors cross.
PLACES = {
    "bedroom": (0, 0), "hall": (1, 0), "library": (2, 0),
    "balcony": (1, 1),
    "kitchen": (0, 2), "foyer": (1, 2), "basement": (2, 2),
    "dining_room": (1, 3),
}  # fmt: skip
DOORS = (
    ("bedroom", "hall"), ("hall", "library"), ("kitchen", "foyer"), ("foyer", "basement"),
    ("bedroom", "kitchen"), ("hall", "balcony"), ("balcony", "foyer"), ("foyer", "dining_room"),
    ("library", "basement"), ("kitchen", "dining_room"), ("basement", "dining_room"),
)  # fmt: skip


class Highlights(NamedTuple):
    """What stands out on the map."""

    lit: Collection[str] = ()  # the rooms on offer
    cursor: str | None = None
    struck: str | None = None
    paths: Mapping[int, Sequence[str]] = {}  # the rooms that each seat has just been through


class Grid(NamedTuple):
    """The size of a room's box, and of the gap beside it."""

    box_width: int
    box_height: int
    gap: int

    @property
    def width(self) -> int:
        return 3 * self.box_width + 2 * self.gap

    @property
    def height(self) -> int:
        return 4 * self.box_height + 3

    def corner(self, room: str) -> tuple[int, int]:
        column, row = PLACES[room]
        return column * (self.box_width + self.gap), row * (self.box_height + 1)


def has_map(mansion: Mansion) -> bool:
    doors = {frozenset((room.id, other)) for room in mansion.rooms for other in room.move}
    return mansion.by_id.keys() == PLACES.keys() and doors == set(map(frozenset, DOORS))


def figure(narrator: Narrator, seat: int) -> Span:
    is_first = seat == (narrator.board.viewer or 0)
    return Span(theme.FIGURES[not is_first], theme.YOURS if is_first else theme.THEIRS)


def paint_map(canvas: Canvas, x: int, y: int, grid: Grid, narrator: Narrator, highlights: Highlights) -> None:
    corners = {room: (x + grid.corner(room)[0], y + grid.corner(room)[1]) for room in PLACES}
    for room, corner in corners.items():
        _paint_walls(canvas, *corner, grid, _wall_style(narrator, room, highlights), room in highlights.lit)
    for door in DOORS:
        walkers = [
            figure(narrator, seat)
            for seat, path in highlights.paths.items()
            if set(door) in map(set, pairwise(path))
        ]
        _paint_door(canvas, corners[door[0]], corners[door[1]], grid, walkers)
    for room, corner in corners.items():
        _paint_labels(canvas, *corner, grid, narrator, room, highlights)


def room_rows(narrator: Narrator, highlights: Highlights, with_doors: bool) -> list[Row]:
    rows = []
    for room in narrator.mansion.rooms:
        row = [_name(narrator, room.id, highlights), *_people(narrator, room.id), *_things(narrator, room.id)]
        if with_doors:
            doors = " ".join(str(narrator.number(other)) for other in room.move)
            row.append(Span(narrator.say("screen.doors", doors=doors), theme.FAINT))
        rows.append(row)
    return rows


def _wall_style(narrator: Narrator, room: str, highlights: Highlights) -> str:
    if room == highlights.struck:
        return theme.BLOOD
    if room in highlights.lit:
        return theme.LAMP
    if room == narrator.board.room:
        return theme.YOURS
    return theme.WATER if room in narrator.board.flooded else theme.WALL


def _paint_walls(canvas: Canvas, x: int, y: int, grid: Grid, style: str, is_lit: bool) -> None:
    across, down, *corners = list("━┃┏┓┗┛" if is_lit else "─│┌┐└┘")
    inside = grid.box_width - 2
    canvas.draw(x, y, corners[0] + across * inside + corners[1], style)
    for row in range(1, grid.box_height - 1):
        canvas.draw(x, y + row, down, style)
        canvas.draw(x + inside + 1, y + row, down, style)
    canvas.draw(x, y + grid.box_height - 1, corners[2] + across * inside + corners[3], style)


def _paint_door(
    canvas: Canvas, one: tuple[int, int], other: tuple[int, int], grid: Grid, walkers: Row
) -> None:
    """`one` is above `other`, or to its left."""
    style = walkers[0].style if walkers else theme.WALL
    (x, y), (to_x, to_y), width = one, other, grid.box_width
    if y == to_y:
        canvas.draw(x + width - 1, y + 1, "├" + "─" * grid.gap + "┤", style)
        marks_at = x + width, y + 1
    else:
        shaft, top = x + width - 3, y + grid.box_height - 1
        canvas.draw(shaft, top, "┬", style)
        for row in range(top + 1, to_y + 1):
            canvas.draw(shaft, row, "┴" if (x, row) == other else "│", style)
        if x < to_x:
            canvas.draw(shaft, to_y + 1, "└" + "─" * (to_x - shaft - 1) + "┤", style)
        elif x > to_x:
            canvas.draw(to_x + width - 1, to_y + 1, "├" + "─" * (shaft - to_x - width) + "┘", style)
        marks_at = shaft, top + 1
    for offset, walker in enumerate(walkers):
        canvas.draw(marks_at[0] + offset, marks_at[1], *walker)


def _paint_labels(
    canvas: Canvas, x: int, y: int, grid: Grid, narrator: Narrator, room: str, highlights: Highlights
) -> None:
    inside = grid.box_width - 2
    name = _name(narrator, room, highlights)
    if room == highlights.struck:
        canvas.band(x + 1, y + 1, inside, *name)
    else:
        canvas.centred(x + 1, y + 1, inside, *name)
    if grid.box_height > 3 and (effect := narrator.effect_in(room)):
        canvas.centred(x + 1, y + 2, inside, narrator.say(f"effect.{effect}.name").lower(), theme.FAINT)
    for row, marks in ((y, _people(narrator, room)), (y + grid.box_height - 1, _things(narrator, room))):
        widths = [canvas.measure(mark.text) for mark in marks]
        gap = int(sum(widths) + len(marks) < inside - 1)
        column = x + 1 + gap
        canvas.draw(x + 1, row, " " * (sum(widths) + gap * (len(marks) + bool(marks))))
        for mark in marks:
            column += canvas.label(column, row, *mark) + gap


def _name(narrator: Narrator, room: str, highlights: Highlights) -> Span:
    name = f"{narrator.number(room)} {narrator.room(room)}"
    if room == highlights.struck:
        return Span(name, theme.ALARM)
    if room in highlights.lit:
        return Span(name, theme.CALL if room == highlights.cursor else theme.LAMP)
    return Span(name, theme.FAINT if highlights.lit else "")


def _people(narrator: Narrator, room: str) -> Row:
    board, marks = narrator.board, []
    for seat in board.seats:
        side, (mark, style) = board.sides[seat], figure(narrator, seat)
        if side.room == room:
            marks.append(
                Span(narrator.say("screen.you") if seat == board.viewer else mark, f"reverse {style}")
            )
        elif not side.room and seat != board.viewer and board.turn and room in (side.could_be or ()):
            marks.append(Span(theme.SUSPECT if board.you else mark + theme.SUSPECT, style))
    return marks


def _things(narrator: Narrator, room: str) -> Row:
    board, marks = narrator.board, []
    for seat in board.seats:
        side, style = board.sides[seat], figure(narrator, seat).style
        if things := theme.TRAP * (room in side.traps) + theme.CHARGE * (room == side.charge):
            is_plain = seat == board.viewer
            marks.append(Span(things if is_plain else figure(narrator, seat).text + things, style))
    if room in board.flooded:
        marks.append(Span(theme.FLOOD, theme.WATER))
    card = board.mansion.by_id.get(board.room or "")
    if card and room in card.shoot and board.phase != "over":
        marks.append(Span(theme.SIGHTS, theme.FAINT))
    return marks
