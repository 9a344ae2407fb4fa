"""A table's clock, between the server's readings of it."""

from typing import NamedTuple

from revolver_client.language.words import DAY
from revolver_shared.wire.view import ClockView


class Clock(NamedTuple):
    """One reading. Its moments are by `time.monotonic`, which setting the device's clock does not move."""

    seconds_a_turn: float
    left_when_read: float
    read_at: float
    is_stopped: bool  # it waits for a player to come

    @classmethod
    def read(cls, view: ClockView, at: float) -> "Clock":
        return cls(view["seconds"], view["left"], at, view.get("stopped", False))

    @classmethod
    def of_days(cls, days: int, time_left: int, at: float) -> "Clock":
        return cls(days * DAY, time_left, at, is_stopped=False)

    def read_again(self, now: float) -> "Clock":
        return self._replace(left_when_read=self.left(now), read_at=now)

    def left(self, now: float) -> float:
        passed = 0 if self.is_stopped else now - self.read_at
        return max(0.0, self.left_when_read - passed)
