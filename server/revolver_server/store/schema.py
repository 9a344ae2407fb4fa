"""Opens a database, and brings an older one up to date."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from revolver_server.store.migrations import MIGRATIONS
from revolver_shared.failure import Failure

APPLICATION_ID = 0x52564E52  # "RVNR"


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)


def version_of(path: Path, migrations: Sequence[str] = MIGRATIONS) -> int:
    """Refuses, without writing to it, a database that is another program's or a newer release's."""
    with closing(read_only(path)) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        is_empty = not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not is_empty and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Failure("not_our_database", path=path)
    if version > len(migrations):
        raise Failure("newer_file", path=path)
    return version


def _undo_a_cut_write(path: Path) -> None:
    """A kill during the switch to WAL leaves a journal, which only a writer can roll back."""
    if path.with_name(f"{path.name}-journal").exists():
        with closing(sqlite3.connect(path)) as db:
            db.execute("SELECT 1 FROM sqlite_master")


def open_database(path: Path, migrations: Sequence[str] = MIGRATIONS) -> sqlite3.Connection:
    """For writing: a commit outlives a power cut. Each migration happens whole or not at all."""
    if not path.exists():
        path.touch(0o600)  # it holds live games' secrets
    _undo_a_cut_write(path)
    version = version_of(path, migrations)
    # The writer has a statement for each number of rows that it merges.
    db = sqlite3.connect(
        path, timeout=2, isolation_level=None, check_same_thread=False, cached_statements=400
    )
    try:
        db.execute("PRAGMA page_size = 1024")  # each action dirties a page, so small ones are cheaper
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        for number, script in enumerate(migrations[version:], version + 1):
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}"
            db.executescript(f"BEGIN IMMEDIATE; {script}; {stamp}; COMMIT")
        db.execute("PRAGMA foreign_keys = ON")  # only now, since a migration may replace a table
        db.executescript("BEGIN IMMEDIATE; UPDATE server SET id = id; ROLLBACK")  # fails if read-only
    except BaseException:
        db.close()
        raise
    return db
