"""The HTTP side of the port: the health check, the browser client, and who may open a websocket."""

import re
import string
from http import HTTPStatus
from urllib.parse import quote, unquote, urlsplit

from websockets.http11 import Request, Response

from revolver_server.net.limits import Limiter
from revolver_server.net.origins import Origins
from revolver_server.net.pages import Pages
from revolver_server.net.websocket import WebSocket
from revolver_server.settings import Settings
from revolver_server.tables.failures import log_failure
from revolver_shared import protocol
from revolver_shared.failure import Failure
from revolver_shared.mansion import Mansion
from revolver_shared.network import host_and_port, is_loopback

LONGEST_LISTS = 256
_LISTS = ("Connection", "Upgrade", "Sec-WebSocket-Protocol")  # headers that are slow to parse


class HttpHandler:
    """Answers each HTTP request, or lets it become a websocket."""

    def __init__(
        self, settings: Settings, limiter: Limiter, mansion: Mansion, server_id: str, host: str, port: int
    ) -> None:
        self._limiter, self._server_id = limiter, server_id
        public = _in_ascii(settings.public_address or "")
        self._prefix = unquote(urlsplit(public if "://" in public else f"//{public}").path).rstrip("/")
        # Said of a server on loopback too, so that no host hands out an address on which it does not listen.
        self._told_address = public or (host_and_port(host, port) if is_loopback(host) else "")
        self._origins = Origins(settings.allowed_origins, public)
        self._pages = Pages(settings, self._origins, mansion, server_id, host, port)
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
        asked = unquote(request.path.partition("?")[0])
        if asked == self._prefix and "Upgrade" not in request.headers:  # the page's addresses are relative
            response = websocket.respond(HTTPStatus.FOUND, "")
            response.headers["Location"] = f"./{quote(asked.rpartition('/')[2])}/"
            return response
        path = asked.rstrip("/")
        if path == self._prefix or path.startswith(f"{self._prefix}/"):  # a proxy may leave the prefix on
            path = path.removeprefix(self._prefix)
        if path == "/healthz":
            return websocket.respond(HTTPStatus.OK, "ok\n")
        if "Upgrade" not in request.headers and (page := self._pages.answer(websocket, request, path or "/")):
            return page
        if path != protocol.PATH:
            status = HTTPStatus.NOT_FOUND if path or "Upgrade" in request.headers else HTTPStatus.OK
            return websocket.respond(status, f"Revolver Noir is played at {protocol.PATH}.\n")
        hosts = request.headers.get_all("Host")
        if not all(self._origins.admit(origin, hosts) for origin in request.headers.get_all("Origin")):
            return websocket.respond(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect.\n")
        if not self._limiter.has_room_for(websocket.address):
            return websocket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections.\n")
        return websocket.protocol.accept(request)

    def _sign(self, response: Response) -> None:
        response.headers[protocol.PROTOCOLS_HEADER] = str(protocol.PROTOCOL)
        response.headers[protocol.SERVER_HEADER] = self._server_id
        if self._told_address:
            response.headers[protocol.ADDRESS_HEADER] = self._told_address


def _in_ascii(address: str) -> str:
    """As a header can carry it: the name in punycode, and the path with percent signs."""
    name = urlsplit(address if "://" in address else f"//{address}").hostname or ""
    try:
        if not name.isascii():
            address = re.sub(re.escape(name), name.encode("idna").decode(), address, count=1, flags=re.I)
        return quote(address, safe=string.punctuation)
    except UnicodeError:
        raise Failure("bad_address", address=address) from None
