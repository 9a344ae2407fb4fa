"""Ctrl-Z, `bg` and `fg`: the shell has its terminal back while the program is not in the foreground."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

CAN_SUSPEND = sys.platform != "win32"
POLL_SECONDS = 0.1  # no signal tells a job that is running in the background of `fg`


class JobControl:
    """Holds the terminal, by entering `taken`, while the program is in the foreground."""

    def __init__(self, taken: Callable[[], AbstractContextManager[None]]) -> None:
        self._taken = taken
        self._holding = ExitStack()
        self._loop = asyncio.get_running_loop()
        self._poll: asyncio.TimerHandle | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.callback(self._give_back)
            if sys.platform != "win32" and signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN:
                self._listen()
                stack.callback(self._stop_listening)
            self._take()
            yield

    def suspend(self, whole_job: bool = False) -> None:
        """Returns once the program is continued. Ctrl-Z stops the whole job, with any launcher in it."""
        if sys.platform != "win32":
            self._give_back()
            was_listening = self._stop_listening()
            os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
            if was_listening:
                self._listen()
            self._take()

    def _listen(self) -> None:
        if sys.platform != "win32":
            self._loop.add_signal_handler(signal.SIGTSTP, self.suspend)
            self._loop.add_signal_handler(signal.SIGCONT, self._take)  # after SIGSTOP, which gives no notice

    def _stop_listening(self) -> bool:
        if sys.platform == "win32":
            return False
        self._loop.remove_signal_handler(signal.SIGCONT)
        return self._loop.remove_signal_handler(signal.SIGTSTP)

    def _take(self) -> None:
        self._give_back()
        if _is_in_the_background():
            self._poll = self._loop.call_later(POLL_SECONDS, self._take)
        else:
            self._holding.enter_context(self._taken())

    def _give_back(self) -> None:
        if self._poll:
            self._poll.cancel()
        self._holding.close()


def _is_in_the_background() -> bool:
    if sys.platform == "win32":
        return False
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) not in (0, os.getpgrp())
    except OSError:  # no shell controls this terminal
        return False
