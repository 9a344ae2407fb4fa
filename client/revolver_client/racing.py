"""Waiting for whichever of two things comes first."""

import asyncio
from collections.abc import Coroutine
from typing import TypeVar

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
