"""What an operator can choose about a server."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Any

from revolver_shared.protocol import DEFAULT_PORT
from revolver_shared.site import Site


@dataclass(frozen=True)
class Limits:
    """Set well above what a LAN party behind one address needs. A pair is a burst, and a rate a second."""

    connections_an_address: int = 512
    connections: int = 20_000
    unseated: int = 2_000
    unseated_seconds: float = 60
    tables: int = 10_000  # in memory
    watchers: int = 50  # a table
    new_tables: tuple[float, float] = (500, 1)  # an address
    wrong_guesses: tuple[float, float] = (20, 1 / 3)  # an address
    frames: tuple[float, float] = (200, 50)  # a connection; an accepted action is free, and earns two
    other_frames: tuple[float, float] = (400, 50)  # a connection: pings, stray pongs and fragments
    chat: tuple[float, float] = (20, 1)  # a connection
    pages: tuple[float, float] = (5_000, 100)  # an address: plain HTTP requests
    handshakes: tuple[float, float] = (2_000, 50)  # an address
    openings_an_address: int = 1_024  # sockets whose HTTP request is being read or answered
    openings: int = 4_096
    share: float = 0.2  # of the event loop's time, for an address's frames, and again for its openings
    slow_work: tuple[float, float] = (2, 0.1)  # an address: seconds of each kind of work on a thread
    unsent_bytes: int = 64 * 2**20  # over all connections

    @classmethod
    def lifted(cls) -> "Limits":
        """All but the cap on unsent bytes, which only a stalled client meets."""
        many = 10**9
        lifted: dict[str, Any] = {
            name: (many, many) if isinstance(limit, tuple) else many for name, limit in vars(cls()).items()
        }
        del lifted["unsent_bytes"]
        return cls(**lifted)


@dataclass(frozen=True)
class Settings:
    """How one server is set up."""

    data: Path
    host: str = ""  # every interface, IPv4 and IPv6
    port: int = DEFAULT_PORT
    spare_ports: int = 0  # how many ports after `port` may stand in for it
    mansion: Path | None = None
    password: str | None = field(default=None, repr=False)
    discovery: bool = True
    public_address: str | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    site: Site = dict  # the browser client, which the command hands in
    limits: Limits = field(default_factory=Limits)
    coin: int | None = None  # for tests and pictures; otherwise tossed for each game
