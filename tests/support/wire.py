"""Clients that speak the protocol frame by frame, over real sockets."""

import asyncio
import json

from websockets.asyncio.client import connect

from tests.support.games import steps

PATIENCE = 20


class Client:
    def __init__(self, websocket):
        self.websocket = websocket
        self.frames = []  # every frame so far, as sent
        self.sent = []
        self.seated = self.view = None

    async def send(self, **frame):
        self.sent.append(frame)
        await self.websocket.send(json.dumps(frame))

    async def next(self, *kinds):
        """The next frame, or the next of these types."""
        while True:
            self.frames.append(await asyncio.wait_for(self.websocket.recv(), PATIENCE))
            frame = json.loads(self.frames[-1])
            self.seated = frame if frame["type"] == "seated" else self.seated
            self.view = frame.get("view", self.view)
            if not kinds or frame["type"] in kinds:
                return frame

    async def ask(self, **frame):
        await self.send(**frame)
        return await self.next()

    async def enter(self, **frame):
        """Returns the first update."""
        reply = await self.ask(**frame)
        assert reply["type"] in ("seated", "watching"), reply
        return await self.next("update")

    async def act(self, kind, room=None, n=None):
        action = {"kind": kind, "room": room} if room else {"kind": kind}
        await self.send(type="act", n=n or self.view["next"], action=action)
        return await self.next("update", "error")

    async def is_quiet(self):
        """Nothing has been sent that comes before the answer to a new frame."""
        return (await self.ask(type="nonsense")).get("code") == "bad_message"

    @property
    def code(self):
        return self.seated["code"]

    @property
    def resume(self):
        return {"type": "resume", "code": self.code, "token": self.seated["token"]}


class Wire:
    def __init__(self, port, server=None):
        self.port, self.server = port, server
        self._clients = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for client in self._clients:
            client.websocket.transport.abort()

    async def connect(self, path="/v1", **options):
        websocket = await connect(f"ws://127.0.0.1:{self.port}{path}", proxy=None, max_size=None, **options)
        self._clients.append(Client(websocket))
        return self._clients[-1]

    async def enter(self, **frame):
        client = await self.connect()
        await client.enter(**frame)
        return client

    async def table(self, rooms="", script="", **terms):
        ada = await self.enter(type="create", name="Ada", **terms)
        bo = await self.enter(type="join", code=ada.code, name="Bo", password=terms.get("password"))
        await ada.next("update")
        starts = "".join(f"{seat} start {room};" for seat, room in zip("AB", rooms.split(), strict=False))
        await play((ada, bo), starts + script)
        return ada, bo

    async def get(self, path, **headers):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        lines = "".join(f"{name}: {value}\r\n" for name, value in {"Host": "127.0.0.1", **headers}.items())
        writer.write(f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode())
        response = (await reader.read()).decode()
        writer.close()
        return int(response.split()[1]), response


async def play(clients, script):
    for seat, action in steps(script):
        reply = await clients[seat].act(*action)
        assert reply["type"] == "update", reply
        for other in clients:
            if other is not clients[seat]:
                await other.next("update")


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)
