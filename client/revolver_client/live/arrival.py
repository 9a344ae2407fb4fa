"""Coming to a table, before any of it is shown.

Kept chat, absences and offers follow a greeting's first update only if there are any. The server answers in
order, so the pong to a ping marks the end of them.
"""

from dataclasses import dataclass, field

from revolver_client.files.saved_seats import SavedSeat, Seen
from revolver_client.game.narration import Sentence
from revolver_client.game.state import GameState


@dataclass
class Arrival:
    """What is put by until the greeting is whole."""

    pongs_due: int = 0
    table_news: list[Sentence] = field(default_factory=list)  # who is away, and offers: they come last
    is_at_rematch: bool = False  # that began while the player was away

    def mark_news(self, state: GameState, seat: int, left: SavedSeat | None) -> None:
        """Put a mark before what a returning player has missed. `left` is their seat, as they left it."""
        seen, sentences = (left and left.seen) or Seen(), state.log.sentences
        if left and _has_gone_back(state, left):
            self.table_news.append(Sentence(state.say("connection.went_back"), "warning"))
            return
        start, opening = state.log.start_of_news(seat, seen.seq, seen.said), self._opening(state, left)
        if opening or start is not None:
            at = len(sentences) if start is None else start
            sentences[at:at] = [Sentence(state.say("away.since") + ":", "since"), *opening]

    def _opening(self, state: GameState, left: SavedSeat | None) -> list[Sentence]:
        """That the game has begun, if the player has not seen that."""
        if not state.opponent or state.board.room or state.table.is_against_a_program:
            return []
        if self.is_at_rematch:
            return [Sentence(state.say("away.rematch_begun", name=state.opponent))]
        if left and not (left.opponent or left.is_joining):
            return [Sentence(state.say("away.joined", name=state.opponent))]
        return []


def _has_gone_back(state: GameState, left: SavedSeat) -> bool:
    """Whether the server has less of the game than the player has seen, as after a restore from a backup."""
    has_lost_actions = left.seen is not None and left.seen.seq > state.log.seq
    has_lost_its_guest = bool(left.opponent) and not state.opponent
    has_lost_its_end = (left.is_finished or left.went_back) and not state.is_over
    return has_lost_actions or has_lost_its_guest or has_lost_its_end
