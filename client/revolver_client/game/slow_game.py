"""Days to move and answers that are chosen ahead, as sentences."""

from collections.abc import Iterator

from revolver_client.game.state import GameState


def time_left(state: GameState) -> Iterator[str]:
    """How long whoever is awaited still has, at a table with days."""
    say, seat, left = state.say, state.board.awaited, state.time_left
    if left is None or seat is None:
        return
    if left:
        yield state.narrator.about(seat, "days.time_left", time=say.roughly(left))
    elif state.can_claim:
        yield say("days.can_claim", name=state.opponent)
    else:
        yield state.narrator.about(seat, "days.late", other=state.board.name(1 - seat))


def answer_ahead(state: GameState, name: str | None = None) -> str:
    """What happens if the opponent listens. `name` may be a shorter one for them."""
    key = "ahead.chosen" if state.answer_ahead else "ahead.taken_back"
    return state.say(key, name=name or state.opponent, room=state.narrator.room(state.answer_ahead))
