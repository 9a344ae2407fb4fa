"""A TCP relay on loopback that can lose what passes through it."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, target_port):
        self.target_port = target_port
        self.loses = set()  # "up", "down"
        self.lost = 0
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()
        self.loses = set()

    async def _accept(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
            self._writers.append(far_writer)
            await asyncio.gather(self._pump(reader, far_writer, "up"), self._pump(far_reader, writer, "down"))
        writer.close()

    async def _pump(self, reader, writer, direction):
        while data := await reader.read(65536):
            if direction in self.loses:
                self.lost += 1
            else:
                writer.write(data)
        writer.close()
