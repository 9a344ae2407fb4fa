"""A host's seat has gone to another device, and the server stays here.

At each change on that server, the seat's files are brought up to it: a game that ends is saved, and so is the
seat in a rematch, which is the only way to open that table again.
"""

import asyncio
from dataclasses import replace

from revolver_client.files import saved_seats, seat_life
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Choice, FrontEnd, Listing
from revolver_client.net.connection import Connection
from revolver_client.net.dialling import dial_seat
from revolver_client.net.racing import first_of
from revolver_client.net.session import Session
from revolver_noir.your_games.catching_up import fetch_replay, missing_from_record
from revolver_server.app import RunningServer
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.messages import Peek

EMPTY_SECONDS = 1.0  # between a pipe's looks at whether everyone has left a finished game
TAKE_BACK, STOP = "1", "2"


class SeatElsewhere:
    """Lasts until the host takes the seat back, or stops the server."""

    def __init__(self, front: FrontEnd, server: RunningServer, seat: SavedSeat) -> None:
        self._front, self._server, self._seat = front, server, seat
        self._holder = saved_seats.Holder()
        self._holder.take(seat)  # no other terminal may start this server again
        self._has_changed = asyncio.Event()
        self._is_withdrawn = False
        choices = [Choice(TAKE_BACK, front.say("hosting.take_back")), Choice(STOP, front.say("hosting.stop"))]
        self._menu = Listing(front.say("hosting.question"), choices, front.say("hosting.moved"))

    async def wait(self) -> Session | None:
        """The seat, taken back; or None when the server is to stop."""
        self._server.registry.on_change.append(self._note_change)
        try:
            choice = await first_of(self._ask(), self._follow())
            await self._look()
            if choice != TAKE_BACK or self._is_withdrawn:
                return None
            return await Session.open(await self._dial(), self._seat.credentials.request)
        finally:
            self._server.registry.on_change.remove(self._note_change)
            self._holder.release()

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
            self._has_changed.clear()
            await self._look()
            if self._seat.is_finished and not self._front.is_interactive:
                if not has_audience(self._server):
                    return
                await asyncio.sleep(EMPTY_SECONDS)
            elif not self._is_withdrawn:
                await self._has_changed.wait()

    def _note_change(self, _: object) -> None:
        self._has_changed.set()

    async def _dial(self) -> Connection:
        return await dial_seat(Address.parse(self._seat.url), self._seat.credentials, may_search=False)

    async def _look(self) -> None:
        """What fails is tried again at the next look, or else when the seat is resumed."""
        try:
            with await self._dial() as connection:
                while await self._moves_on(connection):
                    pass
        except Failure as failure:
            if failure.cause == "unwritable_file":
                self._tell(self._front.say.failure(failure))

    async def _moves_on(self, connection: Connection) -> bool:
        """True if a rematch has begun, and its seat is now the one that is followed."""
        seat = self._seat
        peek = await connection.ask_for(Peek, {"type": "peek", "code": seat.code, "token": seat.token})
        self._is_withdrawn = peek["phase"] == "over" and peek["opponent"] is None
        if missing_from_record([peek]) and not await fetch_replay(connection, peek, seat.token):
            return False
        self._seat = seat_life.played_elsewhere(seat, peek)
        if following := peek.get("next_game"):
            code, token = following["code"], following["token"]  # it is saved at the next look
            self._seat = replace(self._seat, code=code, token=token, is_finished=False, seen=None)
            self._holder.take(self._seat)
            self._tell(self._front.say("hosting.moved_on"))
        elif self._seat.is_finished and not seat.is_finished:
            is_called_off = peek.get("ending") == "called_off"
            self._tell(self._front.say("hosting.moved_called_off" if is_called_off else "hosting.moved_over"))
        return following is not None

    def _tell(self, note: str) -> None:
        self._menu.change(self._menu.choices, note)


def has_audience(server: RunningServer) -> bool:
    return any(dealer.audience for dealer in server.registry.dealers.values())
