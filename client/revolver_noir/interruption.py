"""Lets a signal stop a command that blocks, and so never returns to the event loop to be cancelled."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from revolver_shared.failure import Failure


@contextmanager
def interruptible() -> Iterator[None]:
    """The first signal unwinds the work, which then fails: a script must not take half a backup for one."""
    was_stopped = False

    def stop(*_: object) -> None:
        nonlocal was_stopped
        if not was_stopped:  # a second must not cut the tidying short
            was_stopped = True
            raise Failure("stopped")

    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {each: signal.signal(each, stop) for each in numbers if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    except Failure as failure:
        raise Failure("stopped") if was_stopped else failure from None  # SQLite has its own word for it
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
