"""Checks who may make each request, and hands it to whatever answers it. It never sees a game's state."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cached_property, partial
from typing import cast

from revolver_server.allowance import rate_limited
from revolver_server.net.gate import check_password, guess
from revolver_server.net.pages import qr_rows
from revolver_server.net.services import Services
from revolver_server.net.websocket import WebSocket
from revolver_server.players import profile, signing_out
from revolver_server.players.alerts import no_alerts
from revolver_server.players.roster import identity_of
from revolver_server.tables import chat, entering, opening, playing, rematch
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.failures import log_failure
from revolver_server.tables.identity import new_token
from revolver_server.tables.records import record_frame
from revolver_server.tables.refusals import bad_token, no_such_game, not_seated
from revolver_server.tables.tells import send_tells
from revolver_shared.network import is_on_lan, socket_name
from revolver_shared.wire import protocol, requests
from revolver_shared.wire.actions import Action
from revolver_shared.wire.errors import Illegal, Refused
from revolver_shared.wire.messages import Peek

_FORWARDED = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


def _missing(field: str) -> Refused:
    return Refused("bad_message", f"The field `{field}` is wrong: Field required.")


class Router:
    """Answers one client's requests."""

    def __init__(self, websocket: WebSocket, client: Client, services: Services) -> None:
        self._websocket, self._client, self._services = websocket, client, services
        self._registry, self._roster = services.registry, services.roster
        self._following: dict[str, asyncio.Task[None]] = {}  # by the type of the list

    @property
    def is_following(self) -> bool:
        return bool(self._following)

    def stop_following(self) -> None:
        while self._following:
            self._following.popitem()[1].cancel()

    async def answer(self, request: requests.Request) -> None:
        client, push, services = self._client, self._websocket.push, self._services
        match request["type"]:
            # At a table
            case "act":
                await playing.act(client, request["n"], Action.from_json(request["action"]))
            case "why_not":
                playing.why_not(client, Action.from_json(request["action"]))
            case "hint":
                await playing.hint(client)
            case "call_off":
                await playing.call_off(client)
            case "claim_win":
                await playing.claim_win(client)
            case "answer_ahead":
                await playing.answer_ahead(client, request["room"])
            case "chat":
                dealer, seat = client.place()
                if not services.limiter.chat_allowance(dealer.table.series, seat).take():
                    raise rate_limited()
                await chat.say(client, request["text"])
            case "rematch":
                client.place()
                self._count_new_table()
                await rematch.ask_for_rematch(self._registry, client, request)
            case "leave":
                client.leave()
                push({"type": "left"})

            # The ways to a table
            case "create":
                name = self._name(request.get("name"))
                await self._let_in(request.get("password"))
                self._count_new_table()
                await opening.create(self._registry, client, request, name)
            case "join":
                name = self._name(request.get("name"))
                dealer = await self._table_to_join(request)
                await entering.wait_for_history(dealer, client)
                await entering.join(dealer, client, name, request.get("token") or new_token())
            case "watch":
                dealer = await self._find(request["code"], request.get("password"))
                await entering.wait_for_history(dealer, client)
                entering.watch(dealer, client, services.limiter.limits.watchers)
            case "resume":
                dealer, _ = await self._own_seat(request["code"], request.get("token"), request.get("seat"))
                token = request.get("token") or await entering.own_token(dealer, client, request.get("seat"))
                await entering.wait_for_history(dealer, client)
                await entering.resume(dealer, client, token)

            # About a table, from anywhere
            case "invitation":
                await self._invitation(request["code"], request.get("password"))
            case "peek":
                await self._peek(request["code"], request["token"])
            case "record":
                await self._record(request)
            case "decline":
                await self._decline(request["code"])
            case "challenge":
                await self._prove(request)

            # Lists
            case "tables":
                await self._let_in(request.get("password"))
                lobby = self._registry.lobby
                await self._show(
                    request, lobby.frames(partial(lobby.frame, self._is_neighbour), client.allowance)
                )
            case "standings":
                await self._let_in(request.get("password"))
                write = partial(services.league.frame, client, int(request.get("since") or 0))
                await self._show(request, services.league.frames(write, client.allowance))
            case "enter_standings":
                identity_of(client)
                await self._let_in(None)
                await services.league.enter(client)
                push(await services.league.frame(client, 0))
            case "finished_games":
                with guess(client, right_always_passes=True):
                    push(await self._roster.finished_games(client, request.get("before")))

            # Players
            case "tells":
                await send_tells(self._registry, client)
            case "hello":
                await self._hello(request)
            case "link":
                async with self._roster.turn_of(client):
                    await services.reception.make_link(client)
            case "sign_out":
                sign_out = signing_out.sign_out_others if request.get("others") else signing_out.sign_out
                await sign_out(self._registry, self._roster, client)
            case "rename":
                identity_of(client)
                await self._let_in(None)
                await profile.rename(self._registry, self._roster, client, request["name"])
            case "adopt":
                identity_of(client)
                dealer, _ = await self._own_seat(request["code"], request["token"])
                await profile.adopt(self._registry, self._roster, client, dealer, request["token"])
            case "alerts":
                identity_of(client)
                if services.alerter is None:
                    raise no_alerts()
                await services.alerter.set(client, request.get("on"), request.get("lang", ""))

            case "qr":
                if client.identity is None:
                    client.place()
                rows = await qr_rows(self._websocket, request["link"])
                push({"type": "qr", "link": request["link"], "rows": rows})
            case "ping":
                push({"type": "pong"})

    async def _hello(self, request: requests.Hello) -> None:
        client, reception, key = self._client, self._services.reception, request["key"]
        async with self._roster.turn_of(client):
            device = await reception.known(key)
            if "link" in request:
                with guess(client, right_always_passes=True):
                    device = await reception.linked(key, request["link"], device)
            elif device is None and request.get("new"):
                if "name" not in request:
                    raise _missing("name")
                if password := self._services.password:
                    check_password(client, password, request.get("password"))
                device = await reception.new_player(client, key, request["name"])
            elif device is None:
                raise Refused("unknown_key", "This server knows no player by that key.")
            await reception.sign_in(client, key, device)
        if request.get("password"):
            with suppress(Refused):  # `player` then says that the password is still needed
                await self._let_in(request["password"])
        await self._roster.greet(client)

    async def _let_in(self, offered: str | None) -> None:
        """Checks the password. A player's device gives it once, and again only after it has changed."""
        password, identity = self._services.password, self._client.identity
        if password and not (identity and identity.is_admitted):
            check_password(self._client, password, offered)
            if identity:
                await self._services.reception.admit(identity)

    def _name(self, given: str | None) -> str:
        if name := self._client.identity.name if self._client.identity else given:
            return name
        raise _missing("name")

    def _count_new_table(self) -> None:
        if not self._client.allowance.new_tables.take():
            raise rate_limited()

    async def _find(self, code: str, password: str | None) -> Dealer:
        """The table for someone who has only its code."""
        await self._let_in(password)
        with guess(self._client):
            return await self._registry.find_for(self._client, code, may_refuse=True)

    async def _table_to_join(self, request: requests.Join) -> Dealer:
        """A repeated `join` is no guess, so it works at an address that may guess no more."""
        client, code = self._client, request["code"]
        if "token" in request and client.allowance.wrong_guesses.is_empty():
            with suppress(Refused):
                if (await self._registry.holder(code, request["token"])).seat == 1:
                    return await self._registry.find_for(client, code)
        return await self._find(code, request.get("password"))

    async def _own_seat(self, code: str, token: str | None, seat: int | None = None) -> tuple[Dealer, int]:
        """The table for someone who has a seat at it, by a token or as a player. Only then is it loaded."""
        identity = self._client.identity
        with guess(self._client, right_always_passes=True):
            if token is not None:
                holder = await self._registry.holder(code, token)
                await entering.note_use(self._registry.store, self._client, holder)
                seats = [holder.seat]
            else:
                summary = await self._registry.summary(code)
                seats = summary.seats_of(identity.player) if identity else []
            if not seats or (token is None and seat not in (None, *seats)):
                raise bad_token()
        return await self._registry.find_for(self._client, code), seats[0]

    async def _invitation(self, code: str, password: str | None) -> None:
        await self._let_in(password)
        with guess(self._client):
            summary = await self._registry.summary(code)
            if summary.is_withdrawn:
                raise no_such_game()
        self._websocket.push(summary.invitation())

    async def _peek(self, code: str, token: str) -> None:
        dealer, seat = await self._own_seat(code, token)
        summary = dealer.summary()
        name = summary.name1 if seat else summary.name0
        peek = cast(Peek, {"type": "peek", "name": name, **summary.entry(seat, dealer.store.now().uptime)})
        if dealer.clock and peek["phase"] in ("setup", "playing"):
            peek["countdown"] = dealer.audience.clock_view(dealer.clock)
        if dealer.table.rematch:
            with suppress(Refused):
                new, next_token = await rematch.next_game(self._registry, self._client, dealer.table, token)
                peek["next_game"] = {"code": new.table.code, "token": next_token}
        self._websocket.push(peek)

    async def _record(self, request: requests.AskRecord) -> None:
        dealer = await self._table_to_record(request)
        frame = await record_frame(dealer, self._client)
        if "code" not in request and self._client.dealer is not dealer:  # it would be taken for the rematch's
            raise Illegal("game_not_over")
        self._websocket.push(frame)

    async def _table_to_record(self, request: requests.AskRecord) -> Dealer:
        """The client's table, the one before it, or one at which the client has a seat."""
        client, here = self._client, self._client.dealer
        if "code" not in request:
            if here is None:
                raise not_seated()
            return here
        code, token = request["code"], request.get("token")
        if here and token is None:
            if code == here.table.code:
                return here
            if await self._registry.rematch_of(code) == here.table.code:
                return await self._registry.find_for(client, code)
            if client.identity is None:
                raise not_seated()
        dealer, _ = await self._own_seat(code, token, request.get("seat"))
        return dealer

    async def _decline(self, code: str) -> None:
        client = self._client
        if client.dealer and client.dealer.table.code == code and client.seat is not None:
            dealer, seat = client.place()
        else:
            dealer, seat = await self._own_seat(code, None)
        await rematch.decline(dealer, client, seat)

    async def _prove(self, challenge: requests.Challenge) -> None:
        nonce, dialled = challenge["nonce"], challenge["dialled"]
        with guess(self._client, right_always_passes=True):
            if "player" in challenge:
                hashes = await self._services.reception.key_hashes(challenge["player"])
            elif "code" in challenge:
                hashes = list(await self._registry.tokens(challenge["code"]))
            else:
                raise _missing("code")
            for hashed in hashes:
                if protocol.same_secret(protocol.claim(hashed, nonce), challenge["claim"]):
                    break
            else:
                raise bad_token()
        direct = dialled == socket_name(self._websocket.local_address)
        self._websocket.push(
            {"type": "proof", "proof": protocol.proof(hashed, nonce, dialled, direct), "direct": direct}
        )

    async def _show(
        self, request: requests.AskTables | requests.AskStandings, frames: AsyncIterator[bytes]
    ) -> None:
        if earlier := self._following.pop(request["type"], None):
            earlier.cancel()
        self._websocket.push(await anext(frames))
        if request.get("follow"):
            self._following[request["type"]] = asyncio.create_task(self._follow(frames))

    async def _follow(self, frames: AsyncIterator[bytes]) -> None:
        try:
            async for frame in frames:
                self._websocket.push(frame)
        except Exception as error:
            log_failure("a list", error)
            self._websocket.cut()  # the client comes back, and asks again

    @cached_property
    def _is_neighbour(self) -> bool:
        """Whether mDNS reaches this client. It does not reach through a proxy."""
        websocket = self._websocket
        is_forwarded = websocket.request and any(name in websocket.request.headers for name in _FORWARDED)
        return self._services.is_lan_only and not is_forwarded and is_on_lan(websocket.peer)
