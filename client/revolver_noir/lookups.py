"""Looks names up on threads that nobody waits for.

A lookup cannot be cancelled, and asyncio waits for its own threads before it ends. So a name server that is
silent would hold up quitting, after the first screen had only asked about a game.
"""

import asyncio
import socket
import threading
from concurrent.futures import Future
from typing import Any


def new_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.getaddrinfo = _look_up  # type: ignore[method-assign]
    return loop


async def _look_up(*arguments: Any, **options: Any) -> Any:
    found: Future[Any] = Future()

    def look_up() -> None:
        if found.set_running_or_notify_cancel():
            try:
                found.set_result(socket.getaddrinfo(*arguments, **options))
            except Exception as error:
                found.set_exception(error)

    threading.Thread(target=look_up, daemon=True).start()
    return await asyncio.wrap_future(found)
