"""Who is at the table and what they offer, as sentences."""

from collections.abc import Iterator

from revolver_client.game.state import GameState


def came_or_went(state: GameState, seat: int) -> Iterator[str]:
    name = state.board.name(seat)
    if seat not in state.attendance.away:
        yield state.say("presence.back", name=name)
        return
    yield state.say("presence.left", name=name) if state.is_over else away(state, seat)
    if note := waiting_offer(state):
        yield note


def away(state: GameState, seat: int) -> str:
    """That a player is away, and whether the clock runs on. It does while another person is there."""
    is_running = state.countdown and not state.countdown.is_stopped and len(state.attendance.away) == 1
    return state.say("presence.away_timed" if is_running else "presence.away", name=state.board.name(seat))


def absence(state: GameState, name: str | None = None) -> str | None:
    """That the player whose move it is is away, if they are. `name` may be a shorter one for them."""
    seat = state.board.awaited
    if seat is None or seat not in state.attendance.away:
        return None
    topic = "their_start" if state.board.phase == "setup" else "their_move"
    if state.table.is_hosted_here:
        key = f"hosting.{topic}"
    elif state.clock or state.deadline or not state.board.you:
        key = f"away.timed.{topic}"  # which does not say that the viewer can leave too
    else:
        key = f"away.{topic}"
    return state.say(key, name=name or state.board.name(seat))


def offered(state: GameState, seat: int) -> Iterator[str]:
    if seat != state.board.viewer:
        yield state.say("rematch.asked", name=state.board.name(seat))
        return
    yield state.say("rematch.offered")
    if state.attendance.away and (note := waiting_offer(state)):
        yield note


def declined(state: GameState, seat: int) -> str:
    """That the seat has ended the offer of a rematch, which may be its own."""
    is_own_offer = seat in state.attendance.offers
    return state.narrator.about(seat, "rematch.taken_back" if is_own_offer else "rematch.declined")


def empty_seat(state: GameState) -> str:
    """For whom a table waits."""
    if name := state.table.challenged:
        return state.say("table.challenged", name=name)
    return state.say("table.waiting", code=state.code)


def withdrawal(state: GameState) -> str:
    """Why a table closed before anyone had joined it."""
    if not state.table.challenged:
        return state.say("withdraw.done")
    is_by_guest = any(event.called_off and event.seat == 1 for event in state.log.events)
    return state.say("table.declined" if is_by_guest else "challenge.taken_back", name=state.table.challenged)


def waiting_offer(state: GameState) -> str | None:
    """What becomes of the player's own offer of a rematch, if there is one."""
    if state.board.viewer not in state.attendance.offers:
        return None
    key = "hosting.offer_waits" if state.table.is_hosted_here else "away.offer_waits"
    return state.say(key, name=state.opponent)


def connection_lost(state: GameState) -> str:
    if state.is_over:
        return state.say("table.closed")
    may_run = state.clock and state.can_lose_by_leaving
    return state.say("connection.lost_timed" if may_run else "connection.lost")
