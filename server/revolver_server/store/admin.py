"""What the `admin` command reads and writes. It needs no lock on the folder, so a server may be running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from revolver_server.store import folder, schema
from revolver_server.store.database import inserting
from revolver_server.store.migrations import MIGRATIONS
from revolver_server.store.players import StoredLink
from revolver_shared.failure import Failure
from revolver_shared.names import name_key

PATIENCE = 10  # seconds, for the server's own write to end


class ListedTable(NamedTuple):
    """What the operator is shown of a table. It holds no secret."""

    code: str
    seated_at: int
    is_over: bool
    name0: str
    name1: str | None


class ListedPlayer(NamedTuple):
    """What the operator is shown of a player."""

    name: str
    seen_at: int
    devices: int
    games: int


class AdminDatabase:
    """Each write is a commit of its own. None changes what a server holds in memory."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def tables(self) -> list[ListedTable]:
        """The finished ones first, and the newest last."""
        rows = self._db.execute(
            "SELECT code, seated_at, ended_at NOT NULL, name0, name1 FROM games ORDER BY ended_at IS NULL, id"
        )
        return list(map(ListedTable._make, rows))

    def players(self) -> list[ListedPlayer]:
        rows = self._db.execute(
            "SELECT name, seen_at, (SELECT count(*) FROM devices WHERE player = players.id),"
            " (SELECT count(*) FROM games WHERE player0 = players.id OR player1 = players.id)"
            " FROM players ORDER BY name_key"
        )
        return list(map(ListedPlayer._make, rows))

    def has_table(self, code: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM games WHERE code = ?", (code,)).fetchall())

    def player_named(self, name: str) -> tuple[str, str]:
        """The id and the own spelling of the player whose name reads like that."""
        rows = self._db.execute("SELECT id, name FROM players WHERE name_key = ?", (name_key(name),))
        for player, spelling in rows.fetchall():
            return player, spelling
        raise Failure("unknown_player", name=name)

    def address(self) -> str | None:
        """Where players reached the server when it was last started."""
        address: str | None = self._db.execute("SELECT address FROM server").fetchall()[0][0]
        return address

    def add_link(self, link: StoredLink) -> None:
        self._db.execute(*inserting("links", **link._asdict()))

    def order_removal(self, code: str | None, player: str | None) -> int:
        """Returns the order's number."""
        return self._db.execute(*inserting("removals", code=code, player=player)).lastrowid or 0

    def is_waiting(self, order: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM removals WHERE id = ?", (order,)).fetchall())


@contextmanager
def opened(data: Path) -> Iterator[AdminDatabase]:
    """It never upgrades a database, since an older server may be using it."""
    path = data / folder.DATABASE
    with folder.explained(data):
        folder.refuse_network_share(data)
        if not path.exists():
            raise Failure("no_database", path=data)
        if schema.version_of(path) < len(MIGRATIONS):
            raise Failure("older_database", path=data)
        with closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)) as db:
            db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
            yield AdminDatabase(db)
