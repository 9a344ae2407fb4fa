"""What a room is marked with, in the cutaway or in a list."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from revolver_client.game.narration import Narrator
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Row, Span, clipped
from revolver_shared.names import SECOND


class Highlights(NamedTuple):
    """What stands out among the rooms."""

    lit: Collection[str] = ()  # the rooms on offer
    cursor: str | None = None
    struck: str | None = None
    paths: Mapping[int, Sequence[str]] = {}  # the rooms that each seat has just been through


def is_second(narrator: Narrator, seat: int) -> bool:
    """Whether a seat has the second figure and colour. The viewer has the first."""
    return seat != (narrator.board.viewer or 0)


def figure(narrator: Narrator, seat: int) -> Span:
    second = is_second(narrator, seat)
    return Span(theme.FIGURES[second], theme.THEIRS if second else theme.YOURS)


def footprint(narrator: Narrator, seat: int) -> Span:
    return figure(narrator, seat)._replace(text=theme.FOOTPRINTS[is_second(narrator, seat)])


def short_name(name: str, width: int) -> str:
    """A player's name, which keeps the ending that tells it from the other's."""
    ending = SECOND * name.endswith(SECOND)
    return clipped(name.removesuffix(ending), width - len(ending)) + ending


def suspects(narrator: Narrator, room: str) -> dict[int, bool]:
    """The hidden seats that could be in a room, and whether each must be."""
    board = narrator.board
    return {
        seat: len(side.could_be) == 1
        for seat, side in board.sides.items()
        if board.turn and not side.room and seat != board.viewer and side.could_be and room in side.could_be
    }


def name(narrator: Narrator, room: str, highlights: Highlights) -> Span:
    number, called = narrator.number(room), narrator.room(room)
    if room in highlights.lit:
        return Span(f"[{number}] {called}", theme.CURSOR if room == highlights.cursor else theme.LAMP)
    return Span(f"{number} {called}", theme.CURSOR if room == highlights.cursor else "")


def people(narrator: Narrator, room: str) -> Row:
    board, say, hidden, marks = narrator.board, narrator.say, suspects(narrator, room), []
    for seat in board.seats:
        mark, style = figure(narrator, seat)
        if board.sides[seat].room == room:
            marks.append(Span(say("screen.you") if seat == board.viewer else mark, f"reverse {style}"))
        elif hidden.get(seat):
            marks.append(Span(say("screen.here") if board.you else f"{mark}!", style))
        elif seat in hidden:
            marks.append(Span(theme.SUSPECT if board.you else mark + theme.SUSPECT, style))
    return marks


def noted_trap(narrator: Narrator, seat: int, room: str) -> str:
    """The notebook's mark for a trap that the viewer has not seen, if the room could have one.

    A watcher's house has two hidden players in it already, so it gets only the traps that are certain.
    """
    side = narrator.board.sides[seat]
    if not side.has_hidden_traps:
        return ""
    if room in side.traps_must_be:
        return theme.SURE_TRAP
    return theme.MAYBE_TRAP if narrator.board.you and room in side.traps_could_be else ""


def things(narrator: Narrator, room: str) -> Row:
    board, marks = narrator.board, []
    for seat in board.seats:
        side, (mark, style) = board.sides[seat], figure(narrator, seat)
        if laid := theme.TRAP * (room in side.traps) + theme.CHARGE * (room == side.charge):
            marks.append(Span(laid if seat == board.viewer else mark + laid, style))
        if noted := noted_trap(narrator, seat, room):
            marks.append(Span(noted if board.you else mark + noted, style))
    if room in board.flooded:
        marks.append(Span(theme.FLOOD, theme.WATER))
    card = board.mansion.by_id.get(board.room or "")
    if card and room in card.shoot and board.phase != "over":
        marks.append(Span(theme.SIGHTS, theme.LAMP))
    return marks


def passages(narrator: Narrator, room: str) -> Row:
    """The doors that the cutaway has no place for, by the numbers of the rooms that they lead to."""
    doors = (door["rooms"] for door in narrator.board.house["doors"] if door["kind"] == "passage")
    ends = sorted(narrator.number(end) for door in doors if room in door for end in door if end != room)
    return [Span(theme.PASSAGE + "".join(map(str, ends)), theme.STAIRS)] if ends else []


def room_list(narrator: Narrator, highlights: Highlights, with_doors: bool) -> list[Row]:
    """The rooms as a list, for a window that is too small for the cutaway."""
    rows = []
    for room in narrator.mansion.rooms:
        title = name(narrator, room.id, highlights)
        title = title._replace(style=theme.ALARM) if room.id == highlights.struck else title
        row = [title, *people(narrator, room.id), *things(narrator, room.id)]
        if with_doors:
            doors = " ".join(str(narrator.number(other)) for other in room.move)
            row.append(Span(narrator.say("screen.doors", doors=doors), theme.FAINT))
        rows.append(row)
    return rows
