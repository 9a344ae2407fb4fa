"""Has the computer act whenever the game waits for it, and its opponent is there to see."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping

from revolver_server.game.table import COMPUTER_SEAT, PLAYER_SEAT, Table
from revolver_server.store import NotSaved
from revolver_server.tables.audience import Viewer
from revolver_server.tables.computer import Computer
from revolver_server.tables.tasks import Tasks
from revolver_shared.wire.actions import Action

RETRY_SECONDS = 1.0  # after an action that could not be saved
BEAT_SECONDS = 0.015  # the computer acts on a beat, since a quick action would tell that it had no choice


class ComputerTurns:
    """Plays the computer's seat at one table. The thinking counts against its opponent's address."""

    def __init__(
        self,
        table: Table,
        computer: Computer,
        players: Mapping[int, Viewer],
        tasks: Tasks,
        play: Callable[[Action], Awaitable[None]],
    ) -> None:
        self._table, self._computer, self._players = table, computer, players
        self._tasks, self._play = tasks, play
        self._is_thinking = False

    def carry_on(self) -> None:
        if self._is_due() and not self._is_thinking:
            self._is_thinking = True
            self._tasks.start(self._think())

    def _is_due(self) -> bool:
        return bool(self._players) and COMPUTER_SEAT in self._table.match.to_act()

    async def _think(self) -> None:
        try:
            while self._is_due():
                await self._act()
        finally:
            self._is_thinking = False

    async def _act(self) -> None:
        async with self._players[PLAYER_SEAT].allowance.thinking.job():
            if not self._players:
                return
            began = time.monotonic()
            action = await self._computer.choose()
        await asyncio.sleep(BEAT_SECONDS - (time.monotonic() - began) % BEAT_SECONDS)
        try:
            await self._play(action)
        except NotSaved:
            await asyncio.sleep(RETRY_SECONDS)
