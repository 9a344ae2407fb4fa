"""Opens a websocket, through the player's proxy if there is one, and names what stood in the way."""

import asyncio
import errno
import socket
import ssl
from contextlib import suppress
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets import ConnectionClosed, InvalidMessage, InvalidProxyStatus, InvalidStatus, WebSocketException
from websockets.asyncio.client import ClientConnection, connect
from websockets.http11 import Response
from websockets.proxy import get_proxy, parse_proxy
from websockets.uri import parse_uri

from revolver_client.net.racing import HEAD_START
from revolver_shared import environment
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.network import host_and_port
from revolver_shared.text import ascii_digits, printable
from revolver_shared.wire import protocol

DIAL_SECONDS, PROXIED_DIAL_SECONDS = 5.0, 15.0
QUIET_SECONDS = 5.0  # with no byte from the server, before it is pinged
PONG_SECONDS = 10.0
LARGEST_FRAME = 2**25  # the record of the longest game

# Asyncio joins the errors of a name's addresses into one text.
_REFUSED = (f"[Errno {errno.ECONNREFUSED}]", "[WinError 1225]")


class WebSocket(ClientConnection):
    """It is alive while any bytes come, since on a slow link a pong can be far behind a long frame."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.bytes_received = 0
        self._has_heard = asyncio.Event()

    def data_received(self, data: bytes) -> None:
        self.bytes_received += len(data)
        self._has_heard.set()
        super().data_received(data)

    def drop_when_silent(self) -> None:
        self._watching_silence = asyncio.create_task(self._watch_silence())

    async def _watch_silence(self) -> None:
        """Pings only in silence: a server that has hung up would reset, and drop what it has yet to send."""
        with suppress(ConnectionClosed):
            while True:
                if not await self._hears_within(QUIET_SECONDS):
                    await self.ping()
                    if not await self._hears_within(PONG_SECONDS):
                        return self.transport.abort()

    async def _hears_within(self, seconds: float) -> bool:
        self._has_heard.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._has_heard.wait()
        return self._has_heard.is_set()


async def open_websocket(address: Address, seconds: float | None = None) -> WebSocket:
    """No redirect is followed: it would take a password to a server that the player never named."""
    proxy, proxy_name = _proxy_for(address)
    made: WebSocket | None = None  # once a connection has got past the proxy

    def make_only_one(*arguments: Any, **options: Any) -> WebSocket:
        nonlocal made
        if made:
            raise ValueError("a redirect")
        made = WebSocket(*arguments, **options)
        return made

    try:
        opening = connect(
            address.url,
            proxy=proxy,
            create_connection=cast(type[WebSocket], make_only_one),
            max_size=LARGEST_FRAME,
            open_timeout=seconds or (PROXIED_DIAL_SECONDS if proxy else DIAL_SECONDS),
            ping_interval=None,
            close_timeout=1,
            happy_eyeballs_delay=HEAD_START,
            **_tls_options(address, proxy),
        )
        websocket = cast(WebSocket, await opening)
    except (OSError, WebSocketException, ValueError, ImportError) as error:
        if proxy and not made:
            detail = error.__cause__ or error
            raise Failure(_proxy_cause(error), address=address, proxy=proxy_name, detail=detail) from None
        if made and made.response and (redirect := _redirect_in(made.response, address)):
            raise redirect from None
        raise Failure(_cause(error), address=address, detail=error) from None
    websocket.drop_when_silent()
    return websocket


def _tls_options(address: Address, proxy: str | None) -> dict[str, Any]:
    is_needed = {"ssl": address.is_secure, "proxy_ssl": proxy and proxy.lower().startswith("https:")}
    return {option: _trusted_authorities() for option in is_needed if is_needed[option]}


def _trusted_authorities() -> ssl.SSLContext:
    """The system's own, which some builds of Python do not know, unless OpenSSL's variables name others."""
    if environment.text("SSL_CERT_FILE") or environment.text("SSL_CERT_DIR"):
        return ssl.create_default_context()
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _proxy_for(address: Address) -> tuple[str | None, str]:
    """Its URL, and a name for it that shows no password."""
    if address.is_nearby or proxy_bypass(f"{address.host}:{address.port}"):
        return None, ""
    written = environment.unquoted(get_proxy(parse_uri(address.url)) or getproxies().get("all", ""))
    if not written:
        return None, ""
    scheme, _, rest = written.rpartition("://")
    user, at, site = rest.rpartition("@")
    rest = user + at + ascii_digits(site)
    url = f"{ {'': 'http', 'socks': 'socks5h'}.get(scheme.lower(), scheme) }://{rest}"
    try:
        proxy = parse_proxy(url)
    except (WebSocketException, ValueError):
        raise Failure("bad_proxy", proxy=f"{scheme}://{site}".removeprefix("://")) from None
    return url, host_and_port(proxy.host, proxy.port)


def _proxy_cause(error: Exception) -> str:
    match error:
        case InvalidProxyStatus(response=Response(status_code=HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)):
            return "proxy_wants_password"
        case TimeoutError():
            return "proxy_silent"
        case OSError():
            return "proxy_down"
    return "proxy_refused"


def _redirect_in(response: Response, address: Address) -> Failure | None:
    """A game that has moved keeps the end of its path. Any other passing redirect is to a sign-in."""
    if not (HTTPStatus.MULTIPLE_CHOICES <= response.status_code < HTTPStatus.BAD_REQUEST):
        return None
    with suppress(ValueError):
        for location in response.headers.get_all("Location"):
            target = urlsplit(urljoin(address.page, location))
            is_for_good = response.status_code in (
                HTTPStatus.MOVED_PERMANENTLY,
                HTTPStatus.PERMANENT_REDIRECT,
            )
            if is_for_good or target.path.endswith(protocol.PATH):
                return Failure("redirected", address=address, detail=printable(target.geturl())[:200])
            return Failure("sign_in", address=address)
    return None


def _cause(error: BaseException) -> str:
    match error:
        case socket.gaierror() | UnicodeError():
            return "no_such_name"
        case (
            EOFError()
            | ssl.SSLEOFError()
            | ConnectionResetError()
            | ConnectionAbortedError()
            | BrokenPipeError()
        ):
            return "hung_up"
        case ssl.SSLError():
            return "tls"
        case OSError() if isinstance(error, ConnectionRefusedError) or any(s in str(error) for s in _REFUSED):
            return "refused"
        case OSError(errno=errno.ENETUNREACH | errno.ENETDOWN):
            return "no_route"
        case OSError(errno=errno.EPERM | errno.EACCES | errno.EMFILE | errno.ENFILE):
            return "system"
        case OSError():
            return "no_answer"
        case InvalidStatus(response=response):
            return _cause_of_status(response)
        case InvalidMessage(__cause__=EOFError() | OSError() as cause):
            return _cause(cause)
    return "not_this_game"


def _cause_of_status(response: Response) -> str:
    status = response.status_code
    spoken = ",".join(response.headers.get_all(protocol.PROTOCOLS_HEADER)).replace(" ", "")
    if spoken and str(protocol.PROTOCOL) not in spoken.split(","):
        return "other_protocol"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return "busy"
    if status in (HTTPStatus.UPGRADE_REQUIRED, HTTPStatus.HTTP_VERSION_NOT_SUPPORTED):
        return "no_upgrade"
    if spoken:  # the game's own server answered
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return "server_failed"
        return "no_upgrade" if status == HTTPStatus.BAD_REQUEST else "wrong_path"
    if status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT):
        return "down_behind_proxy"
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return "web_server_failed"
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED):
        return "sign_in"
    if status in (HTTPStatus.FORBIDDEN, HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS):
        return "blocked"
    return (
        "needs_https" if status == HTTPStatus.BAD_REQUEST and b"HTTPS" in response.body else "not_this_game"
    )
