"""Which pages may open a websocket."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from revolver_shared.network import host_and_port, is_loopback, parse_ip
from revolver_shared.protocol import DEFAULT_PORT, PATH

# Endings that the public DNS does not delegate, so no stranger can own such a name.
_LAN_NAME = re.compile(r"[^.]+|.+\.(local|lan|home|home\.arpa|internal|localdomain|localhost)")


class Origins:
    """A page may connect to the server that it came from, at a name that a stranger cannot point there."""

    def __init__(self, allowed: Sequence[str], public_address: str) -> None:
        self.public_page = _page_at(public_address) if public_address else None
        public = urlsplit(self.public_page or "")
        self._allowed = {*allowed, f"{public.scheme}://{public.netloc}"} if public.netloc else set(allowed)
        self._public_name = public.hostname

    def admit(self, origin: str, hosts: Sequence[str]) -> bool:
        """`hosts` are the request's Host headers."""
        origin = origin.lower().rstrip("/")
        if not self._allowed.isdisjoint(("*", origin)):
            return True
        site = origin.partition("://")[2]
        return [site] == [host.lower() for host in hosts] and self._is_own(name_in(site))

    def _is_own(self, name: str) -> bool:
        return (
            name == self._public_name
            or is_loopback(name)
            or bool(parse_ip(name) or _LAN_NAME.fullmatch(name))
        )


def name_in(site: str) -> str:
    return re.sub(r"\.?(:\d+)?$", "", site)


def _page_at(address: str) -> str:
    """As a browser writes it. An address with no scheme is plain http, on the game's port."""
    is_bare_ipv6 = ":" in address and parse_ip(address) and "[" not in address
    url = urlsplit(address if "://" in address else f"//[{address}]" if is_bare_ipv6 else f"//{address}")
    scheme, usual_port = ("https", 443) if url.scheme in ("https", "wss") else ("http", 80)
    port = url.port or (usual_port if url.scheme else DEFAULT_PORT)
    site = host_and_port(url.hostname, port).removesuffix(f":{usual_port}")
    return f"{scheme}://{site}{url.path.rstrip('/').removesuffix(PATH)}/"
