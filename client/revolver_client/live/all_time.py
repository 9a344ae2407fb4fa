"""The score against an opponent over all time. Its replays may be many, so it is counted on a thread."""

from collections.abc import Callable
from typing import NamedTuple

from revolver_client.background import in_background
from revolver_client.files.finished_games import tally_against
from revolver_client.game.state import GameState
from revolver_shared.names import as_given
from revolver_shared.wire.view import Score


class Counted(NamedTuple):
    """The player's wins and losses in every game but the one with that code."""

    code: str
    score: Score


def count_other_games(state: GameState, deliver: Callable[[Counted], None]) -> None:
    """Returns at once. Nothing is counted for a watcher, in a lesson, or before anyone has joined."""
    own, other = state.board.name(state.board.viewer or 0), state.opponent
    code, opponent = state.code, state.table.strength or (other and as_given(other, own))

    def count() -> Counted:
        tally = tally_against(opponent, without_code=code, player=as_given(own, other or ""))
        return Counted(code, (tally.won, tally.lost))

    if opponent and state.table.token and not state.table.lesson:
        in_background(count).add_done_callback(lambda counted: deliver(counted.result()))
