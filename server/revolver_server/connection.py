"""One client's requests, from the frame to the dealer. It never sees a game's state."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from websockets import CloseCode, ConnectionClosed

from revolver_server import requests
from revolver_server.audience import Visitor
from revolver_server.dealer import Dealer, not_seated
from revolver_server.limits import Bucket, Guard
from revolver_server.line import Line
from revolver_server.lobby import Lobby, new_token
from revolver_server.rematch import ask_for_rematch
from revolver_shared import protocol
from revolver_shared.actions import Action
from revolver_shared.errors import Refused
from revolver_shared.network import socket_name

log = logging.getLogger(__name__)

FLOOD = 200  # frames refused for their rate within about ten seconds
COSTLY = 20  # what a request counts for when it may read a whole game
_WRONG_GUESSES = ("no_such_game", "bad_token", "wrong_password")


class Connection:
    def __init__(self, line: Line, lobby: Lobby, guard: Guard, password: str | None) -> None:
        self._line, self._lobby, self._guard, self._password = line, lobby, guard, password
        self._visitor = Visitor(line)
        self._frames = Bucket(*guard.limits.frames)
        self._chat = Bucket(*guard.limits.chat)
        self._patience = Bucket(FLOOD, FLOOD / 10)
        self._unseated: asyncio.TimerHandle | None = None

    async def serve(self) -> None:
        line = self._line
        self._guard.count(line.address, +1)
        self._guard.unseated += 1
        self._unseated = line.loop.call_later(
            self._guard.limits.unseated_seconds,
            line.hang_up,
            CloseCode.POLICY_VIOLATION,
            "No seat was taken.",
        )
        try:
            with suppress(ConnectionClosed):
                while not line.is_hung_up:
                    await self._answer(await line.recv())
            self._visitor.leave()
            with suppress(ConnectionClosed):
                while True:  # the peer's closing frame may be queued behind others
                    await line.recv()
        finally:
            self._visitor.leave()
            self._stop_waiting_for_seat()
            self._guard.count(line.address, -1)

    async def _answer(self, frame: str | bytes) -> None:
        request = None
        try:
            self._spend(1)
            request = requests.parse_request(frame)
            if request["type"] == "act":
                await self._dealer().act(self._visitor, request["n"], Action.from_json(request["action"]))
                return self._frames.give_back()
            await self._dispatch(request)
        except Refused as refused:
            self._line.push({**refused.frame, "about": request["type"]} if request else refused.frame)
        except Exception:
            log.exception("a request failed")
            self._line.push(Refused("unavailable", "The server could not do that.").frame)
        if self._visitor.dealer:
            self._stop_waiting_for_seat()
        await asyncio.sleep(0)  # a backlog of frames must not starve other tables

    async def _dispatch(self, request: requests.Request) -> None:
        visitor, push = self._visitor, self._line.push
        match request["type"]:
            case "create":
                await self._create(request)
            case "join":
                dealer = await self._find(request["code"], request.get("password"))
                await dealer.join(visitor, request["name"], new_token())
            case "watch":
                self._watch(await self._find(request["code"], request.get("password")))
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
                    raise _rate_limited()
                self._dealer().audience.tell_players({"type": "chat", "seat": seat, "text": request["text"]})
            case "hint":
                self._spend(COSTLY / 4)
                push(await self._dealer().hint(self._seat()))
            case "record":
                self._spend(COSTLY)
                push(await self._dealer().record_frame())
            case "rematch":
                seat = self._seat()
                self._count_new_table()
                await ask_for_rematch(self._lobby, self._dealer(), visitor, seat)

    async def _create(self, request: requests.Create) -> None:
        if self._password:
            with self._guess():
                self._check_password(request.get("password"))
        self._count_new_table()
        opponent = request.get("opponent", "human")
        await self._lobby.create(
            self._visitor,
            request["name"],
            computer=None if opponent == "human" else opponent,
            notebook=request.get("notebook", True),
            clock=request.get("clock"),
            listed=request.get("listed", True),
        )

    async def _find(self, code: str, password: str | None) -> Dealer:
        with self._guess():
            self._check_password(password)
            return await self._lobby.find(code)

    def _watch(self, dealer: Dealer) -> None:
        self._spend(COSTLY)
        if len(dealer.audience.watchers) >= self._guard.limits.watchers:
            raise Refused("game_full", "That table has all the watchers that it can take.")
        dealer.admit(self._visitor, None)
        dealer.greet(self._visitor)

    async def _resume(self, code: str, token: str) -> None:
        with self._guess(right_always_passes=True):
            seat = await self._lobby.seat_of(code, token)
        if self._visitor.dealer:
            self._spend(COSTLY)
        await (await self._lobby.find(code)).resume(self._visitor, seat, token)

    async def _prove(self, challenge: requests.Challenge) -> None:
        nonce, dialled = challenge["nonce"], challenge["dialled"]
        with self._guess(right_always_passes=True):
            _, key = await self._lobby.identify(
                challenge["code"], challenge["claim"], lambda key: protocol.claim(key, nonce)
            )
        direct = dialled == socket_name(self._line.local_address)
        self._line.push(
            {"type": "proof", "proof": protocol.proof(key, nonce, dialled, direct), "direct": direct}
        )

    @contextmanager
    def _guess(self, right_always_passes: bool = False) -> Iterator[None]:
        """Counts a wrong code, token or password. Past the limit, a guess learns nothing."""
        guesses = self._guard.wrong_guesses[self._line.address]
        if guesses.is_empty() and not right_always_passes:
            raise _rate_limited()
        try:
            yield
        except Refused as refused:
            if refused.frame["code"] in _WRONG_GUESSES and not guesses.take():
                raise _rate_limited() from None
            raise
        if guesses.is_empty() and not right_always_passes:  # used up meanwhile, by guesses made side by side
            raise _rate_limited()

    def _check_password(self, offered: str | None) -> None:
        if self._password and not protocol.same_secret(offered or "", self._password):
            raise Refused("wrong_password", "This server needs its password.")

    def _count_new_table(self) -> None:
        if not self._guard.new_tables[self._line.address].take():
            raise _rate_limited()

    def _spend(self, frames: float) -> None:
        if not self._frames.take(frames):
            if not self._patience.take():
                self._line.hang_up(CloseCode.POLICY_VIOLATION, "Too many frames.")
            raise _rate_limited()

    def _dealer(self) -> Dealer:
        if self._visitor.dealer is None:
            raise not_seated()
        return self._visitor.dealer

    def _seat(self) -> int:
        if self._visitor.dealer is None or self._visitor.seat is None:
            raise not_seated()
        return self._visitor.seat

    def _stop_waiting_for_seat(self) -> None:
        if self._unseated:
            self._unseated.cancel()
            self._unseated = None
            self._guard.unseated -= 1


def _rate_limited() -> Refused:
    return Refused("rate_limited", "Too many tries. Wait a little.")
