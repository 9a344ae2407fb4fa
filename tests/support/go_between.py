"""A server that passes frames on to a real one."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve as serve_websockets

from revolver_shared import __version__


class GoBetween:
    """Notes each request on its way to a server, and can mishandle the first `join`."""

    def __init__(self, port, mishap):
        self.requests, self.has_struck = [], False
        self.server_id, self.release = "the same", __version__
        self._port, self._mishap = port, mishap
        self._connections = []
        self.before_passing = lambda request: None

    def become(self, server_id):
        """As if another server had taken the port."""
        self.server_id, self.requests = server_id, []
        for connection in self._connections:
            connection.transport.abort()

    async def handle(self, near):
        async def pass_down():
            with suppress(ConnectionClosed):
                async for frame in far:
                    if self._mishap and not self.has_struck and self.sent("code"):
                        self.has_struck = True
                        return near.transport.abort() if self._mishap == "cut" else None
                    await near.send(frame)

        self._connections.append(near)
        async with connect(f"ws://127.0.0.1:{self._port}/v1", proxy=None) as far:
            passing = asyncio.create_task(pass_down())
            with suppress(ConnectionClosed):
                async for frame in near:
                    self.requests.append(json.loads(frame))
                    self.before_passing(self.requests[-1])
                    if self._mishap == "join lost" and not self.has_struck and self.sent("code"):
                        self.has_struck = True
                    else:
                        await far.send(frame)
            passing.cancel()

    def sent(self, field, kind="join"):
        return [request.get(field) for request in self.requests if request["type"] == kind]


@asynccontextmanager
async def before(wire, mishap=None):
    def sign(_websocket, _request, response):
        response.headers["Revolver-Server"] = between.server_id
        response.headers["Revolver-Protocols"] = "1"
        if between.release:
            response.headers["Revolver-Release"] = between.release

    between = GoBetween(wire.port, mishap)
    async with serve_websockets(between.handle, "127.0.0.1", 0, process_response=sign) as server:
        between.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield between
