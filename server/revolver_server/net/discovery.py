"""Announces the server, and its open tables, by mDNS."""

import asyncio
import logging
from contextlib import suppress

from zeroconf import Error as ZeroconfError
from zeroconf import ServiceInfo

from revolver_server.tables.lobby import Lobby
from revolver_shared.mdns import open_mdns
from revolver_shared.network import reachable_addresses
from revolver_shared.wire.protocol import PROTOCOL, SERVICE

log = logging.getLogger(__name__)

RECHECK_SECONDS = 3  # how soon a change of address is noticed
CHANGE_SECONDS = 0.05  # between one table's announcement and the next, however fast tables open
LONGEST_PROPERTY = 255  # bytes, with its name


class Announcer:
    """Keeps the announcements true as tables open and addresses change."""

    def __init__(self, lobby: Lobby, server_id: str, bound_to: str, port: int) -> None:
        self._lobby, self._server_id, self._bound_to, self._port = lobby, server_id, bound_to, port

    async def run(self) -> None:
        while True:
            addresses = reachable_addresses(self._bound_to)
            if addresses:
                try:
                    await self._announce_at(addresses)
                    continue
                except (OSError, ZeroconfError) as error:
                    log.warning("cannot announce on this network (%s); players can type the address", error)
            while addresses == reachable_addresses(self._bound_to):
                await asyncio.sleep(RECHECK_SECONDS)

    async def _announce_at(self, addresses: list[str]) -> None:
        """Returns when the machine's addresses change."""
        async with open_mdns(self._bound_to) as mdns:
            await mdns.async_register_service(self._service(addresses), cooperating_responders=True)
            listed: dict[str, ServiceInfo] = {}
            while addresses == reachable_addresses(self._bound_to):
                self._lobby.announced_changed.clear()
                tables = self._lobby.announced()
                for code in listed.keys() - tables.keys():
                    await mdns.async_unregister_service(listed.pop(code))
                    await asyncio.sleep(CHANGE_SECONDS)
                for code in tables.keys() - listed.keys():
                    listed[code] = self._service(addresses, code=code, name=tables[code])
                    await mdns.async_register_service(listed[code], cooperating_responders=True)
                    await asyncio.sleep(CHANGE_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(RECHECK_SECONDS):
                        await self._lobby.announced_changed.wait()
                await asyncio.sleep(CHANGE_SECONDS)

    def _service(self, addresses: list[str], **table: str) -> ServiceInfo:
        label = f"{table.get('code', 'server')}-{self._server_id}"
        return ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            port=self._port,
            properties={
                "protocol": str(PROTOCOL),
                "server": self._server_id,
                "addresses": _as_property(addresses),
                **table,
            },
            server=f"revolver-noir-{self._server_id}.local.",
            parsed_addresses=addresses,
        )


def _as_property(addresses: list[str]) -> str:
    """As many of the best as fit in a property."""
    room = LONGEST_PROPERTY - len("addresses=")
    return (",".join(addresses) + ",")[: room + 1].rpartition(",")[0]
