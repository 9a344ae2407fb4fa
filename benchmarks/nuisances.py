"""What one address can do to a server, as fast as it can. Each load runs until it is cancelled."""

import asyncio
import json
import random
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import load

SOURCE = ("127.0.0.2", 0)
TOKEN = "a" * 32  # of seat 0 in every stored game
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


class Nuisance(NamedTuple):
    """One address's loads on a server that has these long games stored."""

    port: int
    finished: list[str]
    against_computer: list[str]  # at seat 0's move

    async def unread_records(self) -> None:
        async def stall(number: int) -> None:
            async with self._connected() as websocket:
                await ask(websocket, "update", type="watch", code=self.finished[number % 10])
                await _send(websocket, type="record")
                websocket.transport.pause_reading()
                await asyncio.sleep(60)

        await _loops(450, stall)

    async def records(self) -> None:
        async def fetch(number: int) -> None:
            async with self._connected() as websocket:
                await ask(websocket, "update", type="watch", code=self.finished[0])
                while True:
                    await ask(websocket, "record", type="record")

        await _loops(12, fetch)

    async def watch_and_cut(self) -> None:
        async def watch(number: int) -> None:
            async with self._connected() as websocket:
                await ask(websocket, "watching", type="watch", code=self.finished[0])

        await _loops(8, watch)

    async def resume_and_cut(self) -> None:
        async def resume(number: int) -> None:
            async with self._connected() as websocket:
                await ask(websocket, "seated", type="resume", code=self.finished[number], token=TOKEN)

        await _loops(8, resume)

    async def stored_games(self) -> None:
        async def sit(number: int) -> None:
            async with self._connected() as websocket:
                await ask(websocket, "update", type="resume", code=self.finished[number], token=TOKEN)
                await asyncio.sleep(60)

        await _loops(len(self.finished), sit)

    async def hints(self) -> None:
        async def keep_asking(number: int) -> None:
            async with self._connected() as websocket:
                await ask(websocket, "update", type="resume", code=self.against_computer[number], token=TOKEN)
                while True:
                    await ask(websocket, "hint", type="hint")

        await _loops(len(self.against_computer), keep_asking)

    async def computer_games(self) -> None:
        levels = ("easy", "normal", "hard")
        await _loops(60, lambda number: load.face_the_computer(self.port, levels[number % 3], 1, SOURCE))

    async def fast_games(self) -> None:
        scripts = [load.random_game(seed, 400) for seed in range(3)]
        await load.play(await load.seated(self.port, 200, scripts, SOURCE), 100_000)

    async def new_tables(self) -> None:
        async def create(number: int) -> None:
            async with self._connected() as ada, self._connected() as bo:
                seated = json.loads(await ask(ada, "seated", type="create", name="Ada"))
                await ask(bo, "seated", type="join", name="Bo", code=seated.get("code", ""))

        await _loops(50, create)

    async def lobby(self) -> None:
        async def churn(number: int) -> None:
            async with self._connected() as websocket:
                while True:
                    await ask(websocket, "seated", type="create", name="Ada", lobby=True)
                    await ask(websocket, "tables", type="tables")

        await _loops(100, churn)

    async def peeks(self) -> None:
        async def peek(number: int) -> None:
            async with self._connected() as websocket:
                for code in self.finished:
                    await ask(websocket, "peek", type="peek", code=code, token=TOKEN)

        await _loops(50, peek)

    async def chat(self) -> None:
        async def talk(number: int) -> None:
            async with self._connected() as websocket:
                await ask(websocket, "update", type="create", name="Ada", token=f"{number:032}")
                for _ in range(20):
                    await ask(websocket, "chat", type="chat", text="ه" * 300)

        await _loops(100, talk)

    async def hellos(self) -> None:
        """Of two players, whose lists grow until they are full."""

        async def greet(number: int) -> None:
            async with self._as_player(number % 2) as websocket:
                await ask(websocket, "update", type="create")

        await _loops(50, greet)

    async def new_players(self) -> None:
        async def sign_up(number: int) -> None:
            async with self._as_player(random.getrandbits(64)):
                pass

        await _loops(50, sign_up)

    async def renames(self) -> None:
        async def rename(number: int) -> None:
            async with self._as_player(number % 10) as websocket:
                await ask(websocket, "update", type="create", lobby=True)
                while True:
                    await ask(websocket, "player", type="rename", name=f"Name {random.randrange(20)}")

        await _loops(50, rename)

    async def links(self) -> None:
        async def link(number: int) -> None:
            async with self._as_player(0) as old, self._connected() as new:
                secret = json.loads(await ask(old, "link", type="link")).get("secret", TOKEN)
                await ask(new, "games", type="hello", key=secrets.token_hex(16), link=secret)

        await _loops(50, link)

    async def sign_outs(self) -> None:
        async def sign_out(number: int) -> None:
            async with self._as_player(number % 10) as websocket:
                await ask(websocket, "update", type="create")
                while True:
                    await ask(websocket, "signed_out", type="sign_out", others=True)

        await _loops(50, sign_out)

    async def challenges(self) -> None:
        async def challenge(number: int) -> None:
            async with self._as_player(0) as victim, self._as_player(number + 1) as websocket:
                player = json.loads(await ask(victim, "player", type="hello", key=key_of(0))).get("id", "")
                while True:
                    seated = json.loads(await ask(websocket, "seated", type="create", **{"for": player}))
                    await ask(victim, "declined", type="decline", code=seated.get("code", "AAAAA"))

        await _loops(30, challenge)

    async def followers(self) -> None:
        """Each follows the lobby, and standings of its own, while one more keeps changing both."""

        async def follow(number: int) -> None:
            if number == 0:
                return await change()
            async with self._connected() as websocket:
                await _send(websocket, type="tables", follow=True)
                await _send(websocket, type="standings", follow=True, since=number)
                async for _ in websocket:
                    pass

        async def change() -> None:
            async with self._as_player(0) as ada, self._as_player(1) as bo:
                while True:
                    seated = json.loads(await ask(ada, "seated", type="create", lobby=True))
                    await ask(bo, "update", type="join", code=seated.get("code", "AAAAA"))
                    await ask(bo, "update", type="act", n=1, action={"kind": "resign"})
                    await ask(bo, "standings", type="enter_standings")

        await _loops(100, follow)

    async def qr_codes(self) -> None:
        async def draw(number: int) -> None:
            async with self._connected() as websocket:
                await ask(websocket, "update", type="create", name="Ada")
                while True:
                    await ask(websocket, "qr", type="qr", link="http://" + "a" * 400)

        await _loops(50, draw)

    async def qr_requests(self) -> None:
        request = b"GET /qr.json HTTP/1.1\r\nRevolver-Link: http://" + b"a" * 400 + b"\r\n\r\n"
        await _loops(50, lambda number: self._exchange([request]))

    async def wrong_tokens(self) -> None:
        request = json.dumps({"type": "resume", "code": self.finished[0], "token": "b" * 32}).encode()
        await self._frames(_frame(0x81, request) * 100)

    async def tiny_frames(self) -> None:
        await self._frames(_frame(0x81, b"") * 5_000)

    async def pings(self) -> None:
        await self._frames(_frame(0x89, b"") * 5_000)

    async def pings_and_reconnect(self) -> None:
        async def ping(number: int) -> None:
            async with self._connected() as websocket:
                websocket.transport.write(_frame(0x89, b"") * 1_000)
                await asyncio.sleep(number / 1_000)

        await _loops(50, ping)

    async def fragments(self) -> None:
        await self._frames(_frame(0x01, b"") + _frame(0x00, b"") * 4_000 + _frame(0x80, b""))

    async def handshakes(self) -> None:
        async def shake(number: int) -> None:
            async with self._connected():
                pass

        await _loops(100, shake)

    async def requests(self) -> None:
        await _loops(100, lambda number: self._exchange([HEALTH.replace(b"healthz", b"")]))

    async def slow_requests(self) -> None:
        await _loops(2_000, lambda number: self._exchange([bytes([byte]) for byte in HEALTH], pause=0.1))

    async def bare_connections(self) -> None:
        async def knock(number: int) -> None:
            (await asyncio.open_connection("127.0.0.1", self.port, local_addr=SOURCE))[1].transport.abort()

        await _loops(100, knock)

    async def _frames(self, frames: bytes) -> None:
        async def flood(number: int) -> None:
            async with self._connected() as websocket:
                websocket.transport.pause_reading()
                while not websocket.transport.is_closing():
                    websocket.transport.write(frames)
                    await websocket.ping()  # it waits for room to write
                    await asyncio.sleep(0)

        await _loops(50, flood)

    async def _exchange(self, pieces: list[bytes], pause: float = 0) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, local_addr=SOURCE)
        try:
            for piece in pieces:
                writer.write(piece)
                await writer.drain()
                await asyncio.sleep(pause * random.uniform(0.5, 1.5))
            await reader.read()
        finally:
            writer.transport.abort()

    @asynccontextmanager
    async def _as_player(self, number: int) -> AsyncIterator[ClientConnection]:
        async with self._connected() as websocket:
            await ask(websocket, "games", type="hello", key=key_of(number), name=f"Player {number}", new=True)
            yield websocket

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[ClientConnection]:
        """It is cut, not closed."""
        url = f"ws://127.0.0.1:{self.port}/v1"
        websocket = await connect(
            url, proxy=None, max_size=None, ping_interval=None, local_addr=SOURCE, family=socket.AF_INET
        )
        try:
            yield websocket
        finally:
            websocket.transport.abort()


LOADS = [name for name, member in vars(Nuisance).items() if asyncio.iscoroutinefunction(member)]
LOADS = [name for name in LOADS if not name.startswith("_")]


async def _loops(count: int, once: Callable[[int], Awaitable[None]]) -> None:
    """So many loops side by side, each of which begins again when it is refused or cut."""

    async def loop(number: int) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                await once(number)
            await asyncio.sleep(0)

    await asyncio.gather(*map(loop, range(count)))


def key_of(player: int) -> str:
    return f"{player:032x}"


async def _send(websocket: ClientConnection, **request: Any) -> None:
    await websocket.send(json.dumps(request))


async def ask(websocket: ClientConnection, answer: str, **request: Any) -> bytes:
    """The answer, or an error."""
    await _send(websocket, **request)
    wanted = tuple(f'{{"type":"{kind}"'.encode() for kind in (answer, "error"))
    while not (frame := await websocket.recv(decode=False)).startswith(wanted):
        pass
    return frame


def _frame(first_byte: int, payload: bytes) -> bytes:
    """With a mask of zeros."""
    return bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload
