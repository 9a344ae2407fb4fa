"""Takes a place at a table, whatever password the server wants and whichever answers are lost.

A `join` that arrived has taken the seat, whether or not its answer comes. So the client draws the token
itself and saves it first: sending the same `join` again, or resuming after a crash, gets the same seat.
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import FrontEnd
from revolver_client.net.address import Address
from revolver_client.net.connection import Connection, refusal_code
from revolver_client.net.dialling import dial_any
from revolver_client.net.session import Session, waits_between_tries
from revolver_noir.options import Options
from revolver_noir.passwords import Passwords
from revolver_shared.environment import password_readings
from revolver_shared.failure import Failure
from revolver_shared.requests import Create, Join, Watch

RETRY_SECONDS = 30.0

Result = TypeVar("Result")


class Seating:
    """One try for a place on one server. `is_named` if the player gave its address."""

    def __init__(self, front: FrontEnd, options: Options, typed: Passwords, is_named: bool) -> None:
        self._front, self._may_search = front, not options.no_discovery
        self._typed = typed
        self._passwords: list[str | None] = [None]  # to offer in turn, before the player is asked
        if "password" in options.typed:
            self._passwords = [options.password]
        elif options.password and is_named:
            self._passwords += password_readings(options.password)

    async def take(self, addresses: Sequence[Address], request: Create | Join | Watch) -> Session:
        connection = await dial_any(addresses)
        with connection.cut_on_failure():
            if request["type"] != "join":
                return await self._enter(connection, request.copy())
            return await self._resume_join(connection, request["code"]) or await self._join(
                connection, request
            )

    async def _resume_join(self, connection: Connection, code: str) -> Session | None:
        """The seat, if an earlier run's `join` took it and never heard so."""
        seats = []
        with suppress(Failure):
            seats = [seat for seat in saved_seats.saved_seats() if seat.is_joining and seat.code == code]
        for seat in seats:
            if seat.server != connection.server_id or saved_seats.is_held(seat):
                continue
            has_moved = seat.url != connection.address.url
            try:
                await connection.demand_proof(code, seat.token, must_be_direct=has_moved)
            except Failure as failure:
                if refusal_code(failure) not in ("bad_token", "no_such_game"):
                    raise
                if not has_moved:
                    _forget(seat)
            else:
                return await Session.open(connection, seat.credentials.request, self._may_search)
        return None

    async def _join(self, connection: Connection, request: Join) -> Session:
        token = secrets.token_hex(24)
        seat = SavedSeat(
            request["code"], token, connection.address.url, connection.server_id, is_joining=True
        )
        with suppress(Failure):  # the game tries again, and tells the player
            saved_seats.save(seat)
        lock = saved_seats.hold(seat)
        try:
            session = await self._enter(connection, {**request, "token": token})
        except Failure as failure:
            if failure.cause not in ("join_unanswered", "unreadable_frame"):
                _forget(seat)
            raise
        finally:
            if lock:
                lock.release()
        if session.greeting.get("token") != token:  # a server of the first release draws its own
            _forget(seat)
        return session

    async def _enter(self, connection: Connection, request: Create | Join | Watch) -> Session:
        async def enter(connection: Connection, password: str | None) -> Session:
            request["password"] = password
            return await self._until_answered(connection, request)

        return await self.admitted(connection, enter)

    async def admitted(
        self, connection: Connection, attempt: Callable[[Connection, str | None], Awaitable[Result]]
    ) -> Result:
        """Tries each password in turn, and then asks for one if there is someone to ask."""
        front, passwords = self._front, iter(self._passwords)
        password = self._typed.of(connection) or next(passwords)
        unused: Connection | None = connection
        while True:
            try:
                return await attempt(unused or await _redial(connection), password)
            except Failure as failure:
                if refusal_code(failure) != "wrong_password":
                    raise
                self._typed.keep(connection, None)
                question = "ask.password_again" if password else "ask.password"
                unused, password = None, next(filter(None, passwords), None)
                if not password and front.is_interactive:
                    password = await front.ask(
                        front.say(question, address=connection.address), is_secret=True
                    )
                    self._typed.keep(connection, password)
                if not password:
                    raise

    async def _until_answered(self, connection: Connection, request: Create | Join | Watch) -> Session:
        try:
            return await Session.open(connection, request, self._may_search)
        except Failure as failure:
            if failure.cause != "no_answer":
                raise
        self._front.tell(self._front.say("connection.lost"))
        deadline, waits = time.monotonic() + RETRY_SECONDS, waits_between_tries()
        while time.monotonic() < deadline:
            await asyncio.sleep(next(waits))
            try:
                return await Session.open(await _redial(connection), request, self._may_search)
            except Failure as failure:
                if refusal_code(failure) not in (None, "rate_limited", "unavailable"):
                    raise
        if request["type"] == "join":
            raise Failure("join_unanswered", address=connection.address)
        raise Failure("no_answer", address=connection.address)


async def _redial(old: Connection) -> Connection:
    """The same server and no other, since the request may carry a token or a password."""
    connection = await Connection.dial(old.address)
    if connection.server_id != old.server_id:
        connection.cut()
        raise Failure("impostor", address=old.address)
    return connection


def _forget(seat: SavedSeat) -> None:
    with suppress(Failure):
        saved_seats.forget(seat)
