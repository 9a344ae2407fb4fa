"""The HTTP side of the port: the health check, a page for browsers, and who may open a websocket."""

import html
import re
import string
from http import HTTPStatus
from pathlib import Path
from string import Template
from urllib.parse import quote, unquote, urlsplit

from websockets.http11 import Request, Response

from revolver_server.net.limits import Limiter
from revolver_server.net.websocket import WebSocket
from revolver_server.settings import Settings
from revolver_server.tables.failures import log_failure
from revolver_shared import protocol
from revolver_shared.failure import Failure
from revolver_shared.network import host_and_port, is_loopback, parse_ip, socket_name

LONGEST_LISTS = 256
_LISTS = ("Connection", "Upgrade", "Sec-WebSocket-Protocol")  # headers that are slow to parse
_PLAIN_HOST = re.compile(r"[A-Za-z0-9._:\[\]-]{1,260}")


class HttpHandler:
    """Answers each HTTP request, or lets it become a websocket."""

    def __init__(self, settings: Settings, limiter: Limiter, server_id: str, host: str, port: int) -> None:
        self._settings, self._limiter, self._server_id = settings, limiter, server_id
        public = _in_ascii(settings.public_address or "")
        self._prefix = unquote(urlsplit(public if "://" in public else f"//{public}").path).rstrip("/")
        # Said of a server on loopback too, so that no host hands out an address on which it does not listen.
        self._told_address = public or (host_and_port(host, port) if is_loopback(host) else "")
        self.was_reached = False  # from another machine

    def answer(self, websocket: WebSocket, request: Request) -> Response:
        """Status 101 opens the websocket."""
        try:
            response = self._limit(websocket, request) or self._route(websocket, request)
        except Exception as error:
            log_failure("an HTTP request", error)
            response = websocket.respond(HTTPStatus.INTERNAL_SERVER_ERROR, "See the server's log.\n")
        self._sign(response)
        if request.method == "HEAD":
            response.body = b""
        return response

    def _limit(self, websocket: WebSocket, request: Request) -> Response | None:
        counts = self._limiter.handshakes if "Upgrade" in request.headers else self._limiter.pages
        if not counts[websocket.address].take():
            response = websocket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests.\n")
            response.headers["Retry-After"] = "1"
            return response
        if request.method not in ("GET", "HEAD"):
            response = websocket.respond(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are answered.\n")
            response.headers["Allow"] = "GET, HEAD"
            return response
        if sum(len(value) for name in _LISTS for value in request.headers.get_all(name)) > LONGEST_LISTS:
            return websocket.respond(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "A header is too long.\n")
        return None

    def _route(self, websocket: WebSocket, request: Request) -> Response:
        peer = (websocket.remote_address or ("",))[0]
        self.was_reached = self.was_reached or not is_loopback(peer)
        path = unquote(request.path.partition("?")[0]).rstrip("/")
        if path == self._prefix or path.startswith(f"{self._prefix}/"):  # a proxy may leave the prefix on
            path = path.removeprefix(self._prefix)
        if path == "/healthz":
            return websocket.respond(HTTPStatus.OK, "ok\n")
        if not path and "Upgrade" not in request.headers:
            return self._page(websocket, request)
        if path != protocol.PATH:
            return websocket.respond(HTTPStatus.NOT_FOUND, f"Revolver Noir is played at {protocol.PATH}.\n")
        if not all(self._may_come_from(origin, request) for origin in request.headers.get_all("Origin")):
            return websocket.respond(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect.\n")
        if not self._limiter.has_room_for(websocket.address):
            return websocket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections.\n")
        return websocket.protocol.accept(request)

    def _sign(self, response: Response) -> None:
        response.headers[protocol.PROTOCOLS_HEADER] = str(protocol.PROTOCOL)
        response.headers[protocol.SERVER_HEADER] = self._server_id
        if self._told_address:
            response.headers[protocol.ADDRESS_HEADER] = self._told_address

    def _may_come_from(self, origin: str, request: Request) -> bool:
        """Some libraries send the server's own origin. A name proves nothing, since DNS can point it here."""
        origin = origin.lower().rstrip("/")
        if any(allowed in ("*", origin) for allowed in self._settings.allowed_origins):
            return True
        site = origin.partition("://")[2]
        host = re.sub(r":\d+$", "", site)
        return [site] == request.headers.get_all("Host") and (is_loopback(host) or parse_ip(host) is not None)

    def _page(self, websocket: WebSocket, request: Request) -> Response:
        asked = next(filter(_PLAIN_HOST.fullmatch, request.headers.get_all("Host")), "")
        if not asked or asked.startswith(("0.0.0.0", "[::]")):
            asked = socket_name(websocket.local_address)
        template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
        response = websocket.respond(
            HTTPStatus.OK, template.substitute(address=html.escape(self._settings.public_address or asked))
        )
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "text/html; charset=utf-8"
        response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
        return response


def _in_ascii(address: str) -> str:
    """As a header can carry it: the name in punycode, and the path with percent signs."""
    name = urlsplit(address if "://" in address else f"//{address}").hostname or ""
    try:
        if not name.isascii():
            address = re.sub(re.escape(name), name.encode("idna").decode(), address, count=1, flags=re.I)
        return quote(address, safe=string.punctuation)
    except UnicodeError:
        raise Failure("bad_address", address=address) from None
