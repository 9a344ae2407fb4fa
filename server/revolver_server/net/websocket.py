"""A websocket that never makes its sender wait, and is cut when its reader has stalled."""

import asyncio
import random
import socket
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast

from revolver_shared.encoding import encode
from revolver_shared.messages import Message

MOST_UNREAD = 256 * 1024
PING_SECONDS = (10, 20)  # spread out, or clients that came together would be pinged together
MOST_A_READ = 8 * 1024  # asyncio would take 256 KiB: tens of thousands of tiny frames in one go


class WebSocket(ServerConnection):
    """The server's end of one client's socket."""

    address = ""  # whom the limits count it against
    _largest = 0  # a resumed history or a record may pass `MOST_UNREAD` by itself
    _closing: asyncio.Task[None] | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.max_size = MOST_A_READ
        self.ping_interval = random.uniform(*PING_SECONDS)
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.paused:  # answers to pings pile up too
            self._cut_if_stalled()

    def push(self, message: Message | bytes) -> None:
        """Bytes are a message that is JSON already."""
        if self.transport.is_closing():
            return
        frame = message if isinstance(message, bytes) else encode(message)
        broadcast((self,), frame, text=True)
        if self.paused:
            self._largest = max(self._largest, len(frame))
            self._cut_if_stalled()

    def hang_up(self, code: int, reason: str) -> None:
        self._closing = self._closing or self.loop.create_task(self._close_or_cut(code, reason))

    @property
    def is_hung_up(self) -> bool:
        return self._closing is not None

    async def _close_or_cut(self, code: int, reason: str) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.close(code, reason), self.close_timeout)
        self.transport.abort()

    def _cut_if_stalled(self) -> None:
        if self.transport.get_write_buffer_size() > MOST_UNREAD + self._largest:
            self.transport.abort()
