"""One connection to a server."""

import asyncio
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self, TypeVar, cast

from websockets import CloseCode, ConnectionClosed

from revolver_client.credentials import PlayerKey
from revolver_client.net.frames import SHAPES, Unreadable, read_frame
from revolver_client.net.websocket import WebSocket, open_websocket
from revolver_shared import __version__
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.network import socket_name
from revolver_shared.wire import protocol
from revolver_shared.wire.messages import Message
from revolver_shared.wire.players import GameEntry, Games, Player
from revolver_shared.wire.requests import Challenge, Hello, Request

REPLY_SECONDS = 10

_CAUSE_OF_CLOSING = {
    protocol.SEAT_TAKEN_OVER: "seat_taken_over",
    protocol.SIGNED_OUT: "signed_out",
    protocol.TABLE_REMOVED: "table_removed",
}

Shape = TypeVar("Shape", bound=Message)


class Connection:
    """One websocket to a server, carrying typed frames."""

    def __init__(self, address: Address, websocket: WebSocket) -> None:
        self.address, self._websocket = address, websocket
        self.server_id = self._header(protocol.SERVER_HEADER)
        self.public_address = self._header(protocol.ADDRESS_HEADER)
        self.key: PlayerKey | None = None  # of the player for whom it speaks
        self.name = ""  # that player's
        self.games: Games | None = None  # that player's, as last pushed

    @classmethod
    async def dial(cls, address: Address, seconds: float | None = None) -> Self:
        """An older server is told nothing: it lacks much that this client counts on."""
        connection = cls(address, await open_websocket(address, seconds))
        is_this_game = connection._header(protocol.PROTOCOLS_HEADER)
        release = connection._header(protocol.RELEASE_HEADER)
        if is_this_game and _major_minor(release) < _major_minor(__version__):
            connection.cut()
            raise Failure("older_server", address=address, release=__version__)
        return connection

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cut()

    async def redial(self) -> Self:
        """A new connection to the same server and no other, since a request may carry a password."""
        return (await self.dial(self.address)).only_to(self.server_id)

    def only_to(self, server_id: str) -> Self:
        """This connection, unless another server has answered at the address."""
        if self.server_id != server_id:
            self.cut()
            raise Failure("another_server", address=self.address)
        return self

    @property
    def bytes_received(self) -> int:
        return self._websocket.bytes_received

    async def send(self, request: Request) -> None:
        """A closed connection shows itself to the reader."""
        with suppress(ConnectionClosed):
            await self._websocket.send(
                json.dumps(request, ensure_ascii=False).encode(errors="replace"), text=True
            )

    @property
    def player_id(self) -> str:
        """Empty unless it speaks for a player."""
        return self.key.id if self.key else ""

    @property
    def entries(self) -> list[GameEntry]:
        """The player's games, one for each of their seats."""
        return [*self.games["unfinished"], *self.games["finished"]] if self.games else []

    def owner_of(self, code: str, seat: int | None) -> str:
        """The id of the player for whom it speaks, if that seat is among their games."""
        is_listed = any((each["code"], each["seat"]) == (code, seat) for each in self.entries)
        return self.player_id if is_listed else ""

    async def receive(self) -> Message:
        """The next frame that is understood. Raises `ConnectionClosed`, or `Failure` if that is for good."""
        while not (message := self._read(await self._next_text())):
            pass
        if message["type"] == "games":
            self.games = message
        elif message["type"] == "player":
            self.name = message["name"]
        return message

    async def ask(self, request: Request) -> Message:
        """Send a request, and wait for what comes next, but for a player's news. An `error` is raised."""
        news = ("games",) if request["type"] in ("hello", "rename") else ("games", "player")
        await self.send(request)
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                while (reply := await self.receive())["type"] in news:
                    pass
        except (TimeoutError, ConnectionClosed):
            raise Failure("no_answer" if self.server_id else "not_this_game", address=self.address) from None
        if reply["type"] == "error":
            raise Failure("server_refused", address=self.address, **reply)
        return reply

    async def ask_for(self, shape: type[Shape], request: Request) -> Shape:
        """As `ask`, where this game's server has only one kind of answer."""
        reply = await self.ask(request)
        if SHAPES[reply["type"]] is not shape:
            raise Failure("not_this_game", address=self.address)
        return cast(Shape, reply)

    async def next_pushed(self, shape: type[Shape], seconds: float | None = None) -> Shape:
        """Wait for the server to send a list again."""
        try:
            async with asyncio.timeout(seconds):
                while SHAPES[(frame := await self.receive())["type"]] is not shape:
                    pass
        except (TimeoutError, ConnectionClosed):
            raise Failure("no_answer", address=self.address) from None
        return cast(Shape, frame)

    async def say_hello(self, hello: Hello) -> Player:
        """Returns once the player's games have come too."""
        player = await self.ask_for(Player, hello)
        await self.next_pushed(Games, REPLY_SECONDS)
        self.key = PlayerKey(player["id"], hello["key"], self.address.url)
        return player

    async def sign_in_if_known(self, player: PlayerKey, must_be_direct: bool = False) -> bool:
        """The key is sent only once the server has proved that it holds it. False if it does not know it."""
        try:
            await self._challenge(player, player.key, must_be_direct or player.url != self.address.url)
            await self.say_hello({"type": "hello", "key": player.key})
        except Failure as failure:
            if refusal_code(failure) not in ("bad_token", "unknown_key"):
                raise
            return False
        return True

    async def demand_proof(self, code: str, token: str, must_be_direct: bool) -> None:
        """Make the server show that it holds this seat, before it is given the token."""
        await self._challenge(code, token, must_be_direct)

    async def _challenge(self, about: str | PlayerKey, secret: str, must_be_direct: bool) -> None:
        hashed, nonce = protocol.token_hash(secret), secrets.token_hex(16)
        dialled, claim = socket_name(self._websocket.remote_address), protocol.claim(hashed, nonce)
        request: Challenge = {"type": "challenge", "nonce": nonce, "claim": claim, "dialled": dialled}
        if isinstance(about, PlayerKey):
            request["player"] = about.id
        else:
            request["code"] = about
        reply = await self.ask(request)
        if not (
            reply["type"] == "proof"
            and (reply["direct"] or not must_be_direct)
            and protocol.same_secret(reply["proof"], protocol.proof(hashed, nonce, dialled, reply["direct"]))
        ):
            raise Failure("impostor", address=self.address)

    async def close(self) -> bool:
        """True if the server answered, so that all it had sent has come."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._websocket.close(), 1)
        self.cut()
        return self._websocket.close_code not in (None, CloseCode.ABNORMAL_CLOSURE)

    def cut(self) -> None:
        self._websocket.transport.abort()

    @contextmanager
    def cut_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.cut()
            raise

    async def _next_text(self) -> str | bytes:
        try:
            return await self._websocket.recv()
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code in _CAUSE_OF_CLOSING:
                raise Failure(_CAUSE_OF_CLOSING[closed.rcvd.code]) from None
            raise

    def _read(self, text: str | bytes) -> Message | None:
        try:
            return read_frame(text)
        except Unreadable:
            cause = "unreadable_frame" if self.server_id else "not_this_game"
            raise Failure(cause, address=self.address) from None
        except ValueError:
            if not self.server_id:
                raise Failure("not_this_game", address=self.address) from None
        return None

    def _header(self, name: str) -> str:
        values = self._websocket.response.headers.get_all(name) if self._websocket.response else []
        return values[-1] if values else ""


def refusal_code(failure: Failure) -> object:
    """The error code, if the server itself said no."""
    return failure.facts["code"] if failure.cause == "server_refused" else None


def is_denial(failure: Failure) -> bool:
    """Whether the server says that it has no such seat. Another day it may have it again, from a backup."""
    return refusal_code(failure) in ("no_such_game", "bad_token")


def _major_minor(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", release)[:2]]
