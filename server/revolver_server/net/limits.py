"""Counts what each address uses, in bounded memory, and decides who gives way when the server is full."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Protocol

from revolver_server.allowance import Allowance, Bucket
from revolver_server.settings import Limits
from revolver_shared.network import Ip, parse_ip

MOST_REMEMBERED = 10_000  # addresses, and seats that chat; the longest unused is forgotten

Networks = Sequence[IPv4Network | IPv6Network]


class Counted(Protocol):
    """All that the limiter needs of a socket."""

    def cut(self) -> None: ...

    def hang_up(self, code: int, reason: str) -> None: ...


class Crowd:
    """Sockets by their address, with the longest idle first."""

    def __init__(self) -> None:
        self.addresses: dict[Counted, str] = {}
        self._at: dict[str, dict[Counted, None]] = {}

    def __len__(self) -> int:
        return len(self.addresses)

    def count_at(self, address: str) -> int:
        return len(self._at.get(address, ()))

    def add(self, socket: Counted, address: str) -> None:
        self.addresses[socket] = address
        self._at.setdefault(address, {})[socket] = None

    def discard(self, socket: Counted) -> None:
        if (address := self.addresses.pop(socket, None)) is not None:
            del self._at[address][socket]
            if not self._at[address]:
                del self._at[address]

    def longest_idle(self, address: str | None = None) -> Counted | None:
        """The longest idle socket at that address, or else at the one that has the most."""
        sockets = self._at.get(address, {}) if address else max(self._at.values(), key=len, default={})
        return next(iter(sockets), None)


class Limiter:
    """A server's sockets, and its addresses' allowances."""

    def __init__(self, limits: Limits, proxies: Networks) -> None:
        self.limits, self._proxies = limits, proxies
        self.allowance = lru_cache(MOST_REMEMBERED)(partial(Allowance, limits))
        self.chat_allowance = lru_cache(MOST_REMEMBERED)(lambda series, seat: Bucket(*limits.chat))
        self.openings = Crowd()  # sockets that are not websockets, or not yet
        self.websockets = Crowd()
        self.strangers = Crowd()  # the websockets that have not said what they are here for
        self.onlookers = Crowd()  # the others that have no seat: watchers, and those who wait for a list
        self.unsent_bytes = 0
        self._unsent = Counter[Counted]()

    def address_of(self, peer: str, forwarded: Iterable[str] = ()) -> str:
        return client_address(peer, forwarded, self._proxies)

    def add_opening(self, socket: Counted, peer: str) -> None:
        """A new socket always gets in. Past a cap, the longest idle one gives way."""
        address = self.address_of(peer)
        self.openings.add(socket, address)
        is_crowded = self.openings.count_at(address) > self.limits.openings_an_address
        if is_crowded and not _is_proxy(parse_ip(peer), self._proxies):
            self._cut(self.openings.longest_idle(address))
        elif len(self.openings) > self.limits.openings:
            self._cut(self.openings.longest_idle())

    def add_websocket(self, socket: Counted, address: str) -> bool:
        """Past a cap, the longest idle websocket with no seat gives way. False if there is none."""
        limits = self.limits
        is_address_full = self.websockets.count_at(address) >= limits.connections_an_address
        is_server_full = len(self.websockets) >= limits.connections or len(self.strangers) >= limits.unseated
        if is_address_full or is_server_full:
            where = address if is_address_full else None
            idlest = self.strangers.longest_idle(where) or self.onlookers.longest_idle(where)
            if idlest is None:
                return False
            self._cut(idlest)
        self.openings.discard(socket)
        self.websockets.add(socket, address)
        self.strangers.add(socket, address)
        return True

    def move(self, socket: Counted, to: Crowd | None) -> None:
        """Makes a websocket the least idle of the strangers or the onlookers. One with a seat is neither."""
        self.strangers.discard(socket)
        self.onlookers.discard(socket)
        if to is not None and (address := self.websockets.addresses.get(socket)):
            to.add(socket, address)

    def count_unsent(self, socket: Counted, size: int) -> None:
        """Notes how much waits for one client. Past the cap over all, those furthest behind are cut."""
        self.unsent_bytes += size - self._unsent.pop(socket, 0)
        if size:
            self._unsent[socket] = size
        if self.unsent_bytes > self.limits.unsent_bytes:
            self._cut(self._furthest_behind())

    def forget(self, socket: Counted) -> None:
        for crowd in (self.openings, self.websockets, self.strangers, self.onlookers):
            crowd.discard(socket)
        self.count_unsent(socket, 0)

    def _furthest_behind(self) -> Counted:
        """The client that is furthest behind, at the address for which the most is waiting."""
        addresses, by_address = self.websockets.addresses, Counter[str]()
        for socket, size in self._unsent.items():
            by_address[addresses[socket]] += size
        return max(self._unsent, key=lambda socket: (by_address[addresses[socket]], self._unsent[socket]))

    def _cut(self, socket: Counted | None) -> None:
        if socket:
            socket.cut()
            self.forget(socket)


def client_address(peer: str, forwarded: Iterable[str], proxies: Networks) -> str:
    """Whom the limits count against: the nearest hop that is not a named proxy. An IPv6 host owns its /64."""
    hops = [hop for header in forwarded for hop in header.split(",")]
    client = parse_ip(peer)
    while hops and _is_proxy(client, proxies):
        hop = hops.pop().strip()
        if not (further := parse_ip(hop) or parse_ip(hop.rpartition(":")[0])):  # some proxies add the port
            break
        client = further
    return str(ip_network((client, 64), strict=False) if client and client.version == 6 else client)


def _is_proxy(ip: Ip | None, proxies: Networks) -> bool:
    return ip is not None and any(ip in network for network in proxies)
