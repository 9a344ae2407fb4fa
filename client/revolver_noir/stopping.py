"""Stops a command on a signal, whatever it is doing, and lets it tidy up first."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Coroutine
from contextlib import suppress

SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")

BLOCKED_SECONDS = 1  # after the signal, work that still blocks the loop is interrupted where it stands
TIDYING_SECONDS = 2  # then what its tidying waits for is cancelled too
LAST_SECONDS = 1  # and then the process ends


class Stopper:
    """A signal cancels the work, which then gives back the terminal and closes its server and its files."""

    def __init__(self, status: int) -> None:
        self._status = status  # of a process that had to be ended
        self._is_signalled = self._is_overdue = False
        self._is_noticed = threading.Event()

    async def finishes(self, work: Coroutine[None, None, None]) -> bool:
        """False if the work was stopped."""
        self._loop, self._task = asyncio.get_running_loop(), asyncio.ensure_future(work)
        for name in SIGNALS:
            if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._on_signal)  # the loop's own handlers wait for the loop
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
