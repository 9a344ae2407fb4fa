"""The far end of a live game's header: whose move it is, the clock and the scores."""

import math
import time

from revolver_client.game.state import GameState
from revolver_client.language.words import DAY
from revolver_client.screen.parts import panels
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Row, Span, row_width

HURRY_SECONDS = 10


def status(state: GameState, width: int) -> Row:
    """The row for that width. Where not all fits, what matters least is left out first."""
    say, board = state.say, state.board
    label, energy, turn = [[span] for span in panels.turn(state.narrator)] or [[], [], []]
    if turn and _clock(state):  # or their numbers would run together
        turn.append(Span("·", theme.FAINT))
    wins, all_time = [state.scores.series[seat] for seat in board.seats], []
    series = [Span(_score(state, wins))] if any(wins) and wins != list(state.all_time) else []
    if any(state.all_time):
        series += [Span("·", theme.FAINT)] if series else []
        all_time = [Span(say("screen.all_time"), theme.FAINT), Span(_score(state, list(state.all_time)))]
    code = [] if state.table.is_against_a_program else [Span(state.code, theme.FAINT)]
    parts = [_whose_move(state), label, energy, turn, _clock(state), series, all_time, code]
    for spare in (label, code, series if all_time else [], turn, all_time, series):
        if row_width([span for part in parts for span in part]) > width:
            spare.clear()
    return [span for part in parts for span in part]


def _whose_move(state: GameState) -> Row:
    say = state.say
    if not state.requests.is_connected:
        return [Span(say("screen.offline"), theme.ALARM)]
    if not state.board.you or not state.board.is_under_way:
        return []
    is_mine = state.is_my_move or state.requests.action
    return [Span(say("screen.yours"), theme.CALL) if is_mine else Span(say("screen.theirs"), theme.FAINT)]


def _clock(state: GameState) -> Row:
    if (seconds_left := state.time_left) is not None:
        return _time_to_move(state, seconds_left)
    if not (countdown := state.countdown):
        return []
    seconds = math.ceil(countdown.left(time.monotonic()))
    left = state.say.countdown(seconds)
    if countdown.is_stopped:
        return [Span(left, theme.FAINT), Span(state.say("clock.stopped"), theme.FAINT)]
    return [Span(left, theme.ALARM if seconds <= HURRY_SECONDS else "bold")]


def _time_to_move(state: GameState, seconds: float) -> Row:
    say = state.say
    if not seconds:
        return [Span(say("days.none_left"), theme.ALARM)]
    return [Span(say("days.left", time=say.roughly(seconds)), theme.LAMP if seconds < DAY else "")]


def _score(state: GameState, wins: list[int]) -> str:
    """Two players' wins. The viewer's come first, as their name does."""
    return "-".join(map(str, reversed(wins) if state.say.rtl else wins))
