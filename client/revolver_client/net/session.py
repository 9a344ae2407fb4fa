"""A place at a table that outlives its connections.

    connected ── the socket closes ──► reconnecting ── the table takes it back ──► connected
    either ── the seat is resumed elsewhere or signed out, or the server no longer has it ──► ended

It passes on every frame in order, and each change of state. It knows nothing of the game: the only frames
that it looks into are `seated` and `watching`, which say where to come back to. No request waits for ever: an
action that gets no answer costs the connection, and any other request gets an error in its answer's place.
"""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine, Iterator
from typing import NamedTuple, Self

from websockets import ConnectionClosed

from revolver_client.credentials import Credentials
from revolver_client.net.connection import Connection, is_denial, refusal_code
from revolver_client.net.dialling import MAY_PASS, dial_seat
from revolver_client.net.frames import stand_in_error
from revolver_shared.failure import Failure
from revolver_shared.wire.messages import Message, Seated, Watching
from revolver_shared.wire.requests import Create, Join, Request, Resume, Watch

FIRST_WAIT, LONGEST_WAIT = 0.25, 4.0
ANSWER_SECONDS = 20.0
IDLE_BYTES = 1024  # more than pings bring in that time, and less than any link that is carrying an answer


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
Opening = Create | Join | Resume | Watch  # a request that gets a place at a table


class Session:
    """Made by `open`, and silent until `start`."""

    def __init__(
        self, connection: Connection, request: Opening, greeting: Seated | Watching, may_search: bool
    ) -> None:
        self.connection = connection
        self.request = request  # that opened it
        self.greeting = greeting  # of the latest table
        self.password = None if request["type"] == "resume" else request.get("password")
        self._may_search = may_search  # for a server that has moved
        self._tasks: set[asyncio.Task[None]] = set()
        self._deliver: Callable[[SessionEvent], None] = lambda _: None  # until `start`
        self._unanswered: dict[str, asyncio.Task[None]] = {}  # the timer for each type of request
        self._is_closing = False
        self._receiving = asyncio.Lock()  # held until a connection's last frame is delivered

    @classmethod
    async def open(cls, connection: Connection, request: Opening, may_search: bool = False) -> Self:
        return cls(connection, request, await _enter(connection, request), may_search)

    def start(self, deliver: Callable[[SessionEvent], None]) -> None:
        self._deliver = deliver
        self._spawn(self._run())

    def send(self, request: Request) -> None:
        """It is lost if the connection is."""
        if self._is_closing:
            return
        self._spawn(self.connection.send(request))
        self._stop_awaiting(request["type"])
        self._unanswered[request["type"]] = self._spawn(self._give_up_on(request["type"], self.connection))

    async def close(self) -> bool:
        """Frames that cross with the close are still delivered. True if none can have been lost."""
        self._is_closing = True
        try:
            is_clean = await self.connection.close()
            async with self._receiving:
                return is_clean
        finally:
            for task in self._tasks:
                task.cancel()

    async def _run(self) -> None:
        while True:
            async with self._receiving:
                await self._receive_until_closed()
            if self._is_closing:
                return
            self._deliver(Disconnected())
            await self._reconnect()
            if self._is_closing:
                return self.connection.cut()
            self._stop_awaiting(*self._unanswered)
            self._deliver(Reconnected())
            self._deliver(Received(self.greeting, time.monotonic()))

    async def _receive_until_closed(self) -> None:
        try:
            while True:
                frame = await self.connection.receive()
                if frame["type"] == "seated" or frame["type"] == "watching":
                    self.greeting = frame
                    self._stop_awaiting(*self._unanswered)
                self._stop_awaiting(*answered_by(frame))
                self._deliver(Received(frame, time.monotonic()))
        except ConnectionClosed:
            pass
        finally:
            self._stop_awaiting(*self._unanswered)

    async def _give_up_on(self, request_type: str, connection: Connection) -> None:
        while True:
            before = connection.bytes_received
            await asyncio.sleep(ANSWER_SECONDS)
            if connection.bytes_received < before + IDLE_BYTES:
                break
        if request_type == "act":
            connection.cut()  # coming back shows whether it was played
        else:
            self._deliver(Received(stand_in_error("unanswered", request_type), time.monotonic()))

    def _stop_awaiting(self, *request_types: str) -> None:
        for request_type in request_types:
            if timer := self._unanswered.pop(request_type, None):
                timer.cancel()

    async def _reconnect(self) -> None:
        not_worth_telling = set(MAY_PASS)
        for wait in waits_between_tries():
            await asyncio.sleep(wait)
            try:
                return await self._enter_again()
            except Failure as failure:
                if is_denial(failure) and self.greeting["type"] == "seated":
                    raise Failure("game_gone", code=self.greeting["code"]) from None
                is_final = refusal_code(failure) in ("no_such_game", "wrong_password")
                if is_final or failure.cause == "unreadable_frame":
                    raise
                if failure.cause not in not_worth_telling:
                    not_worth_telling.add(failure.cause)
                    self._deliver(Disconnected(failure))

    async def _enter_again(self) -> None:
        lost, greeting = self.connection, self.greeting
        request: Resume | Watch
        if greeting["type"] == "seated":
            seat = Credentials(
                greeting["code"], greeting["token"], lost.server_id, lost.key, greeting["seat"]
            )
            connection, request = await dial_seat(lost.address, seat, self._may_search), seat.request
        else:
            connection = await lost.redial()
            with connection.cut_on_failure():
                if lost.key:  # it stands in for the password
                    await connection.sign_in_if_known(lost.key)
            request = {"type": "watch", "code": greeting["code"], "password": self.password}
        self.greeting, self.connection = await _enter(connection, request), connection

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._end_if_failed)
        return task

    def _end_if_failed(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            fault = Failure("client_failed", detail=type(error).__name__)  # its text may hold a token
            self._deliver(Ended(error if isinstance(error, Failure) else fault))


def waits_between_tries(longest: float = LONGEST_WAIT) -> Iterator[float]:
    """Without end. They are uneven, so that clients that were cut off together do not come back together."""
    wait = FIRST_WAIT
    while True:
        yield wait * random.uniform(0.7, 1)
        wait = min(2 * wait, longest)


def answered_by(frame: Message) -> tuple[str, ...]:
    """The types of request that the frame may be the answer to."""
    if frame["type"] == "error":
        return (frame.get("about", "act"),)
    by_another_name = {
        "update": ("act", "call_off", "claim_win"),
        "pong": ("ping",),
        "declined": ("decline",),
    }
    return by_another_name.get(frame["type"], (frame["type"],))


async def _enter(connection: Connection, request: Request) -> Seated | Watching:
    """A player whose token has stopped working is seated by their key."""
    with connection.cut_on_failure():
        try:
            reply = await connection.ask(request)
        except Failure as failure:
            if request["type"] != "resume" or refusal_code(failure) != "bad_token" or not connection.key:
                raise
            reply = await connection.ask(Credentials(request["code"], "", seat=request.get("seat")).request)
        if reply["type"] == "seated" or reply["type"] == "watching":
            return reply
        raise Failure("not_this_game", address=connection.address)
