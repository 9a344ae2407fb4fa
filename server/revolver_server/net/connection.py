"""One client's requests, from the frame to the dealer. It never sees a game's state."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from websockets import CloseCode, ConnectionClosed

from revolver_server.net import pace
from revolver_server.net.limits import Bucket, Limiter
from revolver_server.net.parsing import parse_request
from revolver_server.net.websocket import WebSocket
from revolver_server.tables.dealer import Client, Dealer, not_seated
from revolver_server.tables.failures import log_failure
from revolver_server.tables.lanes import rate_limited
from revolver_server.tables.registry import Registry, new_token
from revolver_server.tables.rematch import ask_for_rematch
from revolver_shared import protocol, requests
from revolver_shared.actions import Action
from revolver_shared.environment import password_readings
from revolver_shared.errors import Illegal, Refused
from revolver_shared.network import socket_name

FLOOD = 200  # frames refused for their rate within about ten seconds
_WRONG_GUESSES = ("no_such_game", "bad_token", "wrong_password")
_COSTLY = ("create", "join", "watch", "resume", "challenge", "rematch")  # they ask the disk, or greet


class Connection:
    """Answers one websocket's requests, one at a time and within the limits."""

    def __init__(
        self, websocket: WebSocket, registry: Registry, limiter: Limiter, password: str | None
    ) -> None:
        self._websocket, self._registry, self._limiter = websocket, registry, limiter
        self._password = password
        self._client = Client(websocket, limiter.lanes[websocket.address])
        self._frames = Bucket(*limiter.limits.frames)
        self._chat = Bucket(*limiter.limits.chat)
        self._patience = Bucket(FLOOD, FLOOD / 10)
        self._unseated: asyncio.TimerHandle | None = None

    async def serve(self) -> None:
        websocket = self._websocket
        self._limiter.count(websocket.address, +1)
        self._limiter.unseated += 1
        self._unseated = websocket.loop.call_later(
            self._limiter.limits.unseated_seconds,
            websocket.hang_up,
            CloseCode.POLICY_VIOLATION,
            "No seat was taken.",
        )
        try:
            with suppress(ConnectionClosed):
                while not websocket.is_hung_up:
                    await self._answer(await websocket.recv())
            self._client.leave()
            with suppress(ConnectionClosed):
                while True:  # the peer's closing frame may be queued behind others
                    await websocket.recv()
        finally:
            self._client.leave()
            self._stop_waiting_for_seat()
            self._limiter.count(websocket.address, -1)

    async def _answer(self, frame: str | bytes) -> None:
        request = None
        try:
            self._count_frame()
            request = parse_request(frame)
            if request["type"] == "act":
                dealer = self._dealer()
                await dealer.act(self._client, request["n"], Action.from_json(request["action"]))
                if watchers := dealer.audience.watchers:
                    self._websocket.pace.charge(pace.PUSH * len(watchers))
                return self._frames.give_back(3)  # itself, and two more: fast play may ask for hints too
            if request["type"] in _COSTLY:
                await self._websocket.pace.turn(pace.ENTRY)
            await self._dispatch(request)
        except Refused as refused:
            self._websocket.push({**refused.frame, "about": request["type"]} if request else refused.frame)
        except Exception as error:
            log_failure("a request", error)
            self._websocket.push(Refused("unavailable", "The server could not do that.").frame)
        if self._client.dealer:
            self._stop_waiting_for_seat()
        await asyncio.sleep(0)  # a backlog of frames must not starve other tables

    async def _dispatch(self, request: requests.Request) -> None:
        client, push = self._client, self._websocket.push
        match request["type"]:
            case "create":
                await self._create(request)
            case "join":
                dealer = await self._find(request["code"], request.get("password"))
                await dealer.join(client, request["name"], request.get("token") or new_token())
            case "watch":
                dealer = await self._find(request["code"], request.get("password"))
                await dealer.watch(client, self._limiter.limits.watchers)
            case "resume":
                await self._resume(request["code"], request["token"])
            case "challenge":
                await self._prove(request)
            case "why_not":
                action = Action.from_json(request["action"])
                reason = self._dealer().why_not(self._seat(), action)
                push({"type": "why_not", "action": action.to_json(), "reason": reason})
            case "chat":
                seat = self._seat()
                if not self._chat.take():
                    raise rate_limited()
                self._dealer().audience.tell_players({"type": "chat", "seat": seat, "text": request["text"]})
            case "hint":
                self._seat()
                push(await self._dealer().hint(client))
            case "record":
                push(await self._record(request.get("code")))
            case "ping":
                push({"type": "pong"})
            case "rematch":
                seat = self._seat()
                self._count_new_table()
                await ask_for_rematch(self._registry, self._dealer(), client, seat, request.get("strength"))

    async def _create(self, request: requests.Create) -> None:
        if self._password:
            with self._guess():
                self._check_password(request.get("password"))
        self._count_new_table()
        await self._registry.create(self._client, request)

    async def _find(self, code: str, password: str | None) -> Dealer:
        with self._guess():
            self._check_password(password)
            return await self._load(code, may_refuse=True)

    async def _load(self, code: str, may_refuse: bool) -> Dealer:
        if code in self._registry.dealers:
            return await self._registry.find(code)
        async with self._client.lanes.histories.job(may_refuse):
            return await self._registry.find(code)

    async def _record(self, code: str | None) -> bytes:
        previous = self._client.previous
        dealer = previous if previous and previous.table.code == code else self._dealer()
        if code not in (None, dealer.table.code):
            raise not_seated()
        frame = await dealer.record_frame(self._client)
        if code is None and self._client.dealer is not dealer:  # it would be taken for the rematch's
            raise Illegal("game_not_over")
        return frame

    async def _resume(self, code: str, token: str) -> None:
        with self._guess(right_always_passes=True):
            seat = await self._registry.seat_of(code, token)
        await (await self._load(code, may_refuse=False)).resume(self._client, seat, token)

    async def _prove(self, challenge: requests.Challenge) -> None:
        nonce, dialled = challenge["nonce"], challenge["dialled"]
        with self._guess(right_always_passes=True):
            _, hashed = await self._registry.identify(
                challenge["code"], challenge["claim"], lambda hashed: protocol.claim(hashed, nonce)
            )
        direct = dialled == socket_name(self._websocket.local_address)
        self._websocket.push(
            {"type": "proof", "proof": protocol.proof(hashed, nonce, dialled, direct), "direct": direct}
        )

    @contextmanager
    def _guess(self, right_always_passes: bool = False) -> Iterator[None]:
        """Counts a wrong code, token or password. Past the limit, a guess learns nothing."""
        guesses = self._limiter.wrong_guesses[self._websocket.address]
        if guesses.is_empty() and not right_always_passes:
            raise rate_limited()
        try:
            yield
        except Refused as refused:
            if refused.frame["code"] in _WRONG_GUESSES and not guesses.take():
                raise rate_limited() from None
            raise
        if guesses.is_empty() and not right_always_passes:  # used up meanwhile, by guesses made side by side
            raise rate_limited()

    def _check_password(self, offered: str | None) -> None:
        readings = password_readings(self._password) if self._password else []
        if readings and not any(protocol.same_secret(offered or "", each) for each in readings):
            raise Refused("wrong_password", "This server needs its password.")

    def _count_new_table(self) -> None:
        if not self._limiter.new_tables[self._websocket.address].take():
            raise rate_limited()

    def _count_frame(self) -> None:
        if not self._frames.take():
            if not self._patience.take():
                self._websocket.hang_up(CloseCode.POLICY_VIOLATION, "Too many frames.")
            raise rate_limited()

    def _dealer(self) -> Dealer:
        if self._client.dealer is None:
            raise not_seated()
        return self._client.dealer

    def _seat(self) -> int:
        if self._client.dealer is None or self._client.seat is None:
            raise not_seated()
        return self._client.seat

    def _stop_waiting_for_seat(self) -> None:
        if self._unseated:
            self._unseated.cancel()
            self._unseated = None
            self._limiter.unseated -= 1
