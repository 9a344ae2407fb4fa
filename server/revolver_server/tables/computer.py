"""Puts a computer player behind a seat, and an adviser behind the other.

Each thinks on a thread, and is shown only its own seat's view and events. `bots` is imported on first use,
so a server with no computer player does not pay for it.
"""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from revolver_server.game.lesson import LESSONS
from revolver_server.game.table import COMPUTER_SEAT, PLAYER_SEAT, Table
from revolver_server.tables.failures import log_failure
from revolver_server.tables.studying import Studied
from revolver_shared.wire.actions import Action
from revolver_shared.wire.advice import Advice
from revolver_shared.wire.errors import Illegal
from revolver_shared.wire.events import Event
from revolver_shared.wire.view import View

if TYPE_CHECKING:
    from revolver_server.bots import Bot
    from revolver_server.bots.decision import Knowledge

Answer = TypeVar("Answer")

# Apart from the default pool, so that thinking never delays the loading of a game.
_threads = ThreadPoolExecutor(4, "computer")


class Computer:
    """A table's computer player, or its tutor. If the engine fails, the planner takes over."""

    def __init__(self, table: Table, studied: Studied | None, on_failure: Callable[[], None]) -> None:
        self.has_failed = False
        self.advising = asyncio.Lock()
        self._table, self._studied, self._on_failure = table, studied, on_failure
        self._bot: Bot | None = None
        self._adviser: Knowledge | None = None
        self._read_to = [0, 0]  # how many of the game's events each seat's thinker has been shown

    @property
    def stands_in(self) -> bool:
        """Whether the planner plays, because the engine does not know this mansion."""
        from revolver_server import bots

        return not bots.has_engine(self._table.terms.mansion)

    @property
    def games_studied(self) -> int | None:
        """How many games it has studied, or None unless it is playing by a memory."""
        is_playing = not (self.has_failed or self._table.match.game.over)
        return self._studied.games if self._studied and is_playing else None

    async def choose(self) -> Action:
        if lesson := self._table.terms.lesson:
            return LESSONS[lesson].tutor[self._table.match.numbers[COMPUTER_SEAT] - 1]
        return await self._consult(COMPUTER_SEAT, self._choose)

    async def advise(self) -> Advice:
        return await self._consult(PLAYER_SEAT, self._advise)

    async def _consult(self, seat: int, think: Callable[[View, Sequence[Event]], Answer]) -> Answer:
        match, had_failed = self._table.match, self.has_failed
        if seat not in match.to_act():
            raise Illegal(self._table.refusal(seat, Action("end_turn")) or "not_your_turn")
        events, self._read_to[seat] = match.history(seat, self._read_to[seat]), len(match.events)
        try:
            return await asyncio.get_running_loop().run_in_executor(_threads, think, match.view(seat), events)
        except Exception as error:
            self._forget(seat)
            if had_failed:
                raise
            log_failure(f"the computer at table {self._table.id}", error)
        if not self.has_failed:
            self.has_failed = True
            self._on_failure()
        return await self._consult(seat, think)

    def _forget(self, seat: int) -> None:
        self._read_to[seat] = 0
        if seat == COMPUTER_SEAT:
            self._bot = None
        else:
            self._adviser = None

    def _choose(self, view: View, events: Sequence[Event]) -> Action:
        from revolver_server import bots

        terms, seed = self._table.terms, secrets.randbits(128)
        assert terms.strength is not None
        if self._bot is None:
            use_engine, memory = not self.has_failed, self._studied.memory if self._studied else None
            self._bot = bots.make_bot(terms.strength, terms.mansion, COMPUTER_SEAT, seed, use_engine, memory)
        action = self._bot.choose(view, events)
        if action.to_json() not in view["legal"]:
            raise ValueError("it chose an illegal action")
        return action

    def _advise(self, view: View, events: Sequence[Event]) -> Advice:
        from revolver_server import bots
        from revolver_server.bots.decision import Knowledge
        from revolver_server.bots.hints import advise

        mansion = self._table.terms.mansion
        if self._adviser is None:
            self._adviser = Knowledge.blank(mansion, bots.make_analyst(mansion, not self.has_failed))
        self._adviser = self._adviser.after(events)
        return advise(self._adviser, PLAYER_SEAT, view)
