"""Puts a computer player behind a seat. It thinks on a thread, and only from that seat's view and events."""

import asyncio
import secrets
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.messages import Advice
from revolver_shared.protocol import Level
from revolver_shared.view import View

if TYPE_CHECKING:
    from revolver_server.bots.bot import Bot

# Apart from the default pool, so that thinking never delays the loading of a game.
_threads = ThreadPoolExecutor(2, "computer")


class Computer:
    """A table's computer player. `bots` is imported on first use, so other servers do not pay for it."""

    def __init__(self, level: Level, mansion: Mansion, seat: int) -> None:
        from revolver_server import bots

        self.level = bots.level_for(level, mansion)
        self.read_to = 0  # how many of the game's events it has been shown
        self._mansion, self._seat = mansion, seat
        self._player: Bot | None = None

    async def choose(self, view: View, events: Sequence[Event]) -> Action:
        return await asyncio.get_running_loop().run_in_executor(_threads, self._choose, view, events)

    async def advise(self, seat: int, view: View, history: Sequence[Event]) -> Advice:
        from revolver_server import bots

        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(_threads, bots.advise, self._mansion, seat, view, history)

    def _choose(self, view: View, events: Sequence[Event]) -> Action:
        from revolver_server import bots

        if self._player is None:
            self._player = bots.make_bot(self.level, self._mansion, self._seat, secrets.randbits(128))
        return self._player.choose(view, events)
