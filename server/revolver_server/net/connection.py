"""One client's requests, from the frame to the dealer. It never sees a game's state."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from websockets import CloseCode, ConnectionClosed

from revolver_server.net import pace
from revolver_server.net.limits import Bucket, Limiter
from revolver_server.net.parsing import parse_request
from revolver_server.net.websocket import WebSocket
from revolver_server.tables import chat, entering
from revolver_server.tables.dealer import Client, Dealer, not_seated
from revolver_server.tables.failures import log_failure
from revolver_server.tables.lanes import rate_limited
from revolver_server.tables.registry import Registry, new_token
from revolver_server.tables.rematch import ask_for_rematch, next_game
from revolver_shared import protocol, requests
from revolver_shared.actions import Action
from revolver_shared.environment import password_readings
from revolver_shared.errors import Illegal, Refused
from revolver_shared.network import is_on_lan, socket_name
from revolver_shared.qr import qr_digits

FLOOD = 200  # frames refused for their rate within about ten seconds
_WRONG_GUESSES = ("no_such_game", "bad_token", "wrong_password")
_CHEAP = ("why_not", "hint", "ping")  # the rest ask the disk, or greet
_FORWARDED = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


class Connection:
    """Answers one websocket's requests, one at a time and within the limits."""

    def __init__(
        self,
        websocket: WebSocket,
        registry: Registry,
        limiter: Limiter,
        password: str | None,
        is_lan_only: bool,
    ) -> None:
        """`is_lan_only` if the server announces itself by mDNS, and has no public address."""
        self._websocket, self._registry, self._limiter = websocket, registry, limiter
        self._password, self._is_lan_only = password, is_lan_only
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
            if request["type"] not in _CHEAP:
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
                await entering.join(dealer, client, request["name"], request.get("token") or new_token())
            case "watch":
                dealer = await self._find(request["code"], request.get("password"))
                await entering.watch(dealer, client, self._limiter.limits.watchers)
            case "resume":
                dealer, seat = await self._own_seat(request["code"], request["token"])
                await entering.resume(dealer, client, seat, request["token"])
            case "tables":
                await self._show_lobby(request.get("password"))
            case "peek":
                await self._peek(request["code"], request["token"])
            case "call_off":
                await self._dealer().call_off(client)
            case "challenge":
                await self._prove(request)
            case "why_not":
                action = Action.from_json(request["action"])
                reason = self._dealer().why_not(self._seat(), action)
                push({"type": "why_not", "action": action.to_json(), "reason": reason})
            case "chat":
                self._seat()
                if not self._chat.take():
                    raise rate_limited()
                await chat.say(client, request["text"])
            case "hint":
                self._seat()
                push(await self._dealer().hint(client))
            case "record":
                push(await self._record(request.get("code"), request.get("token")))
            case "qr":
                self._seat()
                async with client.lanes.records.job(may_refuse=True):
                    rows = await asyncio.to_thread(qr_digits, request["link"])
                push({"type": "qr", "link": request["link"], "rows": rows})
            case "ping":
                push({"type": "pong"})
            case "rematch":
                seat = self._seat()
                self._count_new_table()
                await ask_for_rematch(self._registry, self._dealer(), client, seat, request)

    async def _create(self, request: requests.Create) -> None:
        self._let_in(request.get("password"))
        self._count_new_table()
        await self._registry.create(self._client, request)

    async def _show_lobby(self, password: str | None) -> None:
        self._let_in(password)
        announced = self._registry.open_tables
        self._websocket.push(
            await self._registry.lobby.tables(announced if announced and self._is_neighbour else ())
        )

    @cached_property
    def _is_neighbour(self) -> bool:
        """Whether mDNS reaches this client. It does not reach through a proxy."""
        websocket = self._websocket
        is_forwarded = websocket.request and any(name in websocket.request.headers for name in _FORWARDED)
        return self._is_lan_only and not is_forwarded and is_on_lan((websocket.remote_address or ("",))[0])

    async def _peek(self, code: str, token: str) -> None:
        dealer, seat = await self._own_seat(code, token)
        peek = dealer.table.peek(seat)
        if rematch := dealer.table.rematch:
            with suppress(Refused):  # that game has expired
                peek["next_game"] = await next_game(self._registry, rematch, token)
        self._websocket.push(peek)

    async def _find(self, code: str, password: str | None) -> Dealer:
        with self._guess():
            self._check_password(password)
            return await self._registry.find_for(self._client, code, may_refuse=True)

    async def _record(self, code: str | None, token: str | None) -> bytes:
        if code is not None and token is not None:
            own, _ = await self._own_seat(code, token)
            return await own.record_frame(self._client)
        previous = self._client.previous
        dealer = previous if previous and previous.table.code == code else self._dealer()
        if code not in (None, dealer.table.code):
            raise not_seated()
        frame = await dealer.record_frame(self._client)
        if code is None and self._client.dealer is not dealer:  # it would be taken for the rematch's
            raise Illegal("game_not_over")
        return frame

    async def _own_seat(self, code: str, token: str) -> tuple[Dealer, int]:
        with self._guess(right_always_passes=True):
            seat = await self._registry.seat_of(code, token)
        return await self._registry.find_for(self._client, code, may_refuse=False), seat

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

    def _let_in(self, password: str | None) -> None:
        if self._password:
            with self._guess():
                self._check_password(password)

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
