"""Commits on its own thread, so that the disk holds up no table. Writes that queue up share a sync."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple

from revolver_shared.errors import Refused

log = logging.getLogger(__name__)

Statement = tuple[str, Sequence[object]]


class Write(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class Writer:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[Write | None] = SimpleQueue()
        self._is_failing = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def commit(self, *statements: Statement) -> asyncio.Future[None]:
        """Done when all are durable. If they are not, none happened, and it raises `unavailable`."""
        done = self._loop.create_future()
        self._queue.put(Write(statements, done))
        return done

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(1.5)

    def _run(self) -> None:
        while True:
            taken = [self._queue.get()]
            while not self._queue.empty():
                taken.append(self._queue.get())
            if batch := [write for write in taken if write]:
                self._commit(batch)
            if None in taken:
                return self._db.close()

    def _commit(self, batch: list[Write]) -> None:
        try:
            self._db.execute("BEGIN IMMEDIATE")
            for write in batch:
                for statement in write.statements:
                    self._db.execute(*statement)
            self._db.execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):
                self._db.rollback()
            if len(batch) > 1 and not isinstance(error, sqlite3.OperationalError):
                for write in batch:  # not the disk's fault: find the one to blame
                    self._commit([write])
                return
            self._report(batch, error)
        else:
            self._report(batch, None)

    def _report(self, batch: list[Write], error: Exception | None) -> None:
        if self._is_failing != (error is not None):
            self._is_failing = error is not None
            log.warning(
                f"cannot write to the database: {error}" if error else "the database takes writes again"
            )
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(_settle, batch, error is None)


def _settle(batch: list[Write], is_durable: bool) -> None:
    for _, done in batch:
        if done.cancelled():
            continue
        if is_durable:
            done.set_result(None)
        else:
            done.set_exception(Refused("unavailable", "The server cannot save just now. Try again."))
