"""Keeps the player's files true to a live game."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from filelock import BaseFileLock

from revolver_client.files import saved_seats
from revolver_client.files.replays import save_record
from revolver_client.files.saved_seats import Embedded, SavedSeat, Seen
from revolver_client.game.company import waiting_offer
from revolver_client.game.narration import Sentence
from revolver_client.game.state import GameState
from revolver_client.language.words import Words
from revolver_client.net.connection import Connection
from revolver_shared.failure import Failure
from revolver_shared.record import Record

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
        self._lock: BaseFileLock | None = None  # marks the seat as being played
        self._settled = ""  # the code of the last game whose replay was saved, or that was called off
        self.as_left: SavedSeat | None = None  # the present seat, before the player came to it
        self._timer: asyncio.TimerHandle | None = None  # for writing what has been seen since
        self._earlier: dict[str, SavedSeat] = {}  # by code: followed by a rematch before their replays came
        self._complaints: set[str] = set()  # each is made once
        self._has_left_first = False  # the player left before their offer of a rematch was taken
        self._latest: tuple[GameState, Connection] | None = None
        self._seat_failure: Failure | None = None  # of the last try, if it failed
        self._replay_failure: Failure | None = None

    def follow(self, state: GameState, connection: Connection) -> list[Sentence]:
        """Returns what the player should be told."""
        if state.token and not (self._latest and self._latest[0].token == state.token):
            self._recall(state.code, state.token)
        self._latest = state, connection
        is_current = state.is_connected and not state.awaits_history
        if is_current and not (state.is_over and state.away):  # who leaves after the end has seen it
            self.is_guest_behind = bool(self.embedded and state.away)
        if state.board.ending == "called_off":
            self._settled, self.is_guest_behind = state.code, False  # nor is there a result to show a guest
        elif is_current and not state.is_over and self._settled == state.code:
            self._settled = ""  # the server has gone back to a backup
        told = [*self._save_replay(state), *self._save_seat(state, connection)]
        if self.seat and self.seat.seen != state.seen and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(SEEN_SECONDS, self._write_seen)
        return told

    def keep_late(self, record: Record, code: str, state: GameState) -> Sentence:
        """The replay of a game that a rematch has already followed. Until it is saved, its seat stays."""
        say = state.say
        try:
            path = save_record(record, code, state.board.viewer)
            if seat := self._earlier.pop(code, None):
                saved_seats.forget(seat)
        except Failure as failure:
            return Sentence(say.failure(failure), "warning")
        return Sentence(say("replay.saved", path=path))

    def close(self, has_heard_all: bool = False) -> None:
        """`has_heard_all` if the connection was closed cleanly, and its last frame was followed."""
        if self._latest:
            state = self._latest[0]
            self._has_left_first = has_heard_all and state.board.viewer in state.rematch_offers
            self.follow(*self._latest)
            self._write_seen()
        self._release()

    @property
    def why_seat_is_lost(self) -> Failure | None:
        """None if the disk holds what is needed to come back, or nothing is."""
        state = self._latest[0] if self._latest else None
        if not state or self._settled == state.code or (self.seat and self.seat.token == state.token):
            return None
        return self._seat_failure

    def farewell(self, say: Words) -> list[str]:
        """What is true of the files, once they are closed."""
        lines = [say.failure(self._replay_failure)] if self._replay_failure else []
        if cause := self.why_seat_is_lost:
            return [*lines, say("failure.seat_lost", reason=say.failure(cause))]
        return [*lines, *self._way_back(self._latest[0])] if self._latest else lines

    def _way_back(self, state: GameState) -> Iterator[str]:
        say = state.say
        if state.board.is_withdrawn:
            yield say("withdraw.done")
        elif self.seat and not self.seat.is_finished:
            yield say("table.result_unseen" if state.is_over and self.is_guest_behind else "table.seat_kept")
        elif self.seat and (offer := waiting_offer(state)):
            yield f"{offer} {say('away.offer_kept', code=state.code)}"

    def _recall(self, code: str, token: str) -> None:
        """What the disk knows of a seat. Chat goes on into a rematch, and what was read stays so."""
        self.as_left = saved_seats.find(token)
        if self.as_left and self.as_left.is_finished:
            self._settled = code
        elif not self.as_left and self.seat and self._latest:
            seen = self._latest[0].seen or self.seat.seen or Seen()
            self.as_left = replace(self.seat, code=code, token=token, seen=Seen(said=seen.said))

    def _release(self) -> None:
        if self._lock:
            self._lock.release()

    def _save_replay(self, state: GameState) -> Iterator[Sentence]:
        if not state.replay or self._settled == state.code:
            return
        try:
            path = save_record(state.replay.record, state.code, state.board.viewer)
        except Failure as failure:
            self._replay_failure = failure
            yield from self._complain(state.say.failure(failure))
        else:
            self._settled, self._replay_failure = state.code, None
            yield Sentence(state.say("replay.saved", path=path))

    def _save_seat(self, state: GameState, connection: Connection) -> Iterator[Sentence]:
        is_still_needed = self.is_guest_behind or (state.has_offered and not self._has_left_first)
        is_finished = self._settled == state.code and not is_still_needed
        can_bring_news = state.keeps_chat and not (state.is_against_a_program or state.board.is_withdrawn)
        try:
            if is_finished and not can_bring_news:
                self._forget()
            elif state.token:
                self._keep(self._seat_of(state, state.token, connection, is_finished))
        except Failure as failure:
            self._seat_failure = failure
            yield from self._complain(state.say("connection.unsaved", cause=state.say.failure(failure)))
        else:
            self._seat_failure = None

    def _seat_of(self, state: GameState, token: str, connection: Connection, is_finished: bool) -> SavedSeat:
        known = self.seat if self.seat and self.seat.token == token else self.as_left
        return SavedSeat(
            state.code,
            token,
            url=connection.address.url,
            server=connection.server_id,
            opponent=state.opponent or (known.opponent if known else ""),  # a greeting does not name them
            embedded=self.embedded,
            is_practice=state.computer is not None,
            seen=known.seen if known else None,
            is_finished=is_finished,
        )

    def _keep(self, seat: SavedSeat) -> None:
        if seat == self.seat:
            return
        saved_seats.save(seat)
        before, self.seat = self.seat, seat
        if not before or before.token != seat.token:
            self._release()
            self._lock = saved_seats.hold(seat)
            if before and before.code == self._settled:
                saved_seats.forget(before)
            elif before:
                self._earlier[before.code] = before

    def _write_seen(self) -> None:
        """Failing costs only the place of a mark in the log."""
        if self._timer:
            self._timer.cancel()
        state, self._timer = self._latest and self._latest[0], None
        if self.seat and state and state.seen and state.token == self.seat.token:
            with suppress(Failure):
                self._keep(replace(self.seat, seen=state.seen))

    def _forget(self) -> None:
        if self.seat:
            saved_seats.forget(self.seat)
            self.seat = None

    def _complain(self, text: str) -> Iterator[Sentence]:
        if text not in self._complaints:
            self._complaints.add(text)
            yield Sentence(text, "warning")
