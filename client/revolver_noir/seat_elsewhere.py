"""A host's seat has gone to another device, and the server stays here.

The seat's files are kept true from afar, by peeking: a game that ends is saved, and a rematch is followed.
"""

import asyncio
from dataclasses import replace

from revolver_client.files import saved_seats
from revolver_client.files.replays import save_record
from revolver_client.files.saved_seats import SavedSeat, Seen
from revolver_client.front_end import Choice, FrontEnd, Listing
from revolver_client.net.address import Address
from revolver_client.net.dialling import dial_seat
from revolver_client.net.peeking import Peeker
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
        self._peeker: Peeker | None = None
        self._is_withdrawn = False
        choices = [Choice(TAKE_BACK, front.say("hosting.take_back")), Choice(STOP, front.say("hosting.stop"))]
        self._menu = Listing(front.say("hosting.question"), choices, front.say("hosting.moved"))

    async def wait(self) -> Session | None:
        """The seat, taken back; or None when the server is to stop."""
        try:
            asking, following = await race(self._ask(), self._follow())
            choice = (asking if asking.done() else following).result()
            self._hang_up()  # an answer may still be on its way
            await self._look()
            if choice != TAKE_BACK or self._is_withdrawn:
                return None
            connection = await dial_seat(
                Address.parse(self._seat.url), self._seat.credentials, may_search=False
            )
            return await Session.open(connection, self._seat.credentials.request)
        finally:
            self._hang_up()
            self._release()

    @property
    def farewell(self) -> list[str]:
        if self._is_withdrawn:
            return [self._front.say("withdraw.done")]
        return [] if self._seat.is_finished else [self._front.say("hosting.stopped")]

    async def _ask(self) -> str | None:
        """Going back is one stray key, and would stop the game on the other device. So it takes two."""
        key = await self._front.follow(self._menu)
        if key or not self._front.is_interactive:
            return key
        self._tell(self._front.say("hosting.leaving_stops"))
        return await self._front.follow(self._menu)

    async def _follow(self) -> None:
        """Until the table is withdrawn; or for a pipe, until the game is over and the players have gone."""
        while not self._is_withdrawn:
            if self._seat.is_finished and not (self._front.is_interactive or has_audience(self._server)):
                return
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
                self._tell(self._front.say.failure(failure))

    async def _moves_on(self) -> bool:
        """True if a rematch has begun, and its seat is now the one that is followed."""
        seat, self._peeker = self._seat, self._peeker or await Peeker.dial(Address.parse(self._seat.url))
        peek = await self._peeker.peek(self._seat.credentials)
        if peek["phase"] != "over":
            seen = replace(seat.seen or Seen(), turn=peek["turn"], is_my_move=peek["your_move"])
            self._keep(replace(seat, opponent=peek["opponent"] or "", seen=seen))
        elif peek["opponent"] is None:
            self._is_withdrawn = True
            saved_seats.forget(seat)
        elif not seat.is_finished:
            await self._finish(self._peeker, peek)
        if following := peek.get("next_game"):
            seen = Seen(said=seat.seen.said if seat.seen else 0)
            self._keep(replace(self._seat, **following, seen=seen, is_finished=False))
            self._release()
            self._lock = saved_seats.hold(self._seat)
            saved_seats.forget(seat)
            self._tell(self._front.say("hosting.moved_on"))
        return following is not None

    async def _finish(self, peeker: Peeker, peek: Peek) -> None:
        seat, is_called_off = self._seat, peek.get("ending") == "called_off"
        if not is_called_off:
            save_record(await peeker.record(self._seat.credentials), seat.code, peek["seat"])
        self._keep(replace(seat, opponent=peek["opponent"] or "", is_finished=True))
        self._tell(self._front.say("hosting.moved_called_off" if is_called_off else "hosting.moved_over"))

    def _tell(self, note: str) -> None:
        self._menu.change(self._menu.choices, note)

    def _keep(self, seat: SavedSeat) -> None:
        if seat != self._seat:
            saved_seats.save(seat)
            self._seat = seat

    def _hang_up(self) -> None:
        if self._peeker:
            self._peeker.close()
        self._peeker = None

    def _release(self) -> None:
        if self._lock:
            self._lock.release()


def has_audience(server: RunningServer) -> bool:
    return any(dealer.audience for dealer in server.registry.dealers.values())
