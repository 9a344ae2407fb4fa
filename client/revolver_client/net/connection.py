"""One connection to a server, and why it could not be made."""

import asyncio
import errno
import json
import secrets
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Self, get_args, get_type_hints

from pydantic import TypeAdapter
from websockets import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from revolver_client.net.address import Address
from revolver_shared import protocol
from revolver_shared.failure import Failure
from revolver_shared.messages import Message
from revolver_shared.network import socket_name
from revolver_shared.requests import Request

DIAL_SECONDS = 5
REPLY_SECONDS = 10
LARGEST_FRAME = 2**25  # the record of the longest game

_SHAPES = {get_args(get_type_hints(shape)["type"])[0]: shape for shape in get_args(Message)}


class Connection:
    """One websocket to a server, carrying typed frames."""

    def __init__(self, address: Address, websocket: ClientConnection) -> None:
        self.address, self._websocket = address, websocket
        headers = dict(websocket.response.headers.raw_items()) if websocket.response else {}
        headers = {name.lower(): value for name, value in headers.items()}
        self.server_id = headers.get(protocol.SERVER_HEADER.lower(), "")
        self.public_address = headers.get(protocol.ADDRESS_HEADER.lower(), "")

    @classmethod
    async def dial(cls, address: Address, seconds: float = DIAL_SECONDS) -> Self:
        try:
            websocket = await connect(
                address.url,
                proxy=None if address.is_nearby else True,
                compression=None,
                max_size=LARGEST_FRAME,
                open_timeout=seconds,
                close_timeout=1,
                ping_interval=5,
                ping_timeout=10,
            )
        except (OSError, WebSocketException, ValueError, ImportError) as error:
            raise Failure(_diagnose(error), address=address, detail=error) from None
        return cls(address, websocket)

    async def send(self, request: Request) -> None:
        """A closed connection shows itself to the reader."""
        with suppress(ConnectionClosed):
            await self._websocket.send(
                json.dumps(request, ensure_ascii=False).encode(errors="replace"), text=True
            )

    async def receive(self) -> Message:
        """The next frame of a known type. Raises `ConnectionClosed`."""
        while True:
            frame = await self._websocket.recv()
            try:
                data = json.loads(frame)
                if data["type"] in _SHAPES:
                    message: Message = _adapter(data["type"]).validate_python(data)
                    return message
            except (ValueError, LookupError, TypeError, RecursionError):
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

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._websocket.close(), 1)
        self.cut()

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


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(_SHAPES[kind])


def _diagnose(error: Exception) -> str:
    match error:
        case socket.gaierror() | UnicodeError():
            return "no_such_name"
        case ssl.SSLError():
            return "tls"
        case ConnectionRefusedError():
            return "refused"
        case OSError() if f"[Errno {errno.ECONNREFUSED}]" in str(error):  # one for each address of a name
            return "refused"
        case OSError():
            return "no_answer"
        case InvalidStatus(response=response):
            spoken = ",".join(response.headers.get_all(protocol.PROTOCOLS_HEADER)).replace(" ", "")
            if spoken and str(protocol.PROTOCOL) not in spoken.split(","):
                return "other_protocol"
            if response.status_code in (429, 502, 503, 504):
                return "busy"
            return "wrong_path" if spoken else "not_this_game"
    return "not_this_game"
