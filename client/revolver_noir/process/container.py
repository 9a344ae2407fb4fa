"""What a server in a container cannot see for itself, and is told by the Dockerfile and by Compose."""

import os
from ipaddress import IPv4Network, IPv6Network

from revolver_shared import environment
from revolver_shared.failure import Failure
from revolver_shared.network import interfaces, parse_ip

Networks = tuple[IPv4Network | IPv6Network, ...]


def published_on() -> str:
    """The machine's address at which Docker publishes the port. Empty if there is no bridge."""
    return environment.word("REVOLVER_PUBLISHED_ON")


def checked_password(as_typed: str | None) -> str | None:
    """The password that Compose read, unless that is not the one in its `.env` file."""
    as_read = os.environ.get("REVOLVER_COMPOSE_PASSWORD")
    if as_read is None:  # not started by Compose
        return as_typed
    if as_typed and as_read != environment.unquoted(as_typed):
        raise Failure("compose_password")
    return as_read or None


def trusted_proxies(named: Networks) -> Networks:
    """The named proxies, and the bridge if it stands for a trusted one on the machine's loopback."""
    published = parse_ip(published_on())
    if published and published.is_loopback and any(published in network for network in named):
        return (*named, *(interface.network for _, interface in interfaces()))
    return named
