"""One connection to a server."""

import asyncio
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self, TypeVar, cast

from websockets import ConnectionClosed

from revolver_client.net.address import Address
from revolver_client.net.frames import SHAPES, Unreadable, read_frame
from revolver_client.net.websocket import WebSocket, open_websocket
from revolver_shared import protocol
from revolver_shared.failure import Failure
from revolver_shared.messages import Message
from revolver_shared.network import socket_name
from revolver_shared.requests import Request

REPLY_SECONDS = 10

Shape = TypeVar("Shape", bound=Message)


class Connection:
    """One websocket to a server, carrying typed frames."""

    def __init__(self, address: Address, websocket: WebSocket) -> None:
        self.address, self._websocket = address, websocket
        headers = dict(websocket.response.headers.raw_items()) if websocket.response else {}
        headers = {name.lower(): value for name, value in headers.items()}
        self.server_id = headers.get(protocol.SERVER_HEADER.lower(), "")
        self.public_address = headers.get(protocol.ADDRESS_HEADER.lower(), "")

    @classmethod
    async def dial(cls, address: Address, seconds: float | None = None) -> Self:
        return cls(address, await open_websocket(address, seconds))

    @property
    def bytes_received(self) -> int:
        return self._websocket.bytes_received

    async def send(self, request: Request) -> None:
        """A closed connection shows itself to the reader."""
        with suppress(ConnectionClosed):
            await self._websocket.send(
                json.dumps(request, ensure_ascii=False).encode(errors="replace"), text=True
            )

    async def receive(self) -> Message:
        """The next frame that is understood. Raises `ConnectionClosed`."""
        while True:
            frame = await self._websocket.recv()
            try:
                if message := read_frame(frame):
                    return message
            except Unreadable:
                cause = "unreadable_frame" if self.server_id else "not_this_game"
                raise Failure(cause, address=self.address) from None
            except ValueError:
                if not self.server_id:
                    raise Failure("not_this_game", address=self.address) from None

    async def ask(self, request: Request) -> Message:
        """Send a request, and wait for what comes next. An `error` is raised."""
        await self.send(request)
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                reply = await self.receive()
        except (TimeoutError, ConnectionClosed):
            raise Failure("no_answer" if self.server_id else "not_this_game", address=self.address) from None
        if reply["type"] == "error":
            raise Failure(
                "server_refused", code=reply["code"], message=reply["message"], address=self.address
            )
        return reply

    async def ask_for(self, shape: type[Shape], request: Request) -> Shape:
        """As `ask`, where this game's server has only one kind of answer."""
        reply = await self.ask(request)
        if SHAPES[reply["type"]] is not shape:
            raise Failure("not_this_game", address=self.address)
        return cast(Shape, reply)

    async def demand_proof(self, code: str, token: str, must_be_direct: bool) -> None:
        """Make the server show that it holds this seat, before it is given the token."""
        hashed, nonce = protocol.token_hash(token), secrets.token_hex(16)
        dialled = socket_name(self._websocket.remote_address)
        claim = protocol.claim(hashed, nonce)
        reply = await self.ask(
            {"type": "challenge", "code": code, "nonce": nonce, "claim": claim, "dialled": dialled}
        )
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
        return self._websocket.protocol.close_rcvd is not None

    def cut(self) -> None:
        self._websocket.transport.abort()

    @contextmanager
    def cut_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.cut()
            raise


def refusal_code(failure: Failure) -> object:
    """The error code, if the server itself said no."""
    return failure.facts["code"] if failure.cause == "server_refused" else None
