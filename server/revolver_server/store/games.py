"""Saves and loads tables. The plain methods block on the disk, so call them on a thread."""

import hashlib
import itertools
import threading
import time
from collections.abc import Awaitable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from revolver_server.game.table import Entry, Table, Terms
from revolver_server.rules import RULES_VERSION
from revolver_server.store import folder, schema
from revolver_server.store.writer import Statement, Writer
from revolver_shared.actions import Action
from revolver_shared.mansion import Mansion, mansion_adapter

DAY = 86_400
UNJOINED_LASTS = 2 * DAY
ABANDONED_LASTS = 180 * DAY  # from the last action


class Store:
    def __init__(self, data: Path) -> None:
        self._lock = folder.hold(data)
        try:
            with folder.explained(data):
                db = schema.open_database(data / folder.DATABASE)
                self._reader = schema.read_only(data / folder.DATABASE)
                self.server_id: str = db.execute("SELECT id FROM server").fetchone()[0]
                self.ids = itertools.count(
                    db.execute("SELECT ifnull(max(id), 0) + 1 FROM games").fetchone()[0]
                )
        except BaseException:
            self._lock.release()
            raise
        self._reading = threading.Lock()
        self._check = folder.write_check(data)
        self._writer = Writer(db, self._check)

    def close(self) -> None:
        with self._reading:
            self._reader.close()
        self._writer.close()
        self._lock.release()

    def add_table(self, table: Table, follows: Table | None = None) -> Awaitable[None]:
        mansion, notebook, clock, computer, listed = table.terms
        digest, json = _packed(mansion)
        game = (
            *(table.id, table.code, RULES_VERSION, digest, table.coin, notebook, clock, computer, listed),
            *(*table.names, None)[:2],
            *(*table.keys, None)[:2],
            *(*table.score, None, _now(), None),
        )
        statements: list[Statement] = [
            ("INSERT OR IGNORE INTO mansions VALUES (?, ?)", (digest, json)),
            (f"INSERT INTO games VALUES ({', '.join('?' * len(game))})", game),
        ]
        if follows:
            statements.append(("UPDATE games SET rematch = ? WHERE id = ?", (table.code, follows.id)))
        return self._writer.commit(*statements)

    def add_guest(self, table: Table, name: str, key: bytes) -> Awaitable[None]:
        sql = "UPDATE games SET name1 = ?, key1 = ?, seated_at = ? WHERE id = ?"
        return self._writer.commit((sql, (name, key, _now(), table.id)))

    def add_action(self, table: Table, seq: int, entry: Entry, is_last: bool) -> Awaitable[None]:
        row = (table.id, seq, entry.seat, *entry.action, int(entry.by_clock), _now())
        ending = [("UPDATE games SET ended_at = ? WHERE id = ?", (_now(), table.id))] if is_last else []
        return self._writer.commit(*ending, action=row)

    def delete(self, codes: Iterable[str]) -> Awaitable[None]:
        steps = (
            "DELETE FROM actions WHERE game = (SELECT id FROM games WHERE code = ?)",
            "DELETE FROM games WHERE code = ?",
        )
        return self._writer.commit(*((sql, (code,)) for code in codes for sql in steps))

    def keys(self, code: str) -> list[bytes]:
        """The token hashes of a game, without the cost of loading it. Empty if there is no such game."""
        return [
            key
            for row in self._read("SELECT key0, key1 FROM games WHERE code = ?", code)
            for key in row
            if key
        ]

    def load(self, code: str) -> Table | None:
        rows = self._read(
            "SELECT id, rules, (SELECT json FROM mansions WHERE digest = mansion), coin, notebook, clock,"
            " computer, listed, name0, name1, key0, key1, score0, score1, rematch, ended_at"
            " FROM games WHERE code = ?",
            code,
        )
        if not rows:
            return None
        game, rules, mansion, coin, notebook, clock, computer, listed, *seats, rematch, ended_at = rows[0]
        if rules != RULES_VERSION:
            raise ValueError(f"game {game} was played by version {rules} of the rules")
        terms = Terms(_unpacked(mansion), bool(notebook), clock, computer, bool(listed))
        names, keys = list(filter(None, seats[0:2])), list(filter(None, seats[2:4]))
        table = Table(game, code, terms, coin, names, keys, (seats[4], seats[5]), rematch)
        table.replay(self.log(table))
        if ended_at and not table.match.game.over:
            raise ValueError(f"the log of game {game} is cut short")
        return table

    def log(self, table: Table) -> list[Entry]:
        rows = self._read(
            "SELECT seq, seat, kind, room, by_clock FROM actions WHERE game = ? ORDER BY seq", table.id
        )
        if rows and rows[-1][0] != len(rows):
            raise ValueError(f"the log of game {table.id} has a gap")
        return [Entry(seat, Action(kind, room), bool(by_clock)) for _, seat, kind, room, by_clock in rows]

    def expired(self, now: float) -> list[str]:
        rows = self._read(
            "SELECT code FROM games WHERE ended_at IS NULL AND seated_at < ?1 AND (name1 IS NULL OR ?2 >"
            " ifnull((SELECT at FROM actions WHERE game = id ORDER BY seq DESC LIMIT 1), seated_at))"
            " LIMIT 5000",
            now - UNJOINED_LASTS,
            now - ABANDONED_LASTS,
        )
        return [code for (code,) in rows]

    def _read(self, sql: str, *values: object) -> list[Any]:
        with self._reading:
            self._check()
            return self._reader.execute(sql, values).fetchall()


def _now() -> int:
    return int(time.time())


@lru_cache(maxsize=16)
def _packed(mansion: Mansion) -> tuple[str, str]:
    json = mansion_adapter().dump_json(mansion, exclude_none=True)
    return hashlib.sha256(json).hexdigest()[:16], json.decode()


@lru_cache(maxsize=16)
def _unpacked(json: str) -> Mansion:
    return mansion_adapter().validate_json(json)
