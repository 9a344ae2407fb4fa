"""The lines over and under the house: who plays, whose turn it is, and what the marks mean."""

from collections.abc import Collection

from revolver_client.game.narration import Narrator
from revolver_client.screen.house.marks import figure, is_second, noted_trap, passages, short_name
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Row, Span, row_width, width_of
from revolver_shared.wire.actions import ENERGY_A_TURN, HITS_TO_WIN


def players(narrator: Narrator, width: int, away: Collection[int] = ()) -> Row:
    board, say = narrator.board, narrator.say
    marks_of: dict[int, Row] = {}
    for seat in board.seats:
        side = board.sides[seat]
        marks_of[seat] = [Span("♥" * (HITS_TO_WIN - side.hits_taken) + "♡" * side.hits_taken, theme.BLOOD)]
        if board.strength and seat == 1:
            marks_of[seat].insert(0, Span(say("screen.level", level=board.strength), theme.FAINT))
        if held := theme.TRAP * side.trap_count + theme.CHARGE * side.has_charge:
            marks_of[seat].append(Span(held, figure(narrator, seat).style))
        if board.strikes[seat]:
            marks_of[seat].append(Span(say("screen.strikes", strikes=board.strikes[seat]), theme.ALARM))
        if seat in away:
            marks_of[seat].append(Span(say("screen.away"), theme.CALL))
    spare = width - sum(width_of(span.text) + 1 for marks in marks_of.values() for span in marks) - 3
    shortest = min((width_of(side.name) for side in board.sides.values()), default=0)
    row: Row = []
    for seat, marks in marks_of.items():
        name = short_name(board.name(seat), max(spare // 2, spare - shortest, 3))
        row += [Span("·", theme.FAINT)] * bool(row) + [Span(name, figure(narrator, seat).style), *marks]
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


def legend(narrator: Narrator, width: int, walkers: Collection[int] = ()) -> Row:
    """The marks that are in the house now, as many as fit, the least obvious last to go."""
    board, say = narrator.board, narrator.say
    sides, marks = board.sides.values(), []
    for seat in (seat for seat in board.seats if seat != board.viewer):
        side, mark = board.sides[seat], figure(narrator, seat)
        if side.room or not board.you:
            marks.append((mark, short_name(side.name, 12)))
    hidden = [seat for seat, side in board.sides.items() if seat != board.viewer and not side.room]
    if board.turn and any(board.sides[seat].could_be for seat in hidden):
        whose = is_second(narrator, hidden[-1])
        marks.append((Span(theme.COULD_BE * 2, theme.SHADE[whose]), say("legend.suspect")))
        marks.append((Span(theme.MUST_BE * 2, theme.SOLID[whose]), say("legend.certain")))
    noted = {noted_trap(narrator, seat, room): seat for seat in board.seats for room in board.mansion.ids}
    for glyph, key in ((theme.SURE_TRAP, "legend.trap_must_be"), (theme.MAYBE_TRAP, "legend.trap_could_be")):
        if glyph in noted:
            marks.append((Span(glyph, figure(narrator, noted[glyph]).style), say(key)))
    if board.room and board.phase != "over":
        marks.append((Span(theme.SIGHTS, theme.LAMP), say("legend.sights")))
    if walkers:
        steps = " ".join(theme.FOOTPRINTS[is_second(narrator, seat)] for seat in walkers)
        marks.append((Span(steps), say("legend.footprint")))
    others = (
        (
            Span(theme.PASSAGE, theme.STAIRS),
            "passage",
            any(passages(narrator, id) for id in board.mansion.ids),
        ),
        (Span(theme.TRAP, theme.YOURS), "trap", any(side.traps for side in sides)),
        (Span(theme.CHARGE, theme.YOURS), "charge", any(side.charge for side in sides)),
        (Span(theme.FLOOD, theme.WATER), "flood", board.flooded),
        (Span("≡", theme.STAIRS), "stairs", True),
    )
    marks += [(mark, say(f"legend.{key}")) for mark, key, is_there in others if is_there]
    row: Row = []
    for mark, meaning in marks:
        entry = [mark, Span(meaning, theme.FAINT), Span("")]
        row += entry if row_width(row + entry[:2]) <= width else []
    return row
