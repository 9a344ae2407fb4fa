"""Listens for the servers and tables that are announced on this network. All of it is untrusted."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from revolver_shared.address import Address
from revolver_shared.network import Interface, interfaces, nearest_first, parse_ip
from revolver_shared.text import LONGEST_NAME, printable
from revolver_shared.wire.protocol import SERVICE, is_code

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

MOST_HEARD = 200
MOST_ADDRESSES = 8


class Announcement(NamedTuple):
    """A server, or an open table, that was heard of by mDNS."""

    server: str
    addresses: tuple[Address, ...]
    code: str  # empty for a server's own announcement
    host: str  # the player who is waiting


class Nearby:
    """What is being announced at present."""

    def __init__(self) -> None:
        self._heard: dict[str, Announcement] = {}
        self._own = interfaces()
        self._has_changed = asyncio.Event()
        self._lookups: set[asyncio.Task[None]] = set()

    @property
    def tables(self) -> list[Announcement]:
        return [each for each in self._heard.values() if each.code]

    @property
    def servers(self) -> list[Announcement]:
        return [each for each in self._heard.values() if not each.code]

    def addresses_of(self, server_id: str) -> list[Address]:
        return [address for each in self.servers if each.server == server_id for address in each.addresses]

    async def wait_for(self, is_enough: Callable[[], object], seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not is_enough():
                    self._has_changed.clear()
                    await self._has_changed.wait()

    def _changed(self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: object) -> None:
        from zeroconf import ServiceStateChange

        if state_change is ServiceStateChange.Removed:
            self._heard.pop(name, None)
            self._has_changed.set()
        elif len(self._heard) + len(self._lookups) < MOST_HEARD:
            lookup = asyncio.create_task(self._look_up(zeroconf, name))
            self._lookups.add(lookup)
            lookup.add_done_callback(self._lookups.discard)

    async def _look_up(self, zeroconf: "Zeroconf", name: str) -> None:
        from zeroconf import Error
        from zeroconf.asyncio import AsyncServiceInfo

        with suppress(Error):
            service = AsyncServiceInfo(SERVICE, name)
            is_complete = await service.async_request(zeroconf, 3000)
            if is_complete and (announcement := read_announcement(service, self._own)):
                self._heard[name] = announcement
                self._has_changed.set()


def read_announcement(service: "ServiceInfo", own: list[tuple[str, Interface]]) -> Announcement | None:
    """`own` are this machine's interfaces."""

    def text(key: bytes, longest: int = LONGEST_NAME) -> str:
        return printable((service.properties.get(key) or b"").decode(errors="replace"))[:longest]

    # Address records come in any order, so a server also lists its addresses best first.
    heard = dict.fromkeys(map(parse_ip, [*text(b"addresses", 255).split(","), *service.parsed_addresses()]))
    # Another machine's loopback is not ours to knock on.
    hosts = nearest_first([ip for ip in heard if ip and not (ip.is_loopback or ip.is_unspecified)], own)
    if not hosts or not service.port or (text(b"code") and not is_code(text(b"code"))):
        return None
    addresses = tuple(Address(str(host), service.port) for host in hosts[:MOST_ADDRESSES])
    return Announcement(text(b"server"), addresses, text(b"code"), text(b"name"))


@asynccontextmanager
async def listening(is_wanted: bool = True) -> AsyncIterator[Nearby | None]:
    """None where discovery is turned off, or this machine has no network for it."""
    if not is_wanted:
        yield None
        return
    from zeroconf.asyncio import AsyncServiceBrowser

    from revolver_shared.mdns import open_mdns

    try:
        mdns = open_mdns()
    except OSError:
        yield None
        return
    nearby = Nearby()
    async with mdns, AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[nearby._changed]):
        try:
            yield nearby
        finally:
            for lookup in nearby._lookups:
                lookup.cancel()
