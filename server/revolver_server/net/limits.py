"""Counts what each address and connection uses, in bounded memory."""

import time
from collections import Counter, OrderedDict
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_network

from revolver_server.settings import Limits
from revolver_shared.network import Ip, parse_ip

MOST_ADDRESSES = 10_000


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

    def give_back(self) -> None:
        self.level += 1

    def is_empty(self) -> bool:
        self.take(0)
        return self.level < 1


class Buckets:
    """A bucket for each address. Past `most`, the longest unused is forgotten."""

    def __init__(self, size: tuple[float, float], most: int = MOST_ADDRESSES) -> None:
        self._size, self._most = size, most
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def __len__(self) -> int:
        return len(self._buckets)

    def __getitem__(self, address: str) -> Bucket:
        bucket = self._buckets.setdefault(address, Bucket(*self._size))
        self._buckets.move_to_end(address)
        if len(self._buckets) > self._most:
            self._buckets.popitem(last=False)
        return bucket


class Limiter:
    """What each address has used of the limits."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.wrong_guesses = Buckets(limits.wrong_guesses)
        self.new_tables = Buckets(limits.new_tables)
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
