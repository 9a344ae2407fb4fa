"""Makes an address's work wait its turn, so that it cannot crowd out the others'."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

# What things cost the event loop, in seconds: rounded up from a small machine's figures.
READ = 20e-6
FRAME = 150e-6  # with its answer
PUSH = 25e-6  # an update for one more watcher
ENTRY = 1000e-6  # opening or entering a table, besides the frame
OPENING = 600e-6  # an HTTP request or a handshake, without the making of its answer

AHEAD = 0.003  # how far an address may run ahead of its share, which bounds its longest stretch


class Pace:
    """Lets work through in order, and no faster than takes `share` of the server's time."""

    __slots__ = ("_free_at", "_share", "_waiting")

    def __init__(self, share: float) -> None:
        self._share = share
        self._free_at = 0.0
        self._waiting: deque[Callable[[], None]] = deque()

    def is_free(self) -> bool:
        return not self._waiting and self._free_at <= perf_counter()

    def charge(self, seconds: float) -> None:
        self._free_at = max(self._free_at, perf_counter() - AHEAD) + seconds / self._share

    def queue(self, work: Callable[[], None]) -> None:
        """The work makes its own charge."""
        if not self._waiting:
            self._release_later()
        self._waiting.append(work)

    async def turn(self, seconds: float) -> None:
        """Wait until work of that cost may be done, and charge for it."""
        if self.is_free():
            return self.charge(seconds)
        is_due = asyncio.Event()

        def admit() -> None:
            self.charge(seconds)
            is_due.set()

        self.queue(admit)
        await is_due.wait()

    def _release_later(self) -> None:
        asyncio.get_running_loop().call_later(self._free_at - perf_counter(), self._release)

    def _release(self) -> None:
        try:
            while self._waiting and self._free_at <= perf_counter():
                work = self._waiting[0]  # left in the queue, so that it can queue again without a new timer
                try:
                    work()
                finally:
                    self._waiting.popleft()
        finally:
            if self._waiting:
                self._release_later()
