"""The parts of a server that answer requests."""

from typing import NamedTuple

from revolver_server.net.limits import Limiter
from revolver_server.players.alerts import Alerter
from revolver_server.players.roster import Roster
from revolver_server.players.signing_in import Reception
from revolver_server.players.standings import League
from revolver_server.tables.registry import Registry


class Services(NamedTuple):
    """What every connection shares."""

    limiter: Limiter
    registry: Registry
    roster: Roster
    reception: Reception
    league: League
    alerter: Alerter | None
    password: str | None
    is_lan_only: bool  # the server announces itself by mDNS, and has no public address
