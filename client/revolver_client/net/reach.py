"""Where another device can reach the server that this client is connected to."""

from contextlib import suppress

from revolver_client.net.connection import Connection
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.network import is_loopback, reachable_addresses


def addresses_to_tell(connection: Connection, bound_to: str | None = None) -> list[Address]:
    """Best first. `bound_to` is given for this client's own server."""
    is_here = bound_to is not None or is_loopback(connection.address.host)
    told = None
    with suppress(Failure):  # the server names none, or none that this release can read
        told = Address.parse(connection.public_address)
    if told and (is_here or not is_loopback(told.host)):
        return [told]
    hosts = reachable_addresses(bound_to or "") if is_here else []
    return [connection.address._replace(host=host) for host in hosts] or [connection.address]
