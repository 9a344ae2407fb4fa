"""Counts what each address and connection uses, in bounded memory."""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Generic, TypeVar

from revolver_server.net.outbox import Outboxes
from revolver_server.net.pace import Pace
from revolver_server.settings import Limits
from revolver_server.tables.lanes import Lanes
from revolver_shared.network import Ip, parse_ip

MOST_ADDRESSES = 10_000

Kept = TypeVar("Kept")


class Bucket:
    """Holds up to `burst`, and refills at `rate` a second."""

    __slots__ = ("_burst", "_filled_at", "_rate", "level")

    def __init__(self, burst: float, rate: float) -> None:
        self.level = self._burst = burst
        self._rate = rate
        self._filled_at = time.monotonic()

    def take(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self.level = min(self._burst, self.level + (now - self._filled_at) * self._rate)
        self._filled_at = now
        if self.level < amount:
            return False
        self.level -= amount
        return True

    def give_back(self, amount: float) -> None:
        self.level += amount

    def is_empty(self) -> bool:
        self.take(0)
        return self.level < 1


class ByAddress(Generic[Kept]):
    """One of something for each address. Past `most`, the longest unused is forgotten."""

    def __init__(self, make: Callable[[], Kept], most: int = MOST_ADDRESSES) -> None:
        self._make, self._most = make, most
        self._kept: OrderedDict[str, Kept] = OrderedDict()

    def __len__(self) -> int:
        return len(self._kept)

    def __getitem__(self, address: str) -> Kept:
        if address not in self._kept:
            self._kept[address] = self._make()
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        self._kept.move_to_end(address)
        return self._kept[address]


class Limiter:
    """What each address has used of the limits."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.wrong_guesses = ByAddress(lambda: Bucket(*limits.wrong_guesses))
        self.new_tables = ByAddress(lambda: Bucket(*limits.new_tables))
        self.pages = ByAddress(lambda: Bucket(*limits.pages))
        self.handshakes = ByAddress(lambda: Bucket(*limits.handshakes))
        # Apart, so that a party's page loads do not hold up its games.
        self.frame_paces = ByAddress(lambda: Pace(limits.share))
        self.opening_paces = ByAddress(lambda: Pace(limits.share))
        self.lanes = ByAddress(lambda: Lanes.each_with(*limits.slow_work))
        self.outboxes = Outboxes(limits.unsent_bytes)
        self.unseated = 0
        self._connections = Counter[str]()
        self._total = 0

    def has_room_for(self, address: str) -> bool:
        return (
            self._connections[address] < self.limits.connections_an_address
            and self._total < self.limits.connections
            and self.unseated < self.limits.unseated
        )

    def count(self, address: str, change: int) -> None:
        self._total += change
        self._connections[address] += change
        if not self._connections[address]:
            del self._connections[address]


def client_address(peer: str, forwarded: Iterable[str], proxies: Iterable[IPv4Network | IPv6Network]) -> str:
    """Whom the limits count against: the nearest hop that is not a named proxy. An IPv6 host owns its /64."""

    def is_proxy(ip: Ip) -> bool:
        return any(ip in network for network in proxies)

    hops = [hop for header in forwarded for hop in header.split(",")]
    client = parse_ip(peer)
    while client and hops and is_proxy(client):
        hop = hops.pop().strip()
        if not (further := parse_ip(hop) or parse_ip(hop.rpartition(":")[0])):  # some proxies add the port
            break
        client = further
    return str(ip_network((client, 64), strict=False) if client and client.version == 6 else client)
