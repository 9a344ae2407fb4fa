"""One websocket's life: it reads requests one at a time, within the limits, and has each answered."""

import asyncio
from contextlib import suppress

from websockets import CloseCode, ConnectionClosed

from revolver_server.allowance import Bucket, rate_limited
from revolver_server.net.parsing import parse_request
from revolver_server.net.routing import Router
from revolver_server.net.services import Services
from revolver_server.net.websocket import WebSocket
from revolver_server.tables.dealer import Client
from revolver_server.tables.failures import log_failure
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.requests import Request

FLOOD = 200  # frames refused for their rate within about ten seconds

# What things cost the event loop, in seconds, from a small machine's figures.
REQUEST_COST = 80e-6
ENTRY_COST = 1000e-6  # more, for a request that opens or enters a table, or asks the disk

_CHEAP = ("act", "why_not", "hint", "ping")


class Connection:
    """Serves one client, from its handshake until it has gone."""

    def __init__(self, websocket: WebSocket, services: Services) -> None:
        self._websocket, self._limiter, self._roster = websocket, services.limiter, services.roster
        self._client = Client(websocket, websocket.allowance)
        self._router = Router(websocket, self._client, services)
        self._frames = Bucket(*self._limiter.limits.frames)
        self._patience = Bucket(FLOOD, FLOOD / 10)

    async def serve(self) -> None:
        websocket = self._websocket
        keeping_alive = asyncio.create_task(websocket.keep_alive())
        patience = self._limiter.limits.unseated_seconds
        waiting_for_seat = asyncio.get_running_loop().call_later(patience, self._hang_up_on_a_stranger)
        try:
            with suppress(ConnectionClosed):
                while not websocket.is_hung_up:
                    await self._answer(await websocket.next_frame())
            self._part()
            with suppress(ConnectionClosed):
                while True:  # the peer's closing frame may be queued behind others
                    await websocket.next_frame()
        finally:
            self._part()
            waiting_for_seat.cancel()
            keeping_alive.cancel()

    async def _answer(self, frame: str | bytes) -> None:
        request, loop_time = None, self._client.allowance.loop_time
        try:
            await loop_time.wait_for(REQUEST_COST)
            self._count_frame()
            request = parse_request(frame)
            if request["type"] not in _CHEAP:
                await loop_time.wait_for(ENTRY_COST)
            await self._router.answer(request)
            if request["type"] == "act":
                return self._frames.give_back(3)  # itself, and two more: fast play may ask for hints too
        except Refused as refused:
            self._refuse(request, refused)
        except Exception as error:
            log_failure("a request", error)
            self._refuse(request, Refused("unavailable", "The server could not do that."))
        self._note_activity()
        await asyncio.sleep(0)  # a backlog of frames must not starve other tables

    def _refuse(self, request: Request | None, refusal: Refused) -> None:
        self._websocket.push({**refusal.frame, "about": request["type"]} if request else refusal.frame)

    def _count_frame(self) -> None:
        if not self._frames.take():
            if not self._patience.take():
                self._websocket.hang_up(CloseCode.POLICY_VIOLATION, "Too many frames.")
            raise rate_limited()

    def _note_activity(self) -> None:
        """Tells the limiter how readily this connection should give way to a newcomer."""
        client, limiter = self._client, self._limiter
        if client.dealer and client.seat is not None:
            limiter.move(self._websocket, to=None)
        elif client.dealer or client.identity or self._router.is_following:
            limiter.move(self._websocket, to=limiter.onlookers)
        else:
            was_stranger = self._websocket in limiter.strangers.addresses
            limiter.move(self._websocket, to=limiter.strangers if was_stranger else limiter.onlookers)

    def _hang_up_on_a_stranger(self) -> None:
        if self._websocket in self._limiter.strangers.addresses:
            self._websocket.hang_up(CloseCode.POLICY_VIOLATION, "No seat was taken.")

    def _part(self) -> None:
        self._roster.remove(self._client)
        self._client.leave()
        self._router.stop_following()
