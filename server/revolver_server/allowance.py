"""What one address may use of the server, so that it cannot crowd out the others."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from revolver_server.settings import Limits
from revolver_shared.wire.errors import Refused

LONGEST_STRETCH = 0.002  # seconds of the event loop's time that an address may use in one go
LONGEST_REST = 1.0  # seconds between two jobs in a lane


def rate_limited() -> Refused:
    return Refused("rate_limited", "Too many tries. Wait a little.")


class Bucket:
    """A token bucket. It holds up to `burst`, and refills at `rate` a second."""

    __slots__ = ("_burst", "_filled_at", "_level", "_rate")

    def __init__(self, burst: float, rate: float) -> None:
        self._level = self._burst = burst
        self._rate = rate
        self._filled_at = time.monotonic()

    def level(self) -> float:
        now = time.monotonic()
        self._level = min(self._burst, self._level + (now - self._filled_at) * self._rate)
        self._filled_at = now
        return self._level

    def is_empty(self) -> bool:
        return self.level() < 1

    def take(self, amount: float = 1) -> bool:
        """Takes the amount only if it is there."""
        if self.level() < amount:
            return False
        self._level -= amount
        return True

    def give_back(self, amount: float) -> None:
        self._level += amount

    def borrow(self, amount: float) -> float:
        """Takes the amount whatever the level. Returns the seconds until the debt is paid."""
        self._level = self.level() - amount
        return max(0.0, -self._level / self._rate)

    async def wait_for(self, amount: float) -> None:
        """Takes the amount, after those who asked earlier have had theirs."""
        if seconds := self.borrow(amount):
            await asyncio.sleep(seconds)


class Lane:
    """Runs an address's slow jobs one at a time. Past its allowance of seconds, it rests between them."""

    __slots__ = ("_lock", "_rest", "_seconds")

    def __init__(self, burst: float, rate: float) -> None:
        self._seconds = Bucket(burst, rate)
        self._lock = asyncio.Lock()
        self._rest = 0.0

    @asynccontextmanager
    async def job(self, may_refuse: bool = False) -> AsyncIterator[None]:
        """With `may_refuse`, a job that would have to rest is refused."""
        async with self._lock:
            if self._seconds.level() < 0:
                if may_refuse:
                    raise rate_limited()
                await asyncio.sleep(self._rest)
            began = time.monotonic()
            try:
                yield
            finally:
                took = time.monotonic() - began
                self._rest = min(2 * took, LONGEST_REST)
                if self._seconds.level() >= 0:  # the debt stays small, so that it is soon paid
                    self._seconds.borrow(took)


class Allowance:
    """One address's share of everything. It outlives the address's connections."""

    def __init__(self, limits: Limits, address: str) -> None:
        self.address = address
        self.http_requests = Bucket(*limits.http_requests)
        self.handshakes = Bucket(*limits.handshakes)
        self.wrong_guesses = Bucket(*limits.wrong_guesses)
        self.new_tables = Bucket(*limits.new_tables)
        self.new_players = Bucket(*limits.new_players)
        self.listed_tables = Bucket(*limits.listed_tables)
        self.walkouts = Bucket(*limits.walkouts)
        self.loop_time = Bucket(LONGEST_STRETCH, limits.share)
        self.signing = asyncio.Lock()  # one change to a player at a time
        # Apart, so that a long record keeps nobody at the address from a seat or from a move.
        self.loading = Lane(*limits.slow_work)  # of stored games
        self.reviewing = Lane(*limits.slow_work)  # of finished games: records, tells and standings
        self.drawing = Lane(*limits.slow_work)  # of QR codes
        self.thinking = Lane(*limits.slow_work)  # the computer's study, its actions, and hints
