"""What was asked for on the command line, or by the variables that stand in for it."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TextIO

from revolver_client.files.home import home
from revolver_client.language.bidi import Bidi
from revolver_shared.wire.protocol import DEFAULT_PORT

if TYPE_CHECKING:  # a server need not load it
    from revolver_client.files.saved_seats import SavedSeat

PlayerCommand = Literal["practice", "host", "join", "watch", "resume", "learn", "replay", "standings"]
Period = Literal["tonight", "month", "all"]
OperatorCommand = Literal["serve", "admin", "health", "backup", "restore", "mansion", "games"]


@dataclass(frozen=True)
class Options:
    """Every subcommand's options. A subcommand's parser sets only its own."""

    command: PlayerCommand | OperatorCommand | None = None  # None for the menu
    typed: frozenset[str] = frozenset()  # the fields that came from the command line itself

    # The player
    name: str | None = None
    lang: str | None = None
    bidi: Bidi | None = None
    plain: bool = False
    ascii: bool = False
    pace: float = 1.0

    # A new table
    lesson: int = 1
    level: int = 3
    clock: float | None = None
    days: int | None = None
    challenge: str | None = None  # the name of the one player who may join
    no_notebook: bool = False
    unlisted: bool = False
    open: bool = False  # it is shown in its server's lobby

    # Where to go, or what to open
    server: str | None = None
    address: str | None = field(default=None, repr=False)  # either may hold a private link
    code: str | None = field(default=None, repr=False)
    seat: "SavedSeat | None" = None  # that was chosen from a list
    file: Path = Path()
    replay_file: Path | None = None
    json: bool = False
    period: Period = "all"  # of the standings

    # A server
    data: Path | None = None
    mansion: Path | None = None
    host: str = ""
    port: int | None = None
    password: str | None = field(default=None, repr=False)
    no_discovery: bool = False
    public_address: str | None = None
    no_rate_limits: bool = False
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    alerts_url: str | None = field(default=None, repr=False)  # it may hold a password
    alerts_public_url: str | None = None

    # What `admin` is to do, and to what
    task: Literal["list", "remove", "link"] | None = None
    table: str | None = None
    player: str = ""

    def bidi_for(self, stream: TextIO, remembered: Bidi | None) -> Bidi:
        """What is remembered is about the player's terminal, and not about a pipe."""
        return self.bidi or (stream.isatty() and remembered) or "logical"

    @property
    def server_data(self) -> Path:
        """The folder of a server that runs alone."""
        return self.data or home() / "server"

    @property
    def server_port(self) -> int:
        return DEFAULT_PORT if self.port is None else self.port
