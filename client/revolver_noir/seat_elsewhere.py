"""A host's seat has gone to another device, and the server stays here.

The seat's files are kept true from afar, by peeking: a game that ends is saved, and a rematch is followed.
"""

import asyncio
from dataclasses import replace

from revolver_client.files import saved_seats
from revolver_client.files.replays import save_record
from revolver_client.files.saved_seats import SavedSeat, Seen
from revolver_client.front_end import Choice, FrontEnd
from revolver_client.net.address import Address
from revolver_client.net.connection import Connection
from revolver_client.net.dialling import Credentials, dial_seat
from revolver_client.net.racing import race
from revolver_client.net.session import Session
from revolver_server.app import RunningServer
from revolver_shared.failure import Failure
from revolver_shared.messages import Peek

PEEK_SECONDS = 1.0
TAKE_BACK, STOP = "1", "2"


class SeatElsewhere:
    """Lasts until the host takes the seat back, or stops the server."""

    def __init__(self, front: FrontEnd, server: RunningServer, seat: SavedSeat) -> None:
        self._front, self._server, self._seat = front, server, seat
        self._lock = saved_seats.hold(seat)  # no other terminal may start this server again
        self._connection: Connection | None = None
        self._is_withdrawn = False
        self._news = ""  # how the last game ended, until another begins

    async def wait(self) -> Session | None:
        """The seat, taken back; or None when the server is to stop."""
        try:
            choice = await self._choice()
            self._hang_up()  # a question to it may have been left half way
            await self._look()
            if choice != TAKE_BACK or self._is_withdrawn:
                return None
            return await Session.open(await self._dial(), self._credentials.request)
        finally:
            self._hang_up()
            if self._lock:
                self._lock.release()

    @property
    def farewell(self) -> list[str]:
        if self._is_withdrawn:
            return [self._front.say("withdraw.done")]
        return [] if self._seat.is_finished else [self._front.say("hosting.stopped")]

    async def _choice(self) -> str:
        while not self._is_done:
            asking, following = await race(self._ask(), self._follow())
            if asking.done():
                return asking.result()
            following.result()
        return STOP

    @property
    def _is_done(self) -> bool:
        """A pipe is left at the end of the game, once the players have gone."""
        is_over_for_a_pipe = self._seat.is_finished and not self._front.is_interactive
        return self._is_withdrawn or (is_over_for_a_pipe and not has_audience(self._server))

    async def _ask(self) -> str:
        """Going back is one stray key, and would stop the game on the other device. So it takes two."""
        front, say = self._front, self._front.say
        choices = [Choice(TAKE_BACK, say("hosting.take_back")), Choice(STOP, say("hosting.stop"))]
        title, note = say("hosting.question", code=self._seat.code), self._news or say("hosting.moved")
        key = await front.pick(title, choices, note)
        if not key and front.is_interactive:
            key = await front.pick(title, choices, f"{note}\n{say('hosting.leaving_stops')}")
        return key or STOP

    async def _follow(self) -> None:
        """Until there is something new to say."""
        before = self._news, self._seat.code
        while (self._news, self._seat.code) == before and not self._is_done:
            await asyncio.sleep(PEEK_SECONDS)
            await self._look()

    async def _look(self) -> None:
        """What fails is tried again at the next look, or else when the seat is resumed."""
        try:
            while await self._moves_on():
                pass
        except Failure as failure:
            self._hang_up()  # as the server does in time, to a socket without a seat
            if failure.cause == "unwritable_file":
                self._news = self._front.say.failure(failure)

    async def _moves_on(self) -> bool:
        """True if a rematch has begun, and its seat is now the one that is followed."""
        seat, self._connection = self._seat, self._connection or await self._dial()
        peek = await self._connection.ask({"type": "peek", "code": seat.code, "token": seat.token})
        if peek["type"] != "peek":
            return False
        if peek["phase"] != "over":
            seen = replace(seat.seen or Seen(), turn=peek["turn"], is_my_move=peek["your_move"])
            self._keep(replace(seat, opponent=peek["opponent"] or "", seen=seen))
        elif peek["opponent"] is None:
            self._is_withdrawn = True
            saved_seats.forget(seat)
        elif not seat.is_finished:
            await self._finish(self._connection, peek)
        if following := peek.get("next_game"):
            seen = Seen(said=seat.seen.said if seat.seen else 0)
            self._keep(replace(self._seat, **following, seen=seen, is_finished=False))
            if self._lock:
                self._lock.release()
            self._lock, self._news = saved_seats.hold(self._seat), ""
            saved_seats.forget(seat)
        return following is not None

    async def _finish(self, connection: Connection, peek: Peek) -> None:
        seat, is_called_off = self._seat, peek.get("ending") == "called_off"
        if not is_called_off:
            answer = await connection.ask({"type": "record", "code": seat.code, "token": seat.token})
            if answer["type"] != "record":
                raise Failure("unreadable_frame", address=connection.address)
            save_record(answer["record"], seat.code, peek["seat"])
        self._keep(replace(seat, opponent=peek["opponent"] or "", is_finished=True))
        self._news = self._front.say("hosting.moved_called_off" if is_called_off else "hosting.moved_over")

    def _keep(self, seat: SavedSeat) -> None:
        if seat != self._seat:
            saved_seats.save(seat)
            self._seat = seat

    @property
    def _credentials(self) -> Credentials:
        return Credentials(self._seat.code, self._seat.token, self._seat.server)

    async def _dial(self) -> Connection:
        return await dial_seat(Address.parse(self._seat.url), self._credentials, may_search=False)

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.cut()
        self._connection = None


def has_audience(server: RunningServer) -> bool:
    return any(dealer.audience for dealer in server.registry.dealers.values())
