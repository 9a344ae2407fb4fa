"""What a player who listens is told after each action: only what has changed, and what is owed."""

import math
import time
from collections.abc import Iterator

from revolver_client.game import presence, slow_game
from revolver_client.game.state import GameState
from revolver_client.plain.offers import offers, room_choices
from revolver_shared.wire.actions import HITS_TO_WIN


class Briefing:
    """Remembers what has been said of one game, so as not to say it again."""

    def __init__(self, state: GameState, has_heard_the_menu: bool = False) -> None:
        self.has_heard_the_menu = has_heard_the_menu
        self._state, self._say = state, state.say
        self._turn = 0  # the last that was announced
        self._score = (0, 0)
        self._hits = [0, 0]  # taken, by seat
        self._could_be = [set(state.board.mansion.ids) for _ in (0, 1)]
        self._traps: list[str] = []  # the opponent's, as the notebook had them
        self._deadline_turn = -1  # the last in which another's days to move were told
        self._could_claim = False
        self._offers: set[int] = set()  # of a rematch, by seat
        self._ahead_turn = 0  # the last in which an answer ahead was offered
        self._absence: str | None = None
        self._was_stopped = False  # the clock
        self._all_time = (0, 0)
        self._strikes = (0, 0)  # before this position; the log has told of any change

    def news(self) -> Iterator[str]:
        state, board = self._state, self._state.board
        if board.phase == "waiting" and not state.table.lesson:
            yield presence.empty_seat(state)
            if state.choices.can_call_off:
                yield self._say("lines.withdraw")
        if state.scores.series != self._score and not state.table.lesson:
            self._score = state.scores.series
            yield self._score_in_words()
        if board.phase == "playing":
            yield from self._new_hits()
            if board.viewer is not None and state.owed != "retreat":  # which is about to change it again
                yield from self._new_whereabouts(board.viewer)
        if state.is_my_move and board.viewer is not None:
            yield from self._prompt(opponent=1 - board.viewer)
        elif board.awaited != board.viewer and board.turn != self._deadline_turn:
            self._deadline_turn = board.turn
            yield from slow_game.time_left(state)
        self._strikes = board.strikes
        yield from self.waiting()

    def waiting(self) -> Iterator[str]:
        """That the game or its clock has begun to wait for someone, or that the clock runs again."""
        state, before, self._absence = self._state, self._absence, presence.absence(self._state)
        if self._absence and self._absence != before and state.board.you:
            yield self._absence
            if state.choices.can_call_off:
                yield self._say("lines.call_off")
        if state.countdown and state.countdown.is_stopped != self._was_stopped:
            self._was_stopped = state.countdown.is_stopped
            yield self._standstill() if self._was_stopped else self._say("clock.runs")
        if state.can_claim and not self._could_claim:
            yield self._say("lines.claim")
        self._could_claim = state.can_claim

    def new_offer(self) -> Iterator[str]:
        """How to end an offer of a rematch that has just been made."""
        before, self._offers = self._offers, set(self._state.attendance.offers)
        if self._state.board.you and self._offers and not before:
            is_own = self._state.board.viewer in self._offers
            yield self._say("lines.take_back" if is_own else "lines.accept_or_decline")

    def offer_to_answer_ahead(self) -> Iterator[str]:
        """Once in a turn, where a listen would stop the game."""
        state = self._state
        if state.answer_ahead and state.rooms_to_answer_ahead:  # whoever takes it back wants none
            self._ahead_turn = state.board.turn
        if state.should_answer_ahead and not state.can_claim and self._ahead_turn != state.board.turn:
            self._ahead_turn = state.board.turn
            yield self.ahead_question()

    def ahead_question(self) -> str:
        state, say = self._state, self._say
        rooms = room_choices(state.narrator, state.rooms_to_answer_ahead)
        return f"{say('ahead.offer', name=state.opponent)} {say('lines.ahead_rooms', rooms=rooms)}"

    def all_time_score(self) -> Iterator[str]:
        if self._state.all_time != self._all_time:
            self._all_time = self._state.all_time
            yield self._all_time_in_words()

    def status(self) -> Iterator[str]:
        """Everything, whether or not it has been said."""
        state = self._state
        yield from state.narrator.status()
        yield from (presence.away(state, seat) for seat in state.attendance.away)
        yield from state.terms()
        yield from self._clock()
        if state.countdown and state.countdown.is_stopped:
            yield self._standstill()
        if state.answer_ahead and state.rooms_to_answer_ahead:
            yield slow_game.answer_ahead(state)
        if state.is_muted:
            yield self._say("mute.is_muted", name=state.opponent)
        if any(state.scores.series):
            yield self._score_in_words()
        if any(state.all_time):
            yield self._all_time_in_words()
        if state.is_my_move:
            yield offers(state)

    def _new_hits(self) -> Iterator[str]:
        board = self._state.board
        for seat in board.seats:
            if (hits := board.sides[seat].hits_taken) != self._hits[seat]:
                self._hits[seat] = hits
                yield self._state.narrator.about(seat, "lines.hits", hits=hits, most=HITS_TO_WIN)

    def _new_whereabouts(self, seat: int) -> Iterator[str]:
        could_be = self._state.board.sides[seat].could_be
        if could_be is not None and set(could_be) != self._could_be[seat]:
            self._could_be[seat] = set(could_be)
            yield self._state.narrator.could_be(seat)

    def _new_traps(self, seat: int) -> Iterator[str]:
        before, self._traps = self._traps, list(self._state.narrator.traps(seat))
        yield from self._traps if self._traps != before else ()

    def _prompt(self, opponent: int) -> Iterator[str]:
        state, say, board = self._state, self._say, self._state.board
        if state.owed:
            yield say(f"prompt.{state.owed}")
            yield from self._clock()
        else:
            yield from self._new_whereabouts(opponent)
            yield from self._new_traps(opponent)
            yield from self._turn_or_energy()
        if state.choices.instruction:
            yield say(f"lesson.{state.choices.instruction['topic']}")
        if state.owed or state.choices.instruction:
            yield offers(state)
        elif not self.has_heard_the_menu and board.energy:
            self.has_heard_the_menu = True
            yield offers(state)
            yield say("lines.menu_on_request")

    def _turn_or_energy(self) -> Iterator[str]:
        say, board = self._say, self._state.board
        if board.turn != self._turn:
            self._turn, room = board.turn, self._state.narrator.room(board.room)
            yield say("lines.your_move", turn=board.turn, room=room, energy=board.energy)
            yield from self._clock()
        elif not self._state.choices.instruction:  # a lesson counts the energy itself
            spent = "lines.spent_timed" if self._state.clock else "lines.spent"
            yield say("lines.energy_left" if board.energy else spent, energy=board.energy)

    def _clock(self) -> Iterator[str]:
        """The time that is left, and the strikes that stand."""
        state = self._state
        if state.countdown:
            seconds = math.ceil(state.countdown.left(time.monotonic()))
            yield self._say("status.time_left", time=self._say.duration(seconds))
        yield from slow_game.time_left(state)
        for seat in state.board.seats:
            if 0 < state.board.strikes[seat] == self._strikes[seat]:
                yield state.narrator.strikes(seat)

    def _standstill(self) -> str:
        away = [self._state.board.name(seat) for seat in self._state.attendance.away]
        return self._say("clock.waits", name=away[0]) if len(away) == 1 else self._say("clock.is_stopped")

    def _all_time_in_words(self) -> str:
        won, lost = self._state.all_time
        return self._say("record.all_time", won=won, lost=lost) + "."

    def _score_in_words(self) -> str:
        board, (wins, losses) = self._state.board, self._state.scores.series
        return self._say("status.score", first=board.name(0), wins=wins, second=board.name(1), losses=losses)
