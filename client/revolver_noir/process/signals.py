"""Stops a command on a signal, whatever it is doing, and lets it tidy up first."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from revolver_shared.failure import Failure

SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")

BLOCKED_SECONDS = 1  # after the signal, work that still blocks the loop is interrupted where it stands
TIDYING_SECONDS = 2  # then what its tidying waits for is cancelled too
LAST_SECONDS = 1  # and then the process ends


def exit_on_signals(status: int) -> None:
    """For the start of the program, while there is nothing to tidy up."""
    _handle_with(lambda *_: sys.exit(status))


class Stopper:
    """A signal cancels the work, which then gives back the terminal and closes its server and its files."""

    def __init__(self, status: int) -> None:
        self._status = status  # of a process that had to be ended
        self._is_signalled = self._is_overdue = False
        self._is_noticed = threading.Event()

    async def finishes(self, work: Coroutine[None, None, None]) -> bool:
        """False if the work was stopped."""
        self._loop, self._task = asyncio.get_running_loop(), asyncio.ensure_future(work)
        _handle_with(self._on_signal)  # the loop's own handlers would wait for the loop
        with suppress(asyncio.CancelledError):
            await self._task
        return not self._task.cancelled()

    def _on_signal(self, number: int, _: object) -> None:
        if not self._is_signalled:
            self._is_signalled = True
            self._cancel_soon()
            threading.Thread(target=self._see_it_through, args=(number,), daemon=True).start()
        elif self._is_overdue and not self._is_noticed.is_set() and self._loop.is_running():
            self._is_overdue = False
            if asyncio.current_task():
                raise asyncio.CancelledError

    def _cancel_soon(self) -> None:
        def cancel() -> None:
            self._is_noticed.set()
            self._task.cancel()

        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(cancel)

    def _see_it_through(self, number: int) -> None:
        time.sleep(BLOCKED_SECONDS)
        self._is_overdue = not self._is_noticed.is_set()
        if self._is_overdue and sys.platform != "win32":
            signal.pthread_kill(threading.main_thread().ident or 0, number)
        time.sleep(TIDYING_SECONDS)
        self._cancel_soon()
        time.sleep(LAST_SECONDS)
        os._exit(self._status)


@contextmanager
def interruptible() -> Iterator[None]:
    """For work that blocks the loop. The first signal unwinds it at once, and it fails as `stopped`."""
    stopped_by = None

    def stop(number: int, _: object) -> None:
        nonlocal stopped_by
        if not stopped_by:  # a second must not cut the tidying short
            stopped_by = number
            raise Failure("stopped")

    before = _handle_with(stop)
    try:
        yield
    except Failure as failure:
        raise Failure("stopped") if stopped_by else failure from None  # SQLite has its own word for it
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if stopped_by:  # the usual handler sees to the end, should the last words stall too
            signal.raise_signal(stopped_by)


def _handle_with(handler: Callable[[int, Any], None]) -> dict[int, Any]:
    """Returns the handlers that it replaces. A signal that is ignored, as under `nohup`, stays so."""
    numbers = [getattr(signal, name) for name in SIGNALS if hasattr(signal, name)]
    return {
        each: signal.signal(each, handler) for each in numbers if signal.getsignal(each) != signal.SIG_IGN
    }
