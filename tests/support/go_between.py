"""A server that passes frames on to a real one."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve as serve_websockets


class GoBetween:
    """Notes each request on its way to a server, and can mishandle the first `join`."""

    def __init__(self, port, mishap):
        self.requests, self.has_struck = [], False
        self._port, self._mishap = port, mishap

    async def handle(self, near):
        async def pass_down():
            with suppress(ConnectionClosed):
                async for frame in far:
                    if self._mishap and not self.has_struck:
                        self.has_struck = True
                        return near.transport.abort() if self._mishap == "cut" else None
                    await near.send(frame)

        async with connect(f"ws://127.0.0.1:{self._port}/v1", proxy=None) as far:
            passing = asyncio.create_task(pass_down())
            with suppress(ConnectionClosed):
                async for frame in near:
                    self.requests.append(json.loads(frame))
                    if self._mishap == "join lost" and not self.has_struck:
                        self.has_struck = True
                    else:
                        await far.send(frame)
            passing.cancel()

    def sent(self, field):
        return [request.get(field) for request in self.requests if request["type"] == "join"]


@asynccontextmanager
async def before(wire, mishap=None):
    def sign(_websocket, _request, response):
        response.headers["Revolver-Server"] = "the same"

    between = GoBetween(wire.port, mishap)
    async with serve_websockets(between.handle, "127.0.0.1", 0, process_response=sign) as server:
        between.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield between
