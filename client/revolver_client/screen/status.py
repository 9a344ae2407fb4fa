"""The far end of a live game's header: whose move it is, the clock and the scores."""

import math

from revolver_client.game.state import GameState
from revolver_client.screen import panels, theme
from revolver_client.screen.canvas import Row, Span, row_width

HURRY_SECONDS = 10


def status(state: GameState, width: int) -> Row:
    """Where not all fits, what matters least is left out first."""
    say, board = state.say, state.board
    label, energy, turn = [[span] for span in panels.turn(state.narrator)] or [[], [], []]
    wins, lasting = [state.score[seat] for seat in board.seats], []
    series = [Span(_score(state, wins))] * any(wins)
    if any(state.lasting):
        series = [] if wins == list(state.lasting) else series + [Span("·", theme.FAINT)] * bool(series)
        lasting = [Span(say("screen.lasting"), theme.FAINT), Span(_score(state, list(state.lasting)))]
    code = [Span(state.code, theme.FAINT)] * (not state.is_against_a_program)
    parts = [_whose_move(state), label, energy, turn, _clock(state), series, lasting, code]
    for spare in (label, code, series if lasting else [], turn):
        if row_width([span for part in parts for span in part]) > width:
            spare.clear()
    return [span for part in parts for span in part]


def _whose_move(state: GameState) -> Row:
    say = state.say
    if not state.is_connected:
        return [Span(say("screen.offline"), theme.ALARM)]
    if not state.board.you or state.board.phase not in ("setup", "playing"):
        return []
    is_mine = state.is_my_move or state.sent
    return [Span(say("screen.yours"), theme.CALL) if is_mine else Span(say("screen.theirs"), theme.FAINT)]


def _clock(state: GameState) -> Row:
    if not (countdown := state.countdown):
        return []
    whole = math.ceil(countdown.seconds)
    time = f"{whole // 60}:{whole % 60:02}"
    if countdown.is_stopped:
        return [Span(time, theme.FAINT), Span(state.say("clock.stopped"), theme.FAINT)]
    return [Span(time, theme.ALARM if whole <= HURRY_SECONDS else "bold")]


def _score(state: GameState, wins: list[int]) -> str:
    """The viewer's come first, as their name does."""
    return "-".join(map(str, reversed(wins) if state.say.rtl else wins))
