"""Tables of players who are cheap to run, so that the server is what gets measured.

Their games are random ones, drawn beforehand on the real rules. The toss decides which seat plays which side.
"""

import asyncio
import json
import random
import time
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json
from websockets.asyncio.client import connect
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from revolver_server import rules
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import Action

Script = list[tuple[int, bytes]]  # the side and its `act` frame; side 0 goes first
Source = tuple[str, int] | None  # the address to connect from


def random_game(seed: int, length: int | None = None) -> Script:
    """Both start in one room, so sides can be swapped. With a `length`, it is resigned without a hit."""
    chance, match = random.Random(seed), Match(standard_mansion(), 0, notebook=False)
    start, script = Action("start", chance.choice(match.mansion.ids)), Script()
    while not match.game.over:
        side = match.to_act()[0]
        choices = [action for action in match.legal(side) if action.kind != "resign"]
        if length:
            choices = [action for action in choices if not _hits(match, side, action)] or [Action("resign")]
        action = chance.choice(choices) if match.game.turn else start
        if length and len(script) >= length - 1:
            action = Action("resign")
        script.append((side, to_json({"type": "act", "n": match.numbers[side], "action": action.to_json()})))
        match.act(side, action)
    return script


def _hits(match: Match, side: int, action: Action) -> bool:
    is_charge = action.kind == "effect" and action.room is not None
    return is_charge or any(event.hit for event in rules.play(match.mansion, match.game, side, action)[1])


class Seat(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, table: "Table", port: int) -> None:
        self._table = table
        self._websocket = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/v1"))

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        self._websocket.send_request(self._websocket.connect())
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self._table.note_loss()

    def data_received(self, data: bytes) -> None:
        self._websocket.receive_data(data)
        for event in self._websocket.events_received():
            if not isinstance(event, Frame):
                self._table.hear(b"")
            elif event.opcode is Opcode.TEXT and event.data[:18] != b'{"type":"presence"':
                self._table.hear(bytes(event.data))
        self._flush()

    def send(self, frame: bytes) -> None:
        self._websocket.send_text(frame)
        self._flush()

    def _flush(self) -> None:
        for data in self._websocket.data_to_send():
            self.transport.write(data)


class Table:
    """Plays its scripts one after another, each as a new game on the same two connections."""

    def __init__(self, scripts: Sequence[Script], first: int) -> None:
        self.waits: list[float] = []  # from each action to both of its updates
        self.bytes_heard = 0
        self._scripts, self._next_script = scripts, first
        self._seats: list[Seat] = []
        self._script, self._at, self._first_seat = Script(), 0, 0
        self._heard: list[bytes] = []
        self._wanted = 0
        self._is_lost = False
        self._done: asyncio.Future[None] = asyncio.Future()

    async def connect(self, port: int, source: Source) -> None:
        for _ in range(2):
            heard = self._expect(1)
            _, seat = await asyncio.get_running_loop().create_connection(
                lambda: Seat(self, port), "127.0.0.1", port, local_addr=source
            )
            self._seats.append(seat)
            await heard

    def close(self) -> None:
        for seat in self._seats:
            seat.transport.abort()

    def note_loss(self) -> None:
        self._is_lost = True
        if self._wanted and not self._done.done():
            self._done.set_exception(ConnectionError("the server has dropped a player"))

    def hear(self, frame: bytes) -> None:
        self._heard.append(frame)
        if frame.startswith(b'{"type":"error"'):
            self._done.set_exception(RuntimeError(frame))
        elif len(self._heard) == self._wanted:
            self._done.set_result(None)

    async def act(self) -> None:
        if self._at == len(self._script):
            await self._new_game()
        side, frame = self._script[self._at]
        began = time.perf_counter()
        await self._exchange(side ^ self._first_seat, frame, 2)
        self.waits.append(time.perf_counter() - began)
        self.bytes_heard += len(self._heard[0]) + len(self._heard[1])
        self._at += 1
        if self._at == 2:
            self._first_seat = b'"active":1' in self._heard[0]

    async def seconds_to_record(self) -> float:
        """Plays a whole game, and times the request for its record."""
        await self.act()
        while self._at < len(self._script):
            await self.act()
        began = time.perf_counter()
        await self._exchange(0, b'{"type":"record"}', 1)
        return time.perf_counter() - began

    async def _new_game(self) -> None:
        self._script, self._at = self._scripts[self._next_script % len(self._scripts)], 0
        self._next_script += 1
        await self._exchange(0, b'{"type":"create","name":"Ada"}', 2)
        code = self._heard[0].split(b'"code":"')[1][:5]
        await self._exchange(1, b'{"type":"join","name":"Bo","code":"%s"}' % code, 3)

    def _exchange(self, seat: int, frame: bytes, answers: int) -> asyncio.Future[None]:
        if self._is_lost:
            raise ConnectionError("the server has dropped a player")
        self._seats[seat].send(frame)
        return self._expect(answers)

    def _expect(self, frames: int) -> asyncio.Future[None]:
        self._heard, self._wanted, self._done = [], frames, asyncio.get_running_loop().create_future()
        return self._done


async def seated(port: int, count: int, scripts: Sequence[Script], source: Source = None) -> list[Table]:
    tables = [Table(scripts, first) for first in range(count)]
    for at in range(0, count, 100):
        await asyncio.gather(*(table.connect(port, source) for table in tables[at : at + 100]))
    return tables


async def play(tables: Sequence[Table], actions: int, every: float = 0) -> list[float]:
    """So many actions at each table, flat out or spread evenly at one `every` so often. Returns the waits."""
    began = time.perf_counter()

    async def run(place: int, table: Table) -> None:
        table.waits, table.bytes_heard = [], 0
        for count in range(actions):
            if every:
                await asyncio.sleep(began + (count + place / len(tables)) * every - time.perf_counter())
            await table.act()

    async with asyncio.timeout(600):
        await asyncio.gather(*(run(place, table) for place, table in enumerate(tables)))
    return [wait for table in tables for wait in table.waits]


async def face_the_computer(port: int, level: str, games: int, source: Source = None) -> None:
    """Random play, one game after another, with no pause."""
    chance = random.Random(0)
    async with connect(f"ws://127.0.0.1:{port}/v1", proxy=None, local_addr=source) as websocket:
        for _ in range(games):
            await websocket.send(json.dumps({"type": "create", "name": "Ada", "opponent": level}))
            sent = 0
            while (view := json.loads(await websocket.recv()).get("view", {})).get("phase") != "over":
                if len(view.get("legal", ())) > 1 and view["next"] > sent:
                    sent, action = view["next"], chance.choice(view["legal"][:-1])  # the last is to resign
                    await websocket.send(json.dumps({"type": "act", "n": sent, "action": action}))
