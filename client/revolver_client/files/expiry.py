"""When something unused may be deleted. The date can be wrong, so no one reading of it decides."""

import time
from dataclasses import dataclass

DAY = 86_400
DAYS_OF_GRACE = 30


@dataclass(frozen=True)
class Overdue:
    """The mark on something that has gone unused for too long. Using the thing takes it off."""

    days: int = 0  # on how many different days the program has found it so
    seen_at: float = 0  # on the last of them

    @property
    def may_be_deleted(self) -> bool:
        return self.days > DAYS_OF_GRACE


def next_mark(mark: Overdue | None, used_at: float, lasts: float) -> Overdue | None:
    """A jump of the date counts as one day however far it goes, and putting it right clears the mark."""
    now = time.time()
    if now < used_at + lasts:
        return None
    if mark is None or not mark.seen_at <= now:
        return Overdue(1, now)
    return Overdue(mark.days + 1, now) if now >= mark.seen_at + DAY else mark
