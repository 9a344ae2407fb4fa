"""What a player who listens is told after each action: only what has changed, and what is owed."""

import math
from collections.abc import Iterator

from revolver_client.game.company import absence
from revolver_client.game.state import GameState
from revolver_client.plain.offers import offers
from revolver_shared.actions import HITS_TO_WIN


class Briefing:
    """Remembers what has been said of one game, so as not to say it again."""

    def __init__(self, state: GameState, has_heard_the_menu: bool = False) -> None:
        self.has_heard_the_menu = has_heard_the_menu
        self._state, self._say = state, state.say
        self._turn = 0  # the last that was announced
        self._score = (0, 0)
        self._hits = [0, 0]  # taken, by seat
        self._could_be = [set(state.board.mansion.ids) for _ in (0, 1)]
        self._absence: str | None = None
        self._was_stopped = False  # the clock
        self._lasting = (0, 0)

    def news(self) -> Iterator[str]:
        state, board = self._state, self._state.board
        if board.phase == "waiting" and not state.lesson:
            yield self._say("table.waiting", code=state.code)
            if state.can_call_off:
                yield self._say("lines.withdraw")
        if state.score != self._score and not state.lesson:
            self._score = state.score
            yield self._score_in_words()
        if board.phase == "playing":
            yield from self._new_hits()
            if board.viewer is not None and state.owed != "retreat":  # which is about to change it again
                yield from self._new_whereabouts(board.viewer)
        if state.is_my_move and board.viewer is not None:
            yield from self._prompt(opponent=1 - board.viewer)
        yield from self.waiting()

    def waiting(self) -> Iterator[str]:
        """That the game or its clock has begun to wait for someone, or that the clock runs again."""
        state, before, self._absence = self._state, self._absence, absence(self._state)
        if self._absence and self._absence != before and state.board.you:
            yield self._absence
            if state.can_call_off:
                yield self._say("lines.call_off")
        if state.countdown and state.countdown.is_stopped != self._was_stopped:
            self._was_stopped = state.countdown.is_stopped
            yield self._standstill() if self._was_stopped else self._say("clock.runs")

    def lasting_score(self) -> Iterator[str]:
        if self._state.lasting != self._lasting:
            self._lasting = self._state.lasting
            yield self._lasting_in_words()

    def status(self) -> Iterator[str]:
        """Everything, whether or not it has been said."""
        state = self._state
        yield from state.narrator.status()
        yield from (self._say("presence.away", name=state.board.name(seat)) for seat in state.away)
        yield from state.terms()
        yield from self._clock()
        if state.countdown and state.countdown.is_stopped:
            yield self._standstill()
        if any(state.score):
            yield self._score_in_words()
        if any(state.lasting):
            yield self._lasting_in_words()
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

    def _prompt(self, opponent: int) -> Iterator[str]:
        state, say, board = self._state, self._say, self._state.board
        if state.owed:
            yield say(f"prompt.{state.owed}")
            yield from self._clock()
        else:
            yield from self._new_whereabouts(opponent)
            yield from self._turn_or_energy()
        if state.instruction:
            yield say(f"lesson.{state.instruction['topic']}")
        if state.owed or state.instruction:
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
        elif not self._state.instruction:  # a lesson counts the energy itself
            yield say("lines.energy_left", energy=board.energy) if board.energy else say("lines.spent")

    def _clock(self) -> Iterator[str]:
        if countdown := self._state.countdown:
            yield self._say("status.clock", seconds=math.ceil(countdown.seconds))

    def _standstill(self) -> str:
        away = [self._state.board.name(seat) for seat in self._state.away]
        return self._say("clock.waits", name=away[0]) if len(away) == 1 else self._say("clock.is_stopped")

    def _lasting_in_words(self) -> str:
        won, lost = self._state.lasting
        return self._say("record.lasting", won=won, lost=lost) + "."

    def _score_in_words(self) -> str:
        board, (wins, losses) = self._state.board, self._state.score
        return self._say("status.score", first=board.name(0), wins=wins, second=board.name(1), losses=losses)
