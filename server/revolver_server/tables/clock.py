"""A table's clock.

The active player has one allowance for the whole turn. While the other player owes an answer or a retreat,
that allowance stands still and the debtor has a fresh one. The setup counts as a turn for both.

It is held until both players have come to the game, and whenever neither is connected. After the server has
been away, they must both come again.

It counts ticks, not the time between them, so a server that was frozen or asleep has cost one tick at most.
"""

import asyncio
import time
from collections.abc import Callable

TICK = 1.0
ASLEEP = 5.0  # seconds from one tick to the next, past which the server was away


class Clock:
    """Counts down the time of whoever is awaited, and calls `ran_out`. After a sleep it calls `woke`."""

    def __init__(
        self, seconds: float, yet_to_come: set[int], ran_out: Callable[[], None], woke: Callable[[], None]
    ) -> None:
        self.seconds = seconds
        self.yet_to_come = yet_to_come  # the seats that have not seen the game begin
        self.is_held = False  # someone is awaited, but the time does not count
        self._ran_out, self._woke = ran_out, woke
        self._loop = asyncio.get_running_loop()
        self._turn = 0
        self._allowances = [seconds]  # the turn's, and a debtor's on top of it; less the tick under way
        self._tick: asyncio.TimerHandle | None = None

    @property
    def is_running(self) -> bool:
        return self._tick is not None

    @property
    def left(self) -> float:
        return self._allowances[-1] + (max(0.0, self._tick.when() - self._loop.time()) if self._tick else 0)

    def follow(self, turn: int, other_owes: bool) -> None:
        """Call after each action. The clock then stands until `carry_on`."""
        self.stop()
        turn_left = self._allowances[0] if turn == self._turn else self.seconds
        self._turn = turn
        self._allowances = [turn_left, self.seconds] if other_owes else [turn_left]

    def carry_on(self, is_anyone_awaited: bool, is_anyone_here: bool) -> None:
        self.is_held = is_anyone_awaited and (bool(self.yet_to_come) or not is_anyone_here)
        if is_anyone_awaited and not self.is_held:
            self._run()
        else:
            self.stop()

    def _run(self) -> None:
        if not self._tick:
            step = min(TICK, self._allowances[-1])
            self._allowances[-1] -= step
            self._tick = self._loop.call_later(step, self._ticked, self._loop.time(), time.time())

    def stop(self) -> None:
        if self._tick:
            self._allowances[-1] = self.left
            self._tick.cancel()
            self._tick = None

    def forgive(self) -> None:
        """Start the running allowance again: the delay was the server's fault."""
        self.stop()
        self._allowances[-1] = self.seconds
        if not self.is_held:
            self._run()

    def _ticked(self, began: float, date: float) -> None:
        self._tick = None
        # On some systems only the date moves on during a sleep.
        if max(self._loop.time() - began, time.time() - date) > ASLEEP:
            self._allowances[-1] = max(self._allowances[-1], min(self.seconds, ASLEEP))
            self._woke()
        elif self.left:
            self._run()
        else:
            self._ran_out()
