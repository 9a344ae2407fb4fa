"""A place at a table that outlives its connections.

    connected ── the socket closes ──► reconnecting ── the table takes it back ──► connected
    either ── the seat is resumed elsewhere, or the server no longer has it ──► ended

It passes on every frame in order, and each change of state. It knows nothing of the game: the only frames
that it looks into are `seated` and `watching`, which say where to come back to.
"""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine
from typing import NamedTuple, Self

from websockets import ConnectionClosed

from revolver_client.net.connection import Connection, refusal_code
from revolver_client.net.dialling import Credentials, dial_seat
from revolver_shared.failure import Failure
from revolver_shared.messages import Message, Seated, Watching
from revolver_shared.protocol import SEAT_TAKEN_OVER
from revolver_shared.requests import Create, Join, Request, Resume, Watch

FIRST_WAIT, LONGEST_WAIT = 0.25, 4.0


class Received(NamedTuple):
    """A frame, and when it came by `time.monotonic`."""

    frame: Message
    at: float


class Disconnected(NamedTuple):
    """The session is reconnecting. It comes again, with a failure, when waiting may not be enough."""

    failure: Failure | None = None


class Reconnected(NamedTuple):
    """The table's greeting follows, as on entering."""


class Ended(NamedTuple):
    """Nothing more will come."""

    failure: Failure


SessionEvent = Received | Disconnected | Reconnected | Ended


class Session:
    """Made by `open`, and silent until `start`."""

    def __init__(
        self, connection: Connection, greeting: Seated | Watching, password: str | None, may_search: bool
    ) -> None:
        self.connection = connection
        self.greeting = greeting  # of the latest table
        self.password = password  # a watcher needs it to come back
        self._may_search = may_search  # for a server that has moved
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(
        cls, connection: Connection, request: Create | Join | Resume | Watch, may_search: bool = False
    ) -> Self:
        password = None if request["type"] == "resume" else request.get("password")
        return cls(connection, await _enter(connection, request), password, may_search)

    def start(self, deliver: Callable[[SessionEvent], None]) -> None:
        self._spawn(self._run(deliver))

    def send(self, request: Request) -> None:
        """It is lost if the connection is."""
        self._spawn(self.connection.send(request))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.connection.close()

    async def _run(self, deliver: Callable[[SessionEvent], None]) -> None:
        try:
            while True:
                await self._receive_until_closed(deliver)
                deliver(Disconnected())
                await self._reconnect(deliver)
                deliver(Reconnected())
                deliver(Received(self.greeting, time.monotonic()))
        except Failure as failure:
            deliver(Ended(failure))

    async def _receive_until_closed(self, deliver: Callable[[SessionEvent], None]) -> None:
        try:
            while True:
                frame = await self.connection.receive()
                if frame["type"] == "seated" or frame["type"] == "watching":
                    self.greeting = frame
                deliver(Received(frame, time.monotonic()))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == SEAT_TAKEN_OVER:
                raise Failure("seat_taken_over") from None

    async def _reconnect(self, deliver: Callable[[SessionEvent], None]) -> None:
        wait, not_worth_telling = FIRST_WAIT, {"refused", "no_answer", "busy"}
        while True:
            await asyncio.sleep(wait * random.uniform(0.7, 1))
            wait = min(2 * wait, LONGEST_WAIT)
            try:
                return await self._enter_again()
            except Failure as failure:
                if refusal_code(failure) in ("no_such_game", "bad_token", "wrong_password"):
                    raise
                if failure.cause not in not_worth_telling:
                    not_worth_telling.add(failure.cause)
                    deliver(Disconnected(failure))

    async def _enter_again(self) -> None:
        address, greeting = self.connection.address, self.greeting
        request: Resume | Watch
        if greeting["type"] == "seated":
            seat = Credentials(greeting["code"], greeting["token"], self.connection.server_id)
            connection, request = await dial_seat(address, seat, self._may_search), seat.request
        else:
            connection = await Connection.dial(address)
            request = {"type": "watch", "code": greeting["code"], "password": self.password}
        self.greeting, self.connection = await _enter(connection, request), connection

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def _enter(connection: Connection, request: Request) -> Seated | Watching:
    with connection.cut_on_failure():
        reply = await connection.ask(request)
        if reply["type"] == "seated" or reply["type"] == "watching":
            return reply
        raise Failure("not_this_game", address=connection.address)
