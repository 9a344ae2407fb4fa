"""Keeps the player's files true to a live game."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace

from revolver_client.files import saved_seats, seat_life
from revolver_client.files.replays import save_record, undo_ending
from revolver_client.files.saved_seats import Embedded, SavedSeat, Seen
from revolver_client.game.narration import Sentence
from revolver_client.game.presence import waiting_offer, withdrawal
from revolver_client.game.replay import Replay
from revolver_client.game.state import GameState
from revolver_client.language.words import Words
from revolver_client.net.connection import Connection
from revolver_shared.failure import Failure
from revolver_shared.names import as_given
from revolver_shared.wire.record import Record

SEEN_SECONDS = 3  # what has been seen changes with every action, so it is written this much later


class Archive:
    """Saves the seat, and then the replay in its place.

    While the player offers a rematch the finished game's seat stays too, as the only way into the next game.
    After that it is put among the finished ones, if its table can still bring chat or an offer.
    What could not be saved is tried again at each change, and on closing.
    """

    def __init__(self, embedded: Embedded | None = None) -> None:
        self.seat: SavedSeat | None = None  # as it is on the disk
        self.is_guest_behind = False  # has not seen the end, and only this client can show it to them
        self.embedded = embedded  # the server that this client runs itself
        self._holder = saved_seats.Holder()
        self._settled = ""  # the code of the last game whose replay was saved, or that was called off
        self.as_left: SavedSeat | None = None  # the present seat, before the player came to it
        self._seen: Seen | None = None  # once the player has been shown the present table
        self._saved_replay: Replay | None = None
        self._timer: asyncio.TimerHandle | None = None  # for writing what has been seen since
        self._earlier: dict[str, SavedSeat] = {}  # by code: followed by a rematch before their replays came
        self._complaints: set[str] = set()  # each is made once
        self._has_left_first = False  # the player left before their offer of a rematch was taken
        self._latest: tuple[GameState, Connection] | None = None
        self._seat_failure: Failure | None = None  # of the last try, if it failed
        self._replay_failure: Failure | None = None

    def follow(self, state: GameState, connection: Connection) -> list[Sentence]:
        """Bring the files up to the state. Returns what the player should be told."""
        if state.table.token and not (self._latest and self._latest[0].table.token == state.table.token):
            self._recall(state, state.table.token, connection.server_id)
        self._latest = state, connection
        is_current = state.requests.is_connected and not state.requests.awaits_history
        has_left_after_the_end = state.is_over and state.attendance.away  # and so may have seen it
        if is_current and not has_left_after_the_end:
            self.is_guest_behind = bool(self.embedded and state.attendance.away)
        if state.board.ending == "called_off":
            self._settled, self.is_guest_behind = state.code, False  # nor is there a result to show a guest
        elif is_current and not state.is_over and self._settled == state.code:
            self.note_going_back(state)
        told = [*self._save_replay(state), *self._save_seat(state, connection)]
        if self.seat and self.seat.seen != self._seen and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(SEEN_SECONDS, self._write_seen)
        return told

    def note_seen(self, state: GameState, is_shown: bool) -> None:
        """Remember where the player has got to. What came unshown, as they left, is still news to them."""
        seq, said = state.log.seq, state.log.said
        if self._seen and not is_shown:
            seq, said = self._seen.seq, self._seen.said
        self._seen = Seen(seq, said, state.board.turn, state.choices.has_a_move)
        if waiting := [seat for seat, waits in state.attendance.offers.items() if waits]:
            self._seen = replace(self._seen, rematch="offered" if state.board.viewer in waiting else "asked")

    def note_going_back(self, state: GameState) -> None:
        """The server has an earlier copy of the game, so any ending that was saved no longer counts."""
        undo_ending(state.code, state.board.name(state.board.viewer or 0))
        self._settled = ""

    def keep_late(self, record: Record, code: str, state: GameState) -> Sentence:
        """The replay of a game that a rematch has already followed. Until it is saved, its seat stays."""
        say = state.say
        try:
            path = save_record(record, code, state.board.viewer)
            if seat := self._earlier.pop(code, None):
                seat_life.followed(seat, state.code)
        except Failure as failure:
            return Sentence(say.failure(failure), "warning")
        return Sentence(say("replay.saved", path=path))

    def close(self, has_heard_all: bool = False) -> None:
        """Write what is left. `has_heard_all` if the connection closed cleanly, with its last frame read."""
        if self._latest:
            state = self._latest[0]
            self._has_left_first = has_heard_all and state.board.viewer in state.attendance.offers
            self.follow(*self._latest)
            self._write_seen()
        self._holder.release()

    @property
    def why_seat_is_lost(self) -> Failure | None:
        """Why the player could not come back. None if the disk holds what they need, or they need nothing."""
        state = self._latest[0] if self._latest else None
        if not state or self._settled == state.code or (self.seat and self.seat.token == state.table.token):
            return None
        return self._seat_failure

    def farewell(self, say: Words, is_in_menu: bool = False) -> list[str]:
        """What is true of the files, once they are closed. The menu has a key where a shell has a command."""
        lines = [say.failure(self._replay_failure)] if self._replay_failure else []
        if cause := self.why_seat_is_lost:
            return [*lines, say("failure.seat_lost", reason=say.failure(cause))]
        return [*lines, *self._way_back(self._latest[0], is_in_menu)] if self._latest else lines

    def _way_back(self, state: GameState, is_in_menu: bool) -> Iterator[str]:
        say = state.say
        if state.board.is_withdrawn:
            yield withdrawal(state)
        elif self.seat and not self.seat.is_finished:
            if state.can_lose_by_leaving:
                yield say("farewell.days_run" if state.board.days else "farewell.clock_runs")
            is_unseen = state.is_over and self.is_guest_behind
            kept = "farewell.seat_listed" if is_in_menu else "farewell.seat_kept"
            yield say("farewell.result_unseen" if is_unseen else kept)
        elif self.seat and (offer := waiting_offer(state)):
            yield offer if is_in_menu else f"{offer} {say('farewell.offer_kept', code=state.code)}"

    def _recall(self, state: GameState, token: str, server_id: str) -> None:
        """What the disk knows of a seat. Chat goes on into a rematch, and what was read stays so."""
        code = state.code
        self.as_left = saved_seats.find(token) or saved_seats.find_place(server_id, code, state.board.viewer)
        if self.as_left and self.as_left.is_finished:
            self._settled = code
        elif not self.as_left and self.seat:
            seen = self._seen or self.seat.seen or Seen()
            self.as_left = replace(self.seat, code=code, token=token, seen=Seen(said=seen.said))
        self._seen = None

    def _save_replay(self, state: GameState) -> Iterator[Sentence]:
        if not state.replay or state.replay is self._saved_replay:
            return
        try:
            path = save_record(state.replay.record, state.code, state.board.viewer)
        except Failure as failure:
            self._replay_failure = failure
            yield from self._complain(state.say.failure(failure))
        else:
            if self._settled != state.code:
                yield Sentence(state.say("replay.saved", path=path))
            self._settled, self._saved_replay, self._replay_failure = state.code, state.replay, None

    def _save_seat(self, state: GameState, connection: Connection) -> Iterator[Sentence]:
        is_still_needed = self.is_guest_behind or (state.attendance.has_offered and not self._has_left_first)
        is_finished = self._settled == state.code and not is_still_needed
        can_bring_news = not (state.table.is_against_a_program or state.board.is_withdrawn)
        try:
            if state.table.token and (can_bring_news or not is_finished):
                self._keep(state, state.table.token, connection, is_finished)
            elif self.seat and is_finished:
                seat_life.outlived(self.seat)
                self.seat = None
        except Failure as failure:
            self._seat_failure = failure
            yield from self._complain(state.say("failure.seat_unsaved", cause=state.say.failure(failure)))
        else:
            self._seat_failure = None

    def _keep(self, state: GameState, token: str, connection: Connection, is_finished: bool) -> None:
        before, board = self.seat, state.board
        is_same = before and before.token == token
        seat = (before if is_same else self.as_left) or SavedSeat(state.code, token, "")
        self.seat = seat_life.sat_at(
            seat,
            before,
            token=token,
            url=connection.address.url,
            server=connection.server_id,
            opponent=state.opponent or seat.opponent,  # a greeting names nobody
            name=as_given(board.name(board.viewer or 0), state.opponent) if state.has_position else seat.name,
            seat=board.viewer,
            player=connection.owner_of(state.code, board.viewer) or seat.player,
            embedded=self.embedded,
            is_practice=state.table.strength is not None,
            is_finished=is_finished,
        )
        self._holder.take(self.seat)
        if is_same:
            return
        if self.as_left and self.as_left.token != token:  # the key has got the seat a new one
            seat_life.outlived(self.as_left)
        if before and before.code == seat.code:
            seat_life.outlived(before)
        elif before and before.code == self._settled:
            seat_life.followed(before, seat.code)
        elif before:
            self._earlier[before.code] = before

    def _write_seen(self) -> None:
        if self._timer:
            self._timer.cancel()
        state, self._timer = self._latest and self._latest[0], None
        if self.seat and state and self._seen and state.table.token == self.seat.token:
            self.seat = seat_life.looked_at(self.seat, self._seen)

    def _complain(self, text: str) -> Iterator[Sentence]:
        if text not in self._complaints:
            self._complaints.add(text)
            yield Sentence(text, "warning")
