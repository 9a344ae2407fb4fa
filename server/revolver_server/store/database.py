"""The open database of a data folder."""

import sqlite3
import threading
import time
from collections.abc import Awaitable
from pathlib import Path

from revolver_server.game.steps import Now
from revolver_server.store import folder, schema
from revolver_server.store.writer import Statement, Writer

# The server looks at its uptime every minute. So a longer gap than this means that it was frozen or asleep.
LONGEST_GAP = 600  # seconds


class Reader:
    """A connection for one query at a time. It blocks on the disk, so call it on a thread."""

    def __init__(self, data: Path) -> None:
        self._db = schema.read_only(data / folder.DATABASE)
        self._db.row_factory = sqlite3.Row
        self._lock = threading.Lock()
        self._check = folder.write_check(data)

    def __call__(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            self._check()
            return self._db.execute(sql, values).fetchall()

    def close(self) -> None:
        with self._lock:
            self._db.close()


class Database:
    """A data folder's database, with its uptime. It holds the folder until it is closed."""

    def __init__(self, data: Path) -> None:
        self._lock = folder.hold(data)
        try:
            with folder.explained(data):
                db = schema.open_database(data / folder.DATABASE)
                self.read = Reader(data)
                self.read_slowly = Reader(data)  # for long queries, so that they hold up no other
                self.server_id: str
                self.server_id, served = db.execute("SELECT id, uptime FROM server").fetchone()
        except BaseException:
            self._lock.release()
            raise
        self._last_look = (time.monotonic(), float(served))  # when, and the uptime then
        self._writer = Writer(db, folder.write_check(data))
        self.commit = self._writer.commit

    def now(self) -> Now:
        looked_at, uptime = self._last_look
        moment = time.monotonic()
        uptime += min(moment - looked_at, LONGEST_GAP)
        self._last_look = (moment, uptime)  # one value, since any thread may ask
        return Now(int(time.time()), int(uptime))

    def save_uptime(self) -> Awaitable[None]:
        return self.commit(("UPDATE server SET uptime = ?", (self.now().uptime,)))

    def save_address(self, address: str) -> Awaitable[None]:
        """Notes where players reach this server, for the links that the `admin` command makes."""
        return self.commit(("UPDATE server SET address = ?", (address,)))

    def close(self) -> None:
        self.read.close()
        self.read_slowly.close()
        self._writer.close()
        self._lock.release()


def inserting(table: str, **row: object) -> Statement:
    return f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()]


def updating(table: str, id: object, **changes: object) -> Statement:
    return f"UPDATE {table} SET {' = ?, '.join(changes)} = ? WHERE id = ?", [*changes.values(), id]
