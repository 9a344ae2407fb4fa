"""The baseline: a bare websockets server that pairs clients, and answers each action with two frames.

python -m benchmarks.floor PORT FRAME_BYTES
"""

import asyncio
import itertools
import sys
from contextlib import suppress

from websockets import ConnectionClosed
from websockets.asyncio.server import ServerConnection, broadcast, serve


async def main(port: int, size: int) -> None:
    update = b'{"type":"update","active":0,"padding":"%s"}' % (b"x" * (size - 41))
    waiting: dict[bytes, list[ServerConnection]] = {}
    codes = itertools.count()

    async def relay(websocket: ServerConnection) -> None:
        table: list[ServerConnection] = []
        with suppress(ConnectionClosed):
            while True:
                frame = await websocket.recv(decode=False)
                if not frame.startswith(b'{"type":"act"'):
                    if frame.startswith(b'{"type":"create"'):
                        code = b"%05x" % next(codes)
                        table = waiting[code] = []
                    else:
                        table = waiting.pop(code := frame[-7:-2])
                    table.append(websocket)
                    broadcast([websocket], b'{"type":"seated","code":"%s"}' % code, text=True)
                broadcast(table, update, text=True)

    async with serve(relay, "127.0.0.1", port, compression=None, backlog=1024):
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:3])))
