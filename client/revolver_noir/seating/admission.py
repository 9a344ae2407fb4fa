"""Takes a place at a table, whatever password the server wants and whichever answers are lost.

A `join` that arrived has taken the seat, whether or not its answer comes. So the client draws the token
itself and saves it first: sending the same `join` again, or resuming after a crash, gets the same seat.
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Literal, TypeVar

from revolver_client.files import saved_seats, seat_life
from revolver_client.files.preferences import Preferences
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import FrontEnd
from revolver_client.net.connection import Connection, is_denial, refusal_code
from revolver_client.net.dialling import dial_any
from revolver_client.net.session import Opening, Session, waits_between_tries
from revolver_noir.players import keys
from revolver_noir.process.options import Options
from revolver_noir.seating.challenges import ChallengeQuestion
from revolver_noir.seating.introduction import BackedOut, Introduction
from revolver_noir.seating.passwords import Passwords
from revolver_shared.address import Address
from revolver_shared.environment import password_readings
from revolver_shared.failure import Failure
from revolver_shared.wire.requests import Create, Join, Watch

RETRY_SECONDS = 30.0

Result = TypeVar("Result")


# How the player came to a server: they gave its address, or picked it from a list. Otherwise it is likely to
# have their table, since it lists the code or was the last one used; or it was only found nearby.
Approach = Literal["named", "picked", "likely", "found"]


class Admission:
    """One try for a place on one server."""

    def __init__(
        self,
        front: FrontEnd,
        options: Options,
        preferences: Preferences,
        passwords: Passwords,
        approach: Approach,
    ) -> None:
        self._front, self._options, self._may_search = front, options, not options.no_discovery
        self._preferences, self._passwords, self._approach = preferences, passwords, approach
        self._is_chosen = approach in ("named", "picked")

    async def call_on(
        self,
        address: Address,
        errand: Callable[[Connection, str | None], Awaitable[Result]],
        may_enrol: bool = False,
    ) -> Result:
        """For what needs no seat. The errand gets a connection, which is the player's if there is one."""
        introduction = Introduction(self._front, self._preferences, may_enrol)

        async def attempt(connection: Connection, password: str | None) -> Result:
            return await errand(await introduction.make(connection, password), password)

        return await self._admitted(await Connection.dial(address), attempt)

    async def take(
        self, addresses: Sequence[Address], request: Create | Join | Watch, server_id: str = ""
    ) -> Session:
        """With a `server_id`, no other server is sent anything."""
        connection = await dial_any(addresses)
        with connection.only_to(server_id or connection.server_id).cut_on_failure():
            if request["type"] != "join":
                return await self._enter(connection, request.copy())
            unanswered = _unanswered_joins(connection, request["code"])
            session = await self._resume_join(connection, unanswered) or await self._join(connection, request)
            for seat in unanswered:
                if seat.token != session.greeting.get("token"):  # the table was free, so it never arrived
                    seat_life.never_taken(seat)
            return session

    async def _resume_join(self, connection: Connection, unanswered: list[SavedSeat]) -> Session | None:
        """The seat, if an earlier run's `join` took it and never heard so."""
        for seat in unanswered:
            has_moved = seat.url != connection.address.url
            try:
                await connection.demand_proof(seat.code, seat.token, must_be_direct=has_moved)
            except Failure as failure:
                if not is_denial(failure):
                    raise
                seat_life.denied(seat)
            else:
                with suppress(Failure):  # the token is enough
                    await keys.sign_in_as(connection, self._preferences.name)
                return await Session.open(connection, seat.credentials.request, self._may_search)
        return None

    async def _join(self, connection: Connection, request: Join) -> Session:
        token = secrets.token_hex(24)
        seat = SavedSeat(
            request["code"], token, connection.address.url, connection.server_id, is_joining=True
        )
        seat_life.expected(seat)
        holder = saved_seats.Holder()
        holder.take(seat)
        try:
            session = await self._enter(connection, {**request, "token": token})
        except (Failure, BackedOut) as error:
            if not (isinstance(error, Failure) and error.cause in ("join_unanswered", "unreadable_frame")):
                seat_life.never_taken(seat)
            raise
        finally:
            holder.release()
        if session.greeting.get("token") != token:  # the player had a seat there already
            seat_life.never_taken(seat)
        return session

    async def _enter(self, connection: Connection, request: Create | Join | Watch) -> Session:
        """No player is made for the computer's table, to watch, or on a server that is only being tried."""
        is_between_people = request["type"] != "watch" and not ("strength" in request or "lesson" in request)
        is_meant = self._is_chosen or (self._approach == "likely" and self._front.is_interactive)
        introduction = Introduction(self._front, self._preferences, is_between_people and is_meant)
        challenge = ChallengeQuestion(self._front)

        async def open_session(connection: Connection) -> Session:
            connection = await introduction.make(connection, request.get("password"))
            with connection.cut_on_failure():
                opening = _or_waiting_challenge(request, connection)
                if opening["type"] == "join":
                    await challenge.confirm(connection, opening["code"])
            return await Session.open(connection, opening, self._may_search)

        async def enter(connection: Connection, password: str | None) -> Session:
            request["password"] = password
            return await self._until_answered(connection, open_session, is_join=request["type"] == "join")

        return await self._admitted(connection, enter)

    async def _admitted(
        self, connection: Connection, attempt: Callable[[Connection, str | None], Awaitable[Result]]
    ) -> Result:
        """Tries each password in turn, and then asks for one. A server that was not chosen is given none."""
        front, passwords = self._front, iter(self._given_passwords(connection))
        may_ask = front.is_interactive and self._is_chosen
        password = self._passwords.typed_for(connection) or next(passwords)
        unused: Connection | None = connection
        while True:
            try:
                return await attempt(unused or await connection.redial(), password)
            except Failure as failure:
                if refusal_code(failure) != "wrong_password":
                    raise
                self._passwords.keep(connection, None)
                question = "ask.password_again" if password else "ask.password"
                unused, password = None, next(filter(None, passwords), None)
                if not password and may_ask:
                    password = await front.ask(
                        front.say(question, address=connection.address), is_secret=True
                    )
                    self._passwords.keep(connection, password)
                if not password:
                    raise

    def _given_passwords(self, connection: Connection) -> list[str | None]:
        """To offer in turn. The variable's may be meant for one's own server, so it waits to be asked for."""
        given = self._options.password
        if not given or not self._is_chosen or not self._passwords.is_given_for(connection):
            return [None]
        if "password" in self._options.typed:
            return [given]
        return [None, *password_readings(given)] if self._approach == "named" else [None]

    async def _until_answered(
        self, connection: Connection, open_session: Callable[[Connection], Awaitable[Session]], is_join: bool
    ) -> Session:
        try:
            return await open_session(connection)
        except Failure as failure:
            if failure.cause != "no_answer":
                raise
        self._front.tell(self._front.say("connection.lost"))
        deadline, waits = time.monotonic() + RETRY_SECONDS, waits_between_tries()
        while time.monotonic() < deadline:
            await asyncio.sleep(next(waits))
            try:
                return await open_session(await connection.redial())
            except Failure as failure:
                if refusal_code(failure) not in (None, "rate_limited", "unavailable"):
                    raise
        if is_join:
            raise Failure("join_unanswered", address=connection.address)
        raise Failure("no_answer", address=connection.address)


def _unanswered_joins(connection: Connection, code: str) -> list[SavedSeat]:
    """The seats that earlier runs asked this server for, and that no other terminal is asking for now."""
    asked_for = [seat for seat in saved_seats.seats_to_list() if seat.is_joining and seat.code == code]
    return [
        seat for seat in asked_for if seat.server == connection.server_id and not saved_seats.is_held(seat)
    ]


def _or_waiting_challenge(request: Create | Join | Watch, connection: Connection) -> Opening:
    """A pair has one challenge at a time. So a second one leads to the first, whoever made that."""
    friend = request.get("for") if request["type"] == "create" else None
    for entry in connection.entries:
        if friend and entry.get("opponent_id") == friend and entry["phase"] == "waiting":
            if entry.get("invited"):
                return {"type": "join", "code": entry["code"], "password": request.get("password")}
            return {"type": "resume", "code": entry["code"]}
    return request
