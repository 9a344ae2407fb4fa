"""Opens mDNS on the interfaces that can reach other machines. Slow to import."""

import sys

from zeroconf import IPVersion
from zeroconf.asyncio import AsyncZeroconf

from revolver_shared.network import reachable_addresses


def open_mdns(bound_to: str = "") -> AsyncZeroconf:
    addresses = reachable_addresses(bound_to)
    if sys.platform == "darwin":  # there a socket for both families hears no IPv4
        addresses = [address for address in addresses if ":" not in address] or addresses
    families = {IPVersion.V6Only if ":" in address else IPVersion.V4Only for address in addresses}
    if not families:
        raise OSError("this machine is on no network")
    return AsyncZeroconf(addresses, ip_version=families.pop() if len(families) == 1 else IPVersion.All)
