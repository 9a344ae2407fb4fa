"""Looks names up on threads that nobody waits for.

A lookup cannot be cancelled, and asyncio waits for its own threads before it ends. So a name server that is
silent would hold up quitting, after the first screen had only asked about a game.
"""

import asyncio
import socket
from functools import partial
from typing import Any

from revolver_client.background import in_background


def new_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.getaddrinfo = _look_up  # type: ignore[method-assign]
    return loop


async def _look_up(*arguments: Any, **options: Any) -> Any:
    return await in_background(partial(socket.getaddrinfo, *arguments, **options))
