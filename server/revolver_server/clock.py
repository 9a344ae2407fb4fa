"""A table's clock.

The active player has one allowance for the whole turn. While the other player owes an answer or a retreat,
that allowance stands still and the debtor has a fresh one. The setup counts as a turn for both.
"""

import asyncio
from collections.abc import Callable

FROZEN = 2.0  # an alarm this late means that the server itself was asleep


class Clock:
    def __init__(self, seconds: float, ran_out: Callable[[], None]) -> None:
        self.seconds = seconds
        self._ran_out = ran_out
        self._loop = asyncio.get_running_loop()
        self._turn = 0
        self._allowances = [seconds]  # the turn's, and a debtor's on top of it
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def left(self) -> float:
        return max(0.0, self._alarm.when() - self._loop.time()) if self._alarm else self._allowances[-1]

    def follow(self, turn: int, other_owes: bool) -> None:
        """Call after each action. The clock then stands until `run`."""
        self.stop()
        turn_left = self._allowances[0] if turn == self._turn else self.seconds
        self._turn = turn
        self._allowances = [turn_left, self.seconds] if other_owes else [turn_left]

    def run(self) -> None:
        self._alarm = self._alarm or self._loop.call_later(self.left, self._ring)

    def stop(self) -> None:
        if self._alarm:
            self._allowances[-1] = self.left
            self._alarm.cancel()
            self._alarm = None

    def forgive(self) -> None:
        """Start the running allowance again: the delay was the server's fault."""
        self.stop()
        self._allowances[-1] = self.seconds
        self.run()

    def _ring(self) -> None:
        assert self._alarm is not None
        if self._loop.time() - self._alarm.when() > FROZEN:
            return self.forgive()
        self._alarm, self._allowances[-1] = None, 0.0
        self._ran_out()
