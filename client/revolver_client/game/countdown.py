"""A table's clock, between the server's readings of it."""

import time
from typing import NamedTuple


class Countdown(NamedTuple):
    """So many seconds were left at that moment, by `time.monotonic`. With no moment, it stands still."""

    left: float
    read_at: float | None

    @property
    def is_stopped(self) -> bool:
        return self.read_at is None

    @property
    def seconds(self) -> float:
        return self.left if self.read_at is None else max(0.0, self.left + self.read_at - time.monotonic())

    def stopped(self) -> "Countdown":
        return Countdown(self.seconds, None)
