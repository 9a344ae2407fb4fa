"""Commits on its own thread, so that the disk holds up no table.

Writes that arrive during one commit share the next, and so share its sync.
"""

import asyncio
import logging
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from queue import SimpleQueue

from msgspec import Struct

from revolver_shared.wire.errors import Refused

log = logging.getLogger(__name__)

Statement = tuple[str, Sequence[object]]
Row = Statement  # its SQL has `VALUES {}`, and runs last, with all the rows of a commit that have that SQL

MOST_VALUES = 999  # in one statement; an older SQLite takes no more
MOST_PASSES = 4


class NotSaved(Refused):
    """A write failed, and none of it happened."""

    def __init__(self, cause: Exception) -> None:
        super().__init__("unavailable", "The server cannot save just now. Try again.")
        self.is_clash = isinstance(cause, sqlite3.IntegrityError)  # with a row that is there already


class Write(Struct):
    statements: Sequence[Statement]
    rows: Sequence[Row]
    done: asyncio.Future[None]


class Writer:
    """The database's one writer."""

    def __init__(self, db: sqlite3.Connection, check: Callable[[], None]) -> None:
        self._db, self._check = db, check
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Write] = []
        self._batches: SimpleQueue[list[Write] | None] = SimpleQueue()
        self._is_busy = False
        self._is_failing = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def commit(self, *statements: Statement, rows: Sequence[Row] = ()) -> asyncio.Future[None]:
        """Done when all is durable. If it is not, none of it happened, and it raises `NotSaved`."""
        done = self._loop.create_future()
        self._waiting.append(Write(statements, rows, done))
        if not self._is_busy:
            self._is_busy = True
            self._loop.call_soon(self._gather)
        return done

    def close(self) -> None:
        self._batches.put(None)
        self._thread.join(1.5)

    def _gather(self, seen: int = 0, passes: int = MOST_PASSES) -> None:
        """Wait while the loop keeps bringing writes, since a commit costs as much as many rows."""
        if len(self._waiting) > seen and passes:
            # Two turns of the loop: one to read a frame, and one for its handler to get here.
            self._loop.call_soon(self._loop.call_soon, self._gather, len(self._waiting), passes - 1)
            return
        self._is_busy = bool(self._waiting)
        if self._waiting:
            self._batches.put(self._waiting)
            self._waiting = []

    def _run(self) -> None:
        while batch := self._batches.get():
            errors = self._commit(batch)
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._settle, batch, errors)
        with suppress(sqlite3.Error):
            self._check()
            self._db.close()

    def _commit(self, batch: list[Write]) -> list[Exception | None]:
        try:
            self._check()
            statements = [each for write in batch for each in write.statements]
            statements += _merged_rows(batch)
            if len(statements) > 1:  # one alone is a transaction by itself
                statements = [("BEGIN IMMEDIATE", ()), *statements, ("COMMIT", ())]
            for statement in statements:
                self._db.execute(*statement)
        except Exception as error:
            with suppress(sqlite3.Error):
                self._db.rollback()
            if len(batch) == 1 or isinstance(error, sqlite3.OperationalError):
                return [error] * len(batch)
            return [self._commit([write])[0] for write in batch]  # not the disk's fault: find whose it is
        return [None] * len(batch)

    def _settle(self, batch: list[Write], errors: list[Exception | None]) -> None:
        self._gather()
        for write, error in zip(batch, errors, strict=True):
            if write.done.cancelled():
                continue
            if error:
                write.done.set_exception(NotSaved(error))
            else:
                write.done.set_result(None)
        error = errors[-1]
        if self._is_failing != (error is not None) and not isinstance(error, sqlite3.IntegrityError):
            self._is_failing = not self._is_failing
            log.warning(f"cannot write to the database: {error}" if error else "writes work again")


def _merged_rows(batch: list[Write]) -> Iterator[Statement]:
    """Many rows to a statement, because each statement has to win the interpreter's lock back."""
    by_sql = defaultdict(list)
    for write in batch:
        for sql, values in write.rows:
            by_sql[sql].append(values)
    for sql, rows in by_sql.items():
        one_row, at_once = f"({','.join('?' * len(rows[0]))})", MOST_VALUES // len(rows[0])
        for at in range(0, len(rows), at_once):
            some = rows[at : at + at_once]
            yield sql.format(",".join([one_row] * len(some))), [*chain(*some)]
