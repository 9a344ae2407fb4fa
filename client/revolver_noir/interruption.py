"""Lets a signal stop a command that blocks, and so never returns to the event loop to be cancelled."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from revolver_shared.failure import Failure


@contextmanager
def interruptible() -> Iterator[None]:
    """The first signal unwinds the work, which then fails: a script must not take half a backup for one."""
    stopped_by = None

    def stop(number: int, _: object) -> None:
        nonlocal stopped_by
        if not stopped_by:  # a second must not cut the tidying short
            stopped_by = number
            raise Failure("stopped")

    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {each: signal.signal(each, stop) for each in numbers if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    except Failure as failure:
        raise Failure("stopped") if stopped_by else failure from None  # SQLite has its own word for it
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if stopped_by:  # the usual handler sees to the end, should the last words stall too
            signal.raise_signal(stopped_by)
