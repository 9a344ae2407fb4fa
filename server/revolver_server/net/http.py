"""The HTTP side of the port: the health check, the browser client, and who may open a websocket."""

from http import HTTPStatus
from urllib.parse import quote, unquote

from websockets.http11 import Request, Response

from revolver_server.net.limits import Limiter
from revolver_server.net.origins import Origins
from revolver_server.net.pages import LASTING, Pages, too_many_requests
from revolver_server.net.websocket import WebSocket
from revolver_server.settings import Settings
from revolver_server.tables.failures import log_failure
from revolver_shared import __version__
from revolver_shared.address import Address
from revolver_shared.network import is_loopback
from revolver_shared.wire import protocol
from revolver_shared.wire.mansion import Mansion

LONGEST_LISTS = 256
_LISTS = ("Connection", "Upgrade", "Sec-WebSocket-Protocol")  # headers that are slow to parse


class HttpHandler:
    """Answers each HTTP request, or lets it become a websocket."""

    def __init__(
        self, settings: Settings, limiter: Limiter, mansion: Mansion, server_id: str, host: str, port: int
    ) -> None:
        self._limiter, self._server_id = limiter, server_id
        public = Address.parse(settings.public_address) if settings.public_address else None
        self._prefix = unquote(public.prefix) if public else ""
        # Said of a server on loopback too, so that no host hands out an address on which it does not listen.
        self._told_address = public or (Address(host, port) if is_loopback(host) else None)
        self._origins = Origins(settings.allowed_origins, public)
        self._pages = Pages(settings, self._origins, mansion, server_id, host, port)
        self.was_reached = False  # from another machine

    async def answer(self, websocket: WebSocket, request: Request) -> Response | None:
        """None lets the websocket open."""
        try:
            return self._refusal(websocket, request) or await self._route(websocket, request)
        except Exception as error:
            log_failure("an HTTP request", error)
            return websocket.respond(HTTPStatus.INTERNAL_SERVER_ERROR, "See the server's log.\n")

    def sign(self, websocket: WebSocket, request: Request, response: Response) -> None:
        """Makes every response say which server it is from."""
        response.headers[protocol.PROTOCOLS_HEADER] = str(protocol.PROTOCOL)
        response.headers[protocol.SERVER_HEADER] = self._server_id
        if response.headers.get("Cache-Control") != LASTING:  # the page has many such files
            response.headers[protocol.RELEASE_HEADER] = __version__
            if self._told_address:
                response.headers[protocol.ADDRESS_HEADER] = str(self._told_address)
        if request.method == "HEAD":
            response.body = b""

    def _refusal(self, websocket: WebSocket, request: Request) -> Response | None:
        allowance = websocket.allowance
        if not (allowance.handshakes if _wants_websocket(request) else allowance.http_requests).take():
            return too_many_requests(websocket)
        if request.method not in ("GET", "HEAD"):
            response = websocket.respond(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are answered.\n")
            response.headers["Allow"] = "GET, HEAD"
            return response
        if sum(len(value) for name in _LISTS for value in request.headers.get_all(name)) > LONGEST_LISTS:
            return websocket.respond(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "A header is too long.\n")
        return None

    async def _route(self, websocket: WebSocket, request: Request) -> Response | None:
        self.was_reached = self.was_reached or not is_loopback(websocket.peer)
        asked = unquote(request.path.partition("?")[0])
        path = asked.rstrip("/")
        if path == self._prefix or path.startswith(f"{self._prefix}/"):  # a proxy may leave the prefix on
            path = path.removeprefix(self._prefix)
        if path == protocol.PATH:
            return self._handshake_refusal(websocket, request)
        if path == "/healthz":
            return websocket.respond(HTTPStatus.OK, "ok\n")
        status = HTTPStatus.NOT_FOUND
        if not _wants_websocket(request):
            if asked == self._prefix:  # the page's addresses are relative, so it needs its last slash
                response = websocket.respond(HTTPStatus.FOUND, "")
                response.headers["Location"] = f"./{quote(asked.rpartition('/')[2])}/"
                return response
            if page := await self._pages.answer(websocket, request, path or "/"):
                return page
            status = HTTPStatus.NOT_FOUND if path else HTTPStatus.OK
        return websocket.respond(status, f"Revolver Noir is played at {protocol.PATH}.\n")

    def _handshake_refusal(self, websocket: WebSocket, request: Request) -> Response | None:
        hosts = request.headers.get_all("Host")
        if not all(self._origins.admit(origin, hosts) for origin in request.headers.get_all("Origin")):
            return websocket.respond(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect.\n")
        is_gone = websocket.transport.is_closing()
        if is_gone or not self._limiter.add_websocket(websocket, websocket.allowance.address):
            return websocket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections.\n")
        return None


def _wants_websocket(request: Request) -> bool:
    """Any other upgrade, such as to HTTP/2, is passed over."""
    return any("websocket" in value.lower() for value in request.headers.get_all("Upgrade"))
