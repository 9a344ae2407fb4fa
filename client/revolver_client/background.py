"""Work that blocks, and that nobody should wait for on leaving."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

Result = TypeVar("Result")


def in_background(work: Callable[[], Result]) -> asyncio.Future[Result]:
    """Starts the work on a thread. Unlike those of `asyncio.to_thread`, it does not hold up the exit."""
    loop = asyncio.get_running_loop()
    outcome: asyncio.Future[Result] = loop.create_future()

    def settle(how: Callable[[Any], None], value: object) -> None:
        if not outcome.cancelled():
            how(value)

    def run() -> None:
        try:
            report = partial(settle, outcome.set_result, work())
        except Exception as error:
            report = partial(settle, outcome.set_exception, error)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(report)

    threading.Thread(target=run, daemon=True).start()
    return outcome
