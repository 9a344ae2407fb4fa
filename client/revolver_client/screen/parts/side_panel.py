"""What stands beside the house: the top card and the notebook, in the fullest wording that fits."""

from collections.abc import Sequence
from itertools import product

from revolver_client.game.narration import Narrator
from revolver_client.screen.house.marks import figure, short_name
from revolver_client.screen.parts.card import Card
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Row, Span, clipped, flow

SHORT_NAME = 12  # cells
NAMES_NEED = 30  # columns; a narrower card lists rooms by their numbers
TALLEST_CARD = 16


class Brief(Narrator):
    """Shortens the names of players, and of rooms too if asked."""

    def __init__(self, narrator: Narrator, longest_room: int = 48) -> None:
        board = narrator.board
        for seat in board.seats:
            board = board.renamed(seat, short_name(board.name(seat), SHORT_NAME))
        super().__init__(narrator.say, board)
        self._longest_room = longest_room

    def room(self, room_id: str | None) -> str:
        return clipped(super().room(room_id), self._longest_room)


def paint_heading(canvas: Canvas, x: int, y: int, width: int, title: Row) -> None:
    size = min(width, sum(canvas.measure(span.text) + 1 for span in title))
    canvas.draw(x + size * (not canvas.rtl), y, "─" * (width - size), theme.RULE)
    canvas.row(x, y, width, title)


def paint_section(canvas: Canvas, area: Area, title: str, rows: Sequence[Row]) -> int:
    """Returns the first row after it."""
    if area.height > 1:
        paint_heading(canvas, area.x, area.y, area.width, [Span(title, theme.TITLE)])
        canvas.rows(area.x, area.y + 1, area.width, rows[: area.height - 1])
    return area.y + 1 + len(rows)


def paint_side(canvas: Canvas, area: Area, narrator: Narrator) -> None:
    board = narrator.board
    if board.you and (room := board.mansion.by_id.get(board.room or "")):
        wordings = (Brief(narrator), Brief(narrator, SHORT_NAME))
        cards = [Card.of(narrator, room, area.width, by_number=False)] if area.width >= NAMES_NEED else []
        cards += [Card.of(each, room, area.width, by_number=True) for each in wordings]
        for card, notes in product(cards, notebooks(narrator, area.width)):
            if card.height + 1 + len(notes) <= area.height:
                break
        height = max(card.height, min(area.height - 2 - len(notes), area.height * 3 // 5, TALLEST_CARD))
        card.paint(canvas, area._replace(height=height))
        top = area.y + height + (height + 1 + len(notes) < area.height)
        area = Area(area.x, top, area.width, area.bottom - top)
    if board.turn:
        paint_notebook(canvas, area, narrator)


def paint_terms(terms: Sequence[str], canvas: Canvas, area: Area, narrator: Narrator) -> None:
    """The table's terms, and the game's aim if there is room. They stand where the card will be."""
    say, rows = narrator.say, list[Row]()
    for at, text in enumerate(terms):
        paragraph = flow([Span(text, theme.TONES["warning"] if at else "")], area.width)
        rows += paragraph if len(rows) + len(paragraph) < area.height else []
    aim = flow([Span(say("screen.aim"))], area.width)
    top = area.y
    if narrator.board.you and len(aim) + len(rows) + 3 <= area.height:
        top = paint_section(canvas, area, say("screen.aim_title"), aim) + 1
    paint_section(canvas, Area(area.x, top, area.width, area.bottom - top), say("screen.terms"), rows)


def paint_notebook(canvas: Canvas, area: Area, narrator: Narrator) -> None:
    wordings = notebooks(narrator, area.width)
    rows = next((rows for rows in wordings if len(rows) < area.height), wordings[-1])
    paint_section(canvas, area, narrator.say("screen.notebook"), rows)


def notebooks(narrator: Narrator, width: int) -> list[list[Row]]:
    """Where each player could be, worded ever more briefly: from names for both to numbers for both.

    Only the fullest also has the other's traps, which the house shows anyway.
    """
    brief = Brief(narrator)
    seats = list(reversed(brief.board.seats))
    named = [_note(brief, seat, brief.could_be(seat), width) for seat in seats]
    numbered = [
        min(in_words, _note(brief, seat, _by_number(brief, seat), width), key=len)
        for seat, in_words in zip(seats, named, strict=True)
    ]
    wordings = [numbered[:count] + named[count:] for count in range(len(seats) + 1)]
    traps = brief.traps(seats[0]) if brief.board.you else ()
    wordings.insert(0, [named[0], *(flow([Span(text)], width) for text in traps), *named[1:]])
    return [[row for note in notes for row in note] for notes in wordings]


def _by_number(narrator: Narrator, seat: int) -> str:
    rooms, board = narrator.board.sides[seat].could_be, narrator.board
    if rooms is None:
        return narrator.could_be(seat)
    key = f"screen.{'certain' if len(rooms) == 1 else 'some'}.{'you' if seat == board.viewer else 'them'}"
    numbers = " ".join(map(str, sorted(map(narrator.number, rooms))))
    return narrator.say(key, name=board.name(seat), rooms=numbers)


def _note(narrator: Narrator, seat: int, text: str, width: int) -> list[Row]:
    is_certain = len(narrator.board.sides[seat].could_be or ()) == 1
    if seat == narrator.board.viewer:
        return flow([Span(text, theme.LAMP if is_certain else theme.FAINT)], width)
    return flow([Span(text, figure(narrator, seat).style if is_certain else "")], width)
