"""Which pages may open a websocket."""

import re
from collections.abc import Sequence

from revolver_shared.address import Address
from revolver_shared.network import is_loopback, parse_ip

# Endings that the public DNS does not delegate, so no stranger can own such a name.
_LAN_NAME = re.compile(r"[^.]+|.+\.(local|lan|home|home\.arpa|internal|localdomain|localhost)")


class Origins:
    """A page may connect to the server that it came from, at a name that a stranger cannot point there."""

    def __init__(self, allowed: Sequence[str], public: Address | None) -> None:
        self.public_page = public.page if public else None
        self._allowed = {*allowed, public.origin} if public else set(allowed)
        self._public_name = public.host if public else None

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
