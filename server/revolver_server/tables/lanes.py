"""An address's slow work, which runs on threads: one job of each kind at a time, charged by the second."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter
from typing import NamedTuple

from revolver_shared.errors import Refused

REST = 2  # times as long as the job before it
LONGEST_REST = 1.0
SWITCH_SECONDS = 20e-6


class _QuickSwitching:
    """Makes a busy thread give the interpreter's lock back at once, for as long as any job runs.

    An action lets go of that lock some ten times, and by default would wait 5 ms for it each time.
    Left on, it would cost every action some CPU.
    """

    def __init__(self) -> None:
        self._jobs, self._usual = 0, sys.getswitchinterval()

    def __enter__(self) -> None:
        self._jobs += 1
        sys.setswitchinterval(SWITCH_SECONDS)

    def __exit__(self, *_: object) -> None:
        self._jobs -= 1
        if not self._jobs:
            sys.setswitchinterval(self._usual)


_quick_switching = _QuickSwitching()


def rate_limited() -> Refused:
    return Refused("rate_limited", "Too many tries. Wait a little.")


class Lane:
    """One job at a time, with rests between jobs that had to queue, or that are past the allowance.

    The allowance is `burst` seconds, and then `rate` of the time. A rate of 1 or more is no limit.
    """

    __slots__ = ("_burst", "_lock", "_paid_at", "_rate", "_rests_until")

    def __init__(self, burst: float, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._lock = asyncio.Lock()
        self._paid_at = 0.0  # when the allowance will be whole again
        self._rests_until = 0.0

    @asynccontextmanager
    async def job(self, may_refuse: bool = False) -> AsyncIterator[None]:
        if may_refuse and self._is_overdrawn():
            raise rate_limited()
        is_crowded = self._lock.locked() and self._rate < 1
        async with self._lock:
            if may_refuse and self._is_overdrawn():
                raise rate_limited()
            if (is_crowded or self._is_overdrawn()) and (rest := self._rests_until - perf_counter()) > 0:
                await asyncio.sleep(rest)
            began = perf_counter()
            try:
                with _quick_switching:
                    yield
            finally:
                self._charge(began, perf_counter())

    def _is_overdrawn(self) -> bool:
        return (self._paid_at - perf_counter()) * self._rate > self._burst

    def _charge(self, began: float, ended: float) -> None:
        latest = ended + (self._burst + LONGEST_REST) / self._rate  # so that one long job is soon forgiven
        self._paid_at = min(max(self._paid_at, began) + (ended - began) / self._rate, latest)
        self._rests_until = ended + min(REST * (ended - began), LONGEST_REST)


class Lanes(NamedTuple):
    """One address's. They are apart so that a long record keeps nobody there from a seat, or from a move."""

    histories: Lane  # loading a stored game, and writing out a long one for whoever enters it
    records: Lane
    thinking: Lane  # the computer's actions, and hints

    @classmethod
    def each_with(cls, burst: float, rate: float) -> "Lanes":
        return cls(Lane(burst, rate), Lane(burst, rate), Lane(burst, rate))
