"""What an operator can choose about a server."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from revolver_shared.protocol import DEFAULT_PORT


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
    frames: tuple[float, float] = (200, 50)  # a connection; accepted actions are not counted
    chat: tuple[float, float] = (20, 1)  # a connection

    @classmethod
    def lifted(cls) -> "Limits":
        many = 10**12
        return cls(many, many, many, 10**8, many, many, *[(many, many)] * 4)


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
    limits: Limits = field(default_factory=Limits)
    coin: int | None = None  # the tutorial's; otherwise tossed for each game
