"""Waiting for whichever of several things comes first."""

import asyncio
from collections.abc import Awaitable, Callable, Container, Coroutine, Iterable
from contextlib import suppress
from typing import TypeVar

from revolver_shared.failure import Failure

HEAD_START = 0.3  # seconds, for each attempt over the next

One = TypeVar("One")
Other = TypeVar("Other")


async def race(
    one: Coroutine[None, None, One], other: Coroutine[None, None, Other]
) -> tuple[asyncio.Task[One], asyncio.Task[Other]]:
    """At least one of the tasks is done. Any other is being cancelled, and does not yet say `done`."""
    tasks = asyncio.create_task(one), asyncio.create_task(other)
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    return tasks


async def first_of(one: Coroutine[None, None, One], other: Coroutine[None, None, Other]) -> One | Other:
    """The result of whichever ends first, or its error. The other is cancelled."""
    first, second = await race(one, other)
    return first.result() if first.done() else second.result()


async def first_to_succeed(
    attempts: Iterable[Callable[[], Awaitable[One]]],
    discard: Callable[[One], None],
    vague_causes: Container[str] = (),
) -> One:
    """If all fail, the first failure that is not vague is raised. `discard` gets any runner-up's result."""

    async def start(place: int, attempt: Callable[[], Awaitable[One]]) -> One:
        await asyncio.sleep(place * HEAD_START)
        return await attempt()

    tasks = [asyncio.create_task(start(place, attempt)) for place, attempt in enumerate(attempts)]
    winner = None
    try:
        for next_done in asyncio.as_completed(tasks):
            with suppress(Failure):
                winner = await next_done
                return winner
        failures = [failure for task in tasks if isinstance(failure := task.exception(), Failure)]
        raise min(failures, key=lambda failure: failure.cause in vague_causes)
    finally:
        for task in tasks:
            has_succeeded = task.done() and not task.cancelled() and task.exception() is None
            if has_succeeded and task.result() is not winner:
                discard(task.result())
            task.cancel()
