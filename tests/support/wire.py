"""Clients that speak the protocol frame by frame, over real sockets."""

import asyncio
import json
import secrets

from websockets.asyncio.client import connect

from tests.support.games import steps

PATIENCE = 45  # a long game's record takes two seconds of a core, which a busy machine stretches


class Client:
    def __init__(self, websocket):
        self.websocket = websocket
        self.frames = []  # every frame so far, as sent
        self.sent = []
        self.seated = self.view = None
        self.key = self.id = self.games = None  # after `hello`

    async def send(self, **frame):
        self.sent.append(frame)
        await self.websocket.send(json.dumps(frame))

    async def next(self, *kinds):
        """The next frame, or the next of these types."""
        while True:
            self.frames.append(await asyncio.wait_for(self.websocket.recv(), PATIENCE))
            frame = json.loads(self.frames[-1])
            self.seated = frame if frame["type"] == "seated" else self.seated
            self.games = frame if frame["type"] == "games" else self.games
            self.view = frame.get("view", self.view)
            if not kinds or frame["type"] in kinds:
                return frame

    async def ask(self, **frame):
        """The next frame, whatever it is, but for a player's list of games."""
        await self.send(**frame)
        while (answer := await self.next())["type"] == "games":
            pass
        return answer

    async def expect(self, kind, **frame):
        """The answer of that type, or an error, passing over whatever comes first."""
        await self.send(**frame)
        return await self.next(kind, "error")

    async def listed(self):
        """The player's list of games, once all that was on its way has come."""
        await self.expect("pong", type="ping")
        return self.games

    async def enter(self, **frame):
        """Returns the first update."""
        await self.send(**frame)
        reply = await self.next("seated", "watching", "error")
        assert reply["type"] != "error", reply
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

    async def player(self, name=None, key=None, source="127.0.0.1", **fields):
        """A new player by that name, or else the one whose key, or `link`, it is."""
        client = await self.connect(local_addr=(source, 0))
        client.key = key or secrets.token_hex(24)
        new = {"name": name, "new": True} if name else {}
        reply = await client.ask(type="hello", key=client.key, **new, **fields)
        assert reply["type"] == "player", reply
        client.id = reply["id"]
        await client.next("games")
        return client

    async def table(self, rooms="", script="", **terms):
        ada, bo = await self.connect(), await self.connect()
        await sit(ada, bo, rooms, script, names=("Ada", "Bo"), **terms)
        return ada, bo

    async def get(self, path, **headers):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        lines = "".join(f"{name}: {value}\r\n" for name, value in {"Host": "127.0.0.1", **headers}.items())
        writer.write(f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode())
        response = (await reader.read()).decode()
        writer.close()
        return int(response.split()[1]), response


async def sit(host, guest, rooms="", script="", names=None, **terms):
    """Two clients sit down at a new table, and play the script. Players need no names."""
    first, second = [{"name": name} for name in names] if names else ({}, {})
    await host.enter(type="create", **first, **terms)
    await guest.enter(type="join", code=host.code, password=terms.get("password"), **second)
    await host.next("update")
    starts = "".join(f"{seat} start {room};" for seat, room in zip("AB", rooms.split(), strict=False))
    await play((host, guest), starts + script)
    return host.code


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
