"""Saves and loads tables. The plain methods block on the disk, so call them on a thread."""

import hashlib
import itertools
import sqlite3
import threading
import time
from collections.abc import Awaitable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from revolver_server import rules
from revolver_server.game.table import Entry, Offer, ShownTo, Table, Terms
from revolver_server.store import folder, schema
from revolver_server.store.writer import ActionRow, Statement, Writer
from revolver_shared.actions import Action
from revolver_shared.encoding import encode
from revolver_shared.mansion import Mansion, mansion_adapter
from revolver_shared.messages import ChatLine

DAY = 86_400
UNJOINED_LASTS = 14 * DAY
ABANDONED_LASTS = 180 * DAY  # from the last action
CHAT_KEPT = 100  # a game's last lines
CALL_OFF = "call_off"  # in the log, in place of an action's kind


class Listing(NamedTuple):
    """A table in the lobby."""

    code: str
    name0: str
    name1: str | None
    clock: float | None
    notebook: int
    strength: int | None
    seated_at: int


class Store:
    """A data folder's games. It holds the folder until it is closed."""

    def __init__(self, data: Path) -> None:
        self._lock = folder.hold(data)
        try:
            with folder.explained(data):
                db = schema.open_database(data / folder.DATABASE)
                self._reader = schema.read_only(data / folder.DATABASE)
                self._reader.row_factory = sqlite3.Row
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
        terms, match = table.terms, table.match
        digest, json = _packed(terms.mansion)
        row = {
            "id": table.id,
            "code": table.code,
            "rules": match.game.version,
            "mansion": digest,
            "coin": match.game.coin,
            "notebook": terms.notebook,
            "clock": terms.clock,
            "strength": terms.strength,
            "lesson": terms.lesson,
            "listed": terms.listed,
            "lobby": terms.lobby,
            **_by_seat("name", match.names),
            **_by_seat("key", table.token_hashes),
            **_by_seat("score", table.score_before),
            "seated_at": _now(),
        }
        statements: list[Statement] = [
            ("INSERT OR IGNORE INTO mansions (digest, json) VALUES (?, ?)", (digest, json)),
            (f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()]),
        ]
        if follows:
            carry_chat = (
                "INSERT INTO chat (game, number, seq, seat, text)"
                " SELECT ?, number, 0, seat, text FROM chat WHERE game = ?"
            )
            statements.append(("UPDATE games SET rematch = ? WHERE id = ?", (table.code, follows.id)))
            statements.append((carry_chat, (table.id, follows.id)))
        return self._writer.commit(*statements)

    def add_guest(self, table: Table, name: str, hashed: bytes) -> Awaitable[None]:
        sql = "UPDATE games SET name1 = ?, key1 = ?, seated_at = ? WHERE id = ?"
        return self._writer.commit((sql, (name, hashed, _now(), table.id)))

    def add_action(
        self, table: Table, seq: int, entry: Entry, is_last: bool, after_failure: bool
    ) -> Awaitable[None]:
        """A write that was reported as failed may be on the disk all the same, with the game's end."""
        kind, room = entry.action or (CALL_OFF, None)
        row = ActionRow(
            game=table.id,
            seq=seq,
            seat=entry.seat,
            kind=kind,
            room=room,
            by_clock=int(entry.by_clock),
            at=_now(),
        )
        if not (is_last or after_failure):
            return self._writer.commit(action=row)
        if table.match.is_waiting:  # withdrawn, and left to expire like any table that nobody joined
            return self._writer.commit(
                ("UPDATE games SET lobby = NULL WHERE id = ?", (table.id,)), action=row
            )
        ending = ("UPDATE games SET ended_at = ? WHERE id = ?", (row.at if is_last else None, table.id))
        return self._writer.commit(ending, action=row)

    def add_chat(self, table: Table, line: ChatLine) -> Awaitable[None]:
        number = table.said + 1
        return self._writer.commit(
            (
                "INSERT OR REPLACE INTO chat (game, number, seq, seat, text) VALUES (?, ?, ?, ?, ?)",
                (table.id, number, line["seq"], line["seat"], line["text"]),
            ),
            ("DELETE FROM chat WHERE game = ? AND number <= ?", (table.id, number - CHAT_KEPT)),
        )

    def add_offer(self, table: Table, offer: Offer) -> Awaitable[None]:
        sql = "UPDATE games SET offer_seat = ?, offer_key = ? WHERE id = ?"
        return self._writer.commit((sql, (offer.seat, offer.token_hash, table.id)))

    def mark_hinted(self, table: Table) -> Awaitable[None]:
        return self._writer.commit(("UPDATE games SET hinted = 1 WHERE id = ?", (table.id,)))

    def delete(self, codes: Iterable[str], follows: Table | None = None) -> Awaitable[None]:
        """`follows` is the game whose rematch this was."""
        steps = (
            "DELETE FROM actions WHERE game = (SELECT id FROM games WHERE code = ?)",
            "DELETE FROM chat WHERE game = (SELECT id FROM games WHERE code = ?)",
            "DELETE FROM games WHERE code = ?",
        )
        statements: list[Statement] = [(sql, (code,)) for code in codes for sql in steps]
        if follows:
            statements.append(("UPDATE games SET rematch = NULL WHERE id = ?", (follows.id,)))
        return self._writer.commit(*statements)

    def token_hashes(self, code: str) -> list[bytes]:
        """Without the cost of loading the game. Empty if there is no such game."""
        rows = self._read("SELECT key0, key1 FROM games WHERE code = ?", code)
        return _taken_seats(rows[0], "key") if rows else []

    def created_with(self, hashed: bytes) -> str | None:
        """The code of the newest unfinished game whose first seat has that token."""
        rows = self._read(
            "SELECT code FROM games WHERE key0 = ? AND ended_at IS NULL ORDER BY id DESC LIMIT 1", hashed
        )
        return rows[0]["code"] if rows else None

    def listings(self, shown_to: ShownTo, is_open: bool, most: int) -> list[Listing]:
        """Newest first. It reads an index, so the number of stored games makes no difference."""
        rows = self._read(
            f"SELECT {', '.join(Listing._fields)} FROM games INDEXED BY in_lobby"
            " WHERE lobby = ? AND (name1 IS NULL) = ? AND ended_at IS NULL"
            " ORDER BY seated_at DESC, id DESC LIMIT ?",
            shown_to,
            is_open,
            most,
        )
        return [Listing(*row) for row in rows]

    def load(self, code: str) -> Table | None:
        rows = self._read(
            "SELECT id, rules, (SELECT json FROM mansions WHERE digest = mansion) AS mansion, coin, notebook,"
            " clock, strength, lesson, listed, lobby, name0, name1, key0, key1, score0, score1, rematch,"
            " offer_seat, offer_key, (SELECT ifnull(max(number), 0) FROM chat WHERE game = id) AS said"
            " FROM games WHERE code = ?",
            code,
        )
        if not rows:
            return None
        row = rows[0]
        if not 1 <= row["rules"] <= rules.RULES_VERSION:
            raise ValueError(f"game {row['id']} was played by version {row['rules']} of the rules")
        terms = Terms(
            mansion=_unpacked(row["mansion"]),
            notebook=bool(row["notebook"]),
            clock=row["clock"],
            strength=row["strength"],
            lesson=row["lesson"],
            listed=bool(row["listed"]),
            lobby=row["lobby"],
        )
        table = Table(
            id=row["id"],
            code=code,
            terms=terms,
            match=terms.new_match(row["coin"], _taken_seats(row, "name"), row["rules"]),
            token_hashes=_taken_seats(row, "key"),
            score_before=(row["score0"], row["score1"]),
            rematch=row["rematch"],
            offer=Offer(row["offer_seat"], row["offer_key"]) if row["offer_key"] else None,
            said=row["said"],
        )
        table.replay(self.log(table))
        return table

    def log(self, table: Table) -> list[Entry]:
        rows = self._read(
            "SELECT seq, seat, kind, room, by_clock FROM actions WHERE game = ? ORDER BY seq", table.id
        )
        if rows and rows[-1]["seq"] != len(rows):
            raise ValueError(f"the log of game {table.id} has a gap")
        return [
            Entry(seat, None if kind == CALL_OFF else Action(kind, room), bool(by_clock))
            for _, seat, kind, room, by_clock in rows
        ]

    def chat(self, table: Table) -> list[ChatLine]:
        rows = self._read(
            "SELECT seat, text, seq FROM chat WHERE game = ? AND number <= ? ORDER BY number",
            table.id,
            table.said,
        )
        return [ChatLine(seat=seat, text=text, seq=seq) for seat, text, seq in rows]

    def closing_facts(self, table: Table) -> tuple[int | None, bool]:
        """When a finished game ended, and whether its player took a hint."""
        ((ended_at, hinted),) = self._read("SELECT ended_at, hinted FROM games WHERE id = ?", table.id)
        return ended_at, bool(hinted)

    def overdue(self, now: float) -> dict[str, bool]:
        """The codes of the tables that have outlasted their time, and whether each game was begun."""
        rows = self._read(
            "SELECT code, name1 FROM games WHERE ended_at IS NULL AND seated_at < ?1 AND (name1 IS NULL"
            " OR ?2 > ifnull((SELECT at FROM actions WHERE game = id ORDER BY seq DESC LIMIT 1), seated_at))"
            " LIMIT 5000",
            now - UNJOINED_LASTS,
            now - ABANDONED_LASTS,
        )
        return {row["code"]: row["name1"] is not None for row in rows}

    def _read(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._reading:
            self._check()
            return self._reader.execute(sql, values).fetchall()


def _by_seat(column: str, values: Iterable[object]) -> dict[str, object]:
    return {f"{column}{seat}": value for seat, value in enumerate(values)}


def _taken_seats(row: sqlite3.Row, column: str) -> list[Any]:
    return [value for seat in (0, 1) if (value := row[f"{column}{seat}"])]


def _now() -> int:
    return int(time.time())


@lru_cache(maxsize=16)
def _packed(mansion: Mansion) -> tuple[str, str]:
    json = encode(mansion)
    return hashlib.sha256(json).hexdigest()[:16], json.decode()


@lru_cache(maxsize=16)
def _unpacked(json: str) -> Mansion:
    return mansion_adapter().validate_json(json)
