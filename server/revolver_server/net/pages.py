"""What a browser fetches: the client's files, a word about the server, and the QR code of a link."""

import gzip
import re
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from revolver_server.net.origins import Origins, name_in
from revolver_server.net.websocket import WebSocket
from revolver_server.settings import Settings
from revolver_shared.encoding import encode
from revolver_shared.mansion import Mansion
from revolver_shared.network import host_and_port, is_loopback, reachable_addresses
from revolver_shared.qr import LINK, qr_digits
from revolver_shared.site import File

_NAMED_HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(:\d{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class Pages:
    """Files come from a fixed table, and never from the disk."""

    def __init__(
        self, settings: Settings, origins: Origins, mansion: Mansion, server_id: str, host: str, port: int
    ) -> None:
        self._settings, self._origins, self._mansion, self._server_id = settings, origins, mansion, server_id
        self._host, self._port = host, port

    def answer(self, websocket: WebSocket, request: Request, path: str) -> Response | None:
        """None if there is nothing at that path."""
        if path == "/server.json":
            return _response(request, File.of(path, encode(self._about(websocket, request)).decode()))
        if path == "/qr.json":
            if not re.fullmatch(LINK, link := _header(request, "Revolver-Link")):
                return websocket.respond(HTTPStatus.BAD_REQUEST, "Revolver-Link must hold a link.\n")
            return _response(request, File.of(path, encode(qr_digits(link)).decode()), cache="no-store")
        file = self._settings.site().get(path)
        return file and _response(
            request, file, "max-age=31536000, immutable" if file.is_lasting else "no-cache"
        )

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
        is_here = is_loopback(name_in(site)) and is_loopback(websocket.address)
        addresses = reachable_addresses(self._host) if is_here else []
        return f"http://{host_and_port(addresses[0], self._port)}/" if addresses else None


def _response(request: Request, file: File, cache: str = "no-cache") -> Response:
    headers = Headers(
        {"ETag": file.etag, "Cache-Control": cache, "Vary": "Accept-Encoding", "Connection": "close"}
    )
    if file.content_type.startswith("text/html"):
        host = _header(request, "Host")  # Safari before 16 does not count a socket as 'self'
        sockets = f" ws://{host} wss://{host}" if _NAMED_HOST.fullmatch(host) else ""
        headers["Content-Security-Policy"] = _POLICY.format(sockets=sockets)
    if file.etag in _header(request, "If-None-Match"):
        return Response(HTTPStatus.NOT_MODIFIED, HTTPStatus.NOT_MODIFIED.phrase, headers)
    if "gzip" in _header(request, "Accept-Encoding"):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    else:
        body = gzip.decompress(file.gzipped)
    headers["Content-Type"] = file.content_type
    headers["Content-Length"] = str(len(body))
    headers["X-Content-Type-Options"] = "nosniff"
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, headers, body)


def _header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))
