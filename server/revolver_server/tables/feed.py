"""A list that clients may follow, such as the lobby."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from revolver_server.allowance import Allowance

FRAME_COST = 300e-6  # seconds of the event loop's time


class Feed:
    """Counts a list's changes."""

    def __init__(self) -> None:
        self.changes = 0
        self._changed = asyncio.Event()

    def note_change(self) -> None:
        self.changes += 1
        self._changed.set()
        self._changed.clear()

    async def frames(
        self, write: Callable[[], Awaitable[bytes]], allowance: Allowance
    ) -> AsyncIterator[bytes]:
        """The list now, and whenever it reads otherwise. An address that is past its share skips some."""
        last = None
        while True:
            seen = self.changes
            if (frame := await write()) != last:
                yield (last := frame)
            if seen == self.changes:
                await self._changed.wait()
            await allowance.loop_time.wait_for(FRAME_COST)
