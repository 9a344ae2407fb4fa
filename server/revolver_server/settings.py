"""What an operator can choose about a server."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Any

from revolver_shared.site import Site
from revolver_shared.wire.protocol import DEFAULT_PORT
from revolver_shared.wire.record import Record


@dataclass(frozen=True)
class Limits:
    """Set well above what a LAN party behind one address needs. A pair is a burst, and a rate a second."""

    connections_an_address: int = 512
    connections: int = 20_000
    unseated: int = 2_000
    unseated_seconds: float = 60
    openings_an_address: int = 1_024  # sockets whose HTTP request is being read or answered
    openings: int = 4_096
    tables: int = 10_000  # in memory
    watchers: int = 50  # a table
    unsent_bytes: int = 64 * 2**20  # over all connections
    chat: tuple[float, float] = (20, 1)  # a seat, through all its rematches

    # For each connection.
    frames: tuple[float, float] = (200, 50)  # an accepted action is free, and earns two
    stray_bytes: tuple[float, float] = (64 * 1024, 300)  # pings, and all else that is no request, or not yet

    # For each address.
    http_requests: tuple[float, float] = (10_000, 200)
    handshakes: tuple[float, float] = (2_000, 50)
    wrong_guesses: tuple[float, float] = (20, 1 / 3)
    new_tables: tuple[float, float] = (500, 1)
    new_players: tuple[float, float] = (60, 1 / 60)  # and their links and new names
    listed_tables: tuple[float, float] = (10, 2 / 86_400)  # later ones give way in a list that is full
    walkouts: tuple[float, float] = (5, 1 / 60)  # seats taken from the lobby, and left before the game began
    share: float = 0.2  # of the event loop's time, for its frames
    slow_work: tuple[float, float] = (2, 0.1)  # seconds of each kind of work on a thread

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
    alerts_url: str | None = field(default=None, repr=False)  # of an ntfy server
    alerts_public_url: str | None = None  # where phones find it, if that is elsewhere
    site: Site = dict  # the browser client, which the command hands in
    # The games against the computer of the one person who plays on this server, newest first.
    replays: Callable[[], Iterable[Record]] = tuple
    limits: Limits = field(default_factory=Limits)
    coin: int | None = None  # for tests and pictures; otherwise tossed for each game
