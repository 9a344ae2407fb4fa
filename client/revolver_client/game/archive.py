"""Keeps the player's files true to a live game."""

from collections.abc import Iterator

from filelock import BaseFileLock

from revolver_client.files import saved_seats
from revolver_client.files.replays import save_record
from revolver_client.files.saved_seats import Embedded, SavedSeat
from revolver_client.game.narration import Sentence
from revolver_client.game.state import GameState
from revolver_client.language.words import Words
from revolver_client.net.connection import Connection
from revolver_shared.failure import Failure
from revolver_shared.record import Record


class Archive:
    """Saves the seat, and then the replay in its place.

    While the player offers a rematch the finished game's seat stays too, as the only way into the next game.
    What could not be saved is tried again at each change, and on closing.
    """

    def __init__(self, embedded: Embedded | None = None) -> None:
        self.seat: SavedSeat | None = None  # as it is on the disk
        self.is_guest_behind = False  # has not seen the end, and only this client can show it to them
        self._embedded = embedded  # the server that this client runs itself
        self._lock: BaseFileLock | None = None  # marks the seat as being played
        self._replayed = ""  # the code of the last game whose replay was saved
        self._earlier: dict[str, SavedSeat] = {}  # by code: followed by a rematch before their replays came
        self._complaints: set[str] = set()  # each is made once
        self._has_withdrawn = False  # an offer of a rematch, by leaving before it was taken
        self._latest: tuple[GameState, Connection] | None = None
        self._seat_failure: Failure | None = None  # of the last try, if it failed
        self._replay_failure: Failure | None = None

    def follow(self, state: GameState, connection: Connection) -> list[Sentence]:
        """Returns what the player should be told."""
        self._latest = state, connection
        if state.is_connected and not (state.is_over and state.away):  # who leaves after the end has seen it
            self.is_guest_behind = bool(self._embedded and state.away)
        return [*self._save_replay(state), *self._save_seat(state, connection)]

    def keep_late(self, record: Record, code: str, say: Words) -> Sentence:
        """The replay of a game that a rematch has already followed. Until it is saved, its seat stays."""
        try:
            path = save_record(record, code)
            if seat := self._earlier.pop(code, None):
                saved_seats.forget(seat)
        except Failure as failure:
            return Sentence(say.failure(failure), "warning")
        return Sentence(say("replay.saved", path=path))

    def close(self, has_heard_all: bool = False) -> None:
        """`has_heard_all` if the connection was closed cleanly, and its last frame was followed."""
        if self._latest:
            state = self._latest[0]
            self._has_withdrawn = has_heard_all and state.board.viewer in state.rematch_offers
            self.follow(*self._latest)
        self._release()

    @property
    def why_seat_is_lost(self) -> Failure | None:
        """None if the disk holds what is needed to come back, or nothing is."""
        state = self._latest[0] if self._latest else None
        if not state or self._replayed == state.code or (self.seat and self.seat.token == state.token):
            return None
        return self._seat_failure

    def farewell(self, say: Words) -> list[str]:
        """What is true of the files, once they are closed."""
        lines = [say.failure(self._replay_failure)] if self._replay_failure else []
        if cause := self.why_seat_is_lost:
            return [*lines, say("failure.seat_lost", reason=say.failure(cause))]
        if not (self.seat and self._latest):
            return lines
        is_for_the_guest = self._latest[0].is_over and self.is_guest_behind
        return [*lines, say("table.result_unseen" if is_for_the_guest else "table.seat_kept")]

    def _release(self) -> None:
        if self._lock:
            self._lock.release()

    def _save_replay(self, state: GameState) -> Iterator[Sentence]:
        if not state.replay or self._replayed == state.code:
            return
        try:
            path = save_record(state.replay.record, state.code)
        except Failure as failure:
            self._replay_failure = failure
            yield from self._complain(state.say.failure(failure))
        else:
            self._replayed, self._replay_failure = state.code, None
            yield Sentence(state.say("replay.saved", path=path))

    def _save_seat(self, state: GameState, connection: Connection) -> Iterator[Sentence]:
        is_still_needed = self.is_guest_behind or (state.has_offered and not self._has_withdrawn)
        try:
            if self._replayed == state.code and not is_still_needed:
                self._forget()
            elif state.token:
                self._keep(self._seat_of(state, state.token, connection))
        except Failure as failure:
            self._seat_failure = failure
            yield from self._complain(state.say("connection.unsaved", cause=state.say.failure(failure)))
        else:
            self._seat_failure = None

    def _seat_of(self, state: GameState, token: str, connection: Connection) -> SavedSeat:
        board = state.board
        return SavedSeat(
            state.code,
            token,
            url=connection.address.url,
            server=connection.server_id,
            opponent=next((side.name for seat, side in board.sides.items() if seat != board.viewer), ""),
            embedded=self._embedded,
            is_practice=state.computer is not None,
        )

    def _keep(self, seat: SavedSeat) -> None:
        if seat == self.seat:
            return
        saved_seats.save(seat)
        before, self.seat = self.seat, seat
        if not before or before.token != seat.token:
            self._release()
            self._lock = saved_seats.hold(seat)
            if before and before.code == self._replayed:
                saved_seats.forget(before)
            elif before:
                self._earlier[before.code] = before

    def _forget(self) -> None:
        if self.seat:
            saved_seats.forget(self.seat)
            self.seat = None

    def _complain(self, text: str) -> Iterator[Sentence]:
        if text not in self._complaints:
            self._complaints.add(text)
            yield Sentence(text, "warning")
