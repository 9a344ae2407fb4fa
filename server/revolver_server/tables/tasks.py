"""The work that a table does by itself, such as the clock's actions and the computer's."""

import asyncio
from collections.abc import Callable, Coroutine


class Tasks:
    """Keeps one table's running tasks, and reports any that fails."""

    def __init__(self, on_failure: Callable[[BaseException], None]) -> None:
        self._on_failure = on_failure
        self._running: list[asyncio.Task[None]] = []

    def __bool__(self) -> bool:
        return bool(self._running)

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._running.append(task)
        task.add_done_callback(self._reap)

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._running.remove(task)
        if not task.cancelled() and (error := task.exception()):
            self._on_failure(error)
