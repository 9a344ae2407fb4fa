"""What stands around the map: the header, the side panel, the legend and the log."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from revolver_client.game.narration import Narrator, Sentence
from revolver_client.game.replay import Replay
from revolver_client.screen import theme
from revolver_client.screen.canvas import Row, Span, clipped, flow, width_of
from revolver_client.screen.floor_plan import figure
from revolver_shared.actions import ENERGY_A_TURN, HITS_TO_WIN

LONGEST_PATH = 11


class Section(NamedTuple):
    """A titled part of the side panel."""

    title: str
    paragraphs: Sequence[Row]


def players(narrator: Narrator, width: int, away: Collection[int] = ()) -> Row:
    board, say = narrator.board, narrator.say
    tallies: dict[int, Row] = {}
    for seat in board.seats:
        side = board.sides[seat]
        tallies[seat] = [Span("♥" * (HITS_TO_WIN - side.hits_taken) + "♡" * side.hits_taken, theme.BLOOD)]
        if held := theme.TRAP * side.trap_count + theme.CHARGE * side.has_charge:
            tallies[seat].append(Span(held, figure(narrator, seat).style))
        if seat in away:
            tallies[seat].append(Span(say("screen.away"), theme.CALL))
    spare = width - sum(width_of(span.text) + 1 for tally in tallies.values() for span in tally) - 3
    shortest = min((width_of(side.name) for side in board.sides.values()), default=0)
    row: Row = []
    for seat, tally in tallies.items():
        name = clipped(board.name(seat), max(spare // 2, spare - shortest, 3))
        row += [Span("·", theme.FAINT)] * bool(row) + [Span(name, figure(narrator, seat).style), *tally]
    return row


def turn(narrator: Narrator) -> Row:
    board = narrator.board
    if board.phase != "playing":
        return []
    energy = "●" * board.energy + "○" * (ENERGY_A_TURN - board.energy)
    return [
        Span(narrator.say("screen.energy"), theme.FAINT),
        Span(energy, figure(narrator, board.active or 0).style),
        Span(narrator.say("screen.turn", turn=board.turn), theme.FAINT),
    ]


def legend(narrator: Narrator) -> Row:
    board, say = narrator.board, narrator.say
    marks: list[tuple[Span, str]] = []
    for seat in board.seats:
        side, mark = board.sides[seat], figure(narrator, seat)
        if seat != board.viewer and (side.room or not board.you):
            marks.append((mark, clipped(side.name, 12)))
    if any(not side.room and side.could_be for seat, side in board.sides.items() if seat != board.viewer):
        marks.append((Span(theme.SUSPECT, theme.THEIRS), say("legend.suspect")))
    if board.you and board.phase != "over":
        marks.append((Span(theme.SIGHTS), say("legend.sights")))
    marks += [
        (Span(theme.TRAP, theme.YOURS), say("legend.trap")),
        (Span(theme.CHARGE, theme.YOURS), say("legend.charge")),
    ]
    marks.append((Span(theme.FLOOD, theme.WATER), say("legend.flood")))
    return [span for mark, meaning in marks for span in (mark, Span(meaning, theme.FAINT), Span(""))]


def live_sections(narrator: Narrator) -> Iterator[Section]:
    board, say = narrator.board, narrator.say
    if board.you and (room := board.mansion.by_id.get(board.room or "")):
        title, *lines = narrator.card(room)
        yield Section(title, [_headed(line) for line in lines])
        deck = (
            [[Span(theme.TRAP, theme.YOURS), Span(narrator.rooms(board.you.traps))]]
            if board.you.traps
            else []
        )
        if board.you.charge:
            deck.append([Span(theme.CHARGE, theme.YOURS), Span(narrator.room(board.you.charge))])
        yield Section(say("screen.deck"), deck or [[Span(say("screen.empty_deck"), theme.FAINT)]])
    elif board.you:
        yield Section(say("screen.aim_title"), [[Span(say("screen.aim"))]])
    if board.turn:
        yield notebook(narrator)


def notebook(narrator: Narrator) -> Section:
    board = narrator.board
    for seat in board.seats:
        board = board.renamed(seat, clipped(board.name(seat), 12))
    short = Narrator(narrator.say, board)
    notes = [
        [Span(short.could_be(seat), theme.FAINT if seat == board.viewer else "")]
        for seat in reversed(board.seats)
    ]
    return Section(narrator.say("screen.notebook"), notes)


def paths(replay: Replay, narrator: Narrator, upto: int) -> Section:
    """The latest rooms of each path that the viewer may see, by number."""
    rows = []
    for seat in (seat for seat in narrator.board.seats if narrator.board.sides[seat].room):
        stops = [str(narrator.number(room)) for _, room in replay.path(seat, upto)]
        shown = ["…"] * (len(stops) > LONGEST_PATH) + stops[-LONGEST_PATH:]
        arrow = Span("←" if narrator.say.rtl else "→", theme.FAINT)
        rows.append([figure(narrator, seat), *[span for stop in shown for span in (arrow, Span(stop))][1:]])
    return Section(narrator.say("screen.paths"), rows)


def log_rows(lines: Sequence[Sentence], width: int, wanted: int) -> list[Row]:
    """At least the last `wanted` rows, if there are so many. A turn's events make one paragraph."""
    rows: list[Row] = []
    for turn, run in groupby(reversed(lines), lambda line: line.turn):
        newest_first = [Span(line.text, theme.TONES[line.tone]) for line in run]
        for paragraph in ([span] for span in newest_first) if turn is None else [newest_first[:200][::-1]]:
            margin = Span(f"{turn or '·':>2}", theme.FAINT)
            wrapped = flow(paragraph, width - len(margin.text) - 1)
            rows[:0] = [
                [Span(" " * len(margin.text)) if at else margin, *row] for at, row in enumerate(wrapped)
            ]
            if len(rows) >= wanted:
                return rows
    return rows


def hotkeys(*pairs: tuple[str, str], is_open: bool = True) -> Row:
    """Keys and what they do. One that cannot be used now loses its brackets as well as its colour."""
    styles = (theme.LAMP, "") if is_open else (theme.WALL, theme.WALL)
    return [
        span
        for key, label in pairs
        for span in (Span(f"[{key}]" if is_open else f" {key} ", styles[0]), Span(label, styles[1]))
    ]


def _headed(line: str) -> Row:
    head, colon, rest = line.partition(": ")
    return [Span(head + ":", theme.FAINT), Span(rest)] if colon else [Span(line, theme.FAINT)]
