"""Coming to a table, before any of it is shown.

Kept chat, absences and offers follow a greeting's first update only if there are any. The server answers in
order, so the pong to a ping marks the end of them.
"""

from dataclasses import dataclass, field

from revolver_client.files.saved_seats import SavedSeat, Seen
from revolver_client.game.log import start_of_news
from revolver_client.game.narration import Sentence
from revolver_client.game.state import GameState


@dataclass
class Arrival:
    """What is put by until the greeting is whole."""

    pongs_due: int = 0
    standing: list[Sentence] = field(default_factory=list)  # who is away, and offers: they come last
    is_at_rematch: bool = False  # that began while the player was away

    def mark_news(self, state: GameState, seat: int, left: SavedSeat | None) -> None:
        """Before what a player who has come back has missed. `left` is their seat, as they left it."""
        say, opening = state.say, []
        start = start_of_news(state.log, seat, (left and left.seen) or Seen())
        if state.opponent and not state.board.room and not state.is_against_a_program:
            if self.is_at_rematch:
                opening = [Sentence(say("away.rematch_begun", name=state.opponent))]
            elif left and not (left.opponent or left.is_joining):
                opening = [Sentence(say("away.joined", name=state.opponent))]
        if opening or start is not None:
            at = len(state.log) if start is None else start
            state.log[at:at] = [Sentence(say("away.since") + ":", "since"), *opening]
