"""What a browser fetches: the client's files, a word about the server, and the QR code of a link."""

import asyncio
import gzip
import re
from collections.abc import Mapping
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from revolver_server.net.origins import Origins, name_in
from revolver_server.net.websocket import WebSocket
from revolver_server.settings import Settings
from revolver_shared.address import Address
from revolver_shared.network import is_loopback, reachable_addresses
from revolver_shared.qr import qr_digits
from revolver_shared.site import File
from revolver_shared.wire.encoding import encode
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.protocol import LINK

LASTING = "max-age=31536000, immutable"

_NAMED_HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(:\d{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'{scripts}; style-src 'self'; img-src 'self'; "
    "connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class Pages:
    """Files come from a fixed table, and never from the disk."""

    def __init__(
        self, settings: Settings, origins: Origins, mansion: Mansion, server_id: str, host: str, port: int
    ) -> None:
        self._settings, self._origins, self._mansion, self._server_id = settings, origins, mansion, server_id
        self._host, self._port = host, port
        self._files: Mapping[str, File] | None = None  # until a browser asks
        self._reading = asyncio.Lock()

    async def answer(self, websocket: WebSocket, request: Request, path: str) -> Response | None:
        """None if there is nothing at that path."""
        if path == "/qr.json":
            return await _qr_code(websocket, request)
        async with self._reading:
            if self._files is None:
                self._files = await asyncio.to_thread(self._settings.site)
        if path == "/server.json":
            page = self._files.get("/")
            about = {**self._about(websocket, request), "release": page and page.etag}
            return _response(request, File.of(path, encode(about).decode()))
        file = self._files.get(path)
        return file and _response(request, file, LASTING if file.is_lasting else "no-cache")

    def _about(self, websocket: WebSocket, request: Request) -> dict[str, object]:
        site = _header(request, "Host")
        return {
            "id": self._server_id,
            "admits_page": any(
                self._origins.admit(f"{scheme}://{site}", [site]) for scheme in ("http", "https")
            ),
            "has_password": bool(self._settings.password),
            "page": self._origins.public_page or self._page_on_the_lan(websocket, site),
            "mansion": self._mansion,
        }

    def _page_on_the_lan(self, websocket: WebSocket, site: str) -> str | None:
        """For a host at `localhost`, whose own link would be of no use to a friend."""
        is_here = is_loopback(name_in(site)) and is_loopback(websocket.allowance.address)
        addresses = reachable_addresses(self._host) if is_here else []
        return Address(addresses[0], self._port).page if addresses else None


def too_many_requests(websocket: WebSocket) -> Response:
    response = websocket.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests.\n")
    response.headers["Retry-After"] = "1"
    return response


async def qr_rows(websocket: WebSocket, link: str) -> list[str]:
    """Draws a link's QR code on a thread, if the client's address has time left for that."""
    async with websocket.allowance.drawing.job(may_refuse=True):
        return await asyncio.to_thread(qr_digits, link)


async def _qr_code(websocket: WebSocket, request: Request) -> Response:
    if not re.fullmatch(LINK, link := _header(request, "Revolver-Link")):
        return websocket.respond(HTTPStatus.BAD_REQUEST, "Revolver-Link must hold a link.\n")
    try:
        rows = await qr_rows(websocket, link)
    except Refused:
        return too_many_requests(websocket)
    return _response(request, File.of("qr.json", encode(rows).decode()), cache="no-store")


def _response(request: Request, file: File, cache: str = "no-cache") -> Response:
    headers = Headers({"Cache-Control": cache, "Vary": "Accept-Encoding", "Connection": "close"})
    if not file.is_lasting:  # a browser never asks whether a lasting file has changed
        headers["ETag"] = file.etag
    if file.content_type.startswith("text/html"):
        host = _header(request, "Host")  # Safari before 16 does not count a socket as 'self'
        sockets = f" ws://{host} wss://{host}" if _NAMED_HOST.fullmatch(host) else ""
        scripts = "".join(f" '{digest}'" for digest in file.inline_scripts)
        headers["Content-Security-Policy"] = _POLICY.format(scripts=scripts, sockets=sockets)
    if file.etag in _header(request, "If-None-Match"):
        return Response(HTTPStatus.NOT_MODIFIED, HTTPStatus.NOT_MODIFIED.phrase, headers)
    if "gzip" in _header(request, "Accept-Encoding"):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    else:
        body = gzip.decompress(file.gzipped)
    headers["Content-Type"] = file.content_type
    headers["Content-Length"] = str(len(body))
    if file.content_type != "text/javascript":  # a browser never guesses the type of a module
        headers["X-Content-Type-Options"] = "nosniff"
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, headers, body)


def _header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))
