"""The database's layout, and the way from any older one to it."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from revolver_shared.failure import Failure

APPLICATION_ID = 0x52564E52  # "RVNR"

# The schema's version is the number of these that have run. Only ever append.
MIGRATIONS = (
    """
    CREATE TABLE server (id TEXT NOT NULL);
    INSERT INTO server (id) VALUES (lower(hex(randomblob(8))));

    CREATE TABLE mansions (digest TEXT PRIMARY KEY, json TEXT NOT NULL);

    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        rules INTEGER NOT NULL,
        mansion TEXT NOT NULL REFERENCES mansions,
        coin INTEGER NOT NULL CHECK (coin IN (0, 1)),
        notebook INTEGER NOT NULL,
        clock REAL,
        computer TEXT,
        listed INTEGER NOT NULL,
        name0 TEXT NOT NULL,
        name1 TEXT,
        key0 BLOB NOT NULL,
        key1 BLOB,
        score0 INTEGER NOT NULL,
        score1 INTEGER NOT NULL,
        rematch TEXT,
        seated_at INTEGER NOT NULL,
        ended_at INTEGER
    );
    CREATE INDEX unfinished ON games (seated_at) WHERE ended_at IS NULL;

    CREATE TABLE actions (
        game INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        room TEXT,
        by_clock INTEGER NOT NULL,
        at INTEGER NOT NULL,
        PRIMARY KEY (game, seq)
    ) WITHOUT ROWID;
    """,
    # `computer`, which held a level's name, is not used after this.
    """
    ALTER TABLE games ADD COLUMN strength INTEGER;
    ALTER TABLE games ADD COLUMN lesson INTEGER;
    UPDATE games SET strength = CASE computer WHEN 'easy' THEN 1 WHEN 'normal' THEN 3 ELSE 6 END
        WHERE computer IS NOT NULL;
    """,
    """
    ALTER TABLE games ADD COLUMN lobby TEXT;
    ALTER TABLE games ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN offer_seat INTEGER;
    ALTER TABLE games ADD COLUMN offer_key BLOB;
    CREATE INDEX in_lobby ON games (lobby, name1 IS NULL, seated_at)
        WHERE lobby IS NOT NULL AND ended_at IS NULL;
    CREATE INDEX by_creator ON games (key0) WHERE ended_at IS NULL;

    CREATE TABLE chat (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    """,
)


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
    db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA page_size = 1024")  # each action dirties a page, so small ones are cheaper
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        for number, script in enumerate(migrations[version:], version + 1):
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}"
            db.executescript(f"BEGIN IMMEDIATE; {script}; {stamp}; COMMIT")
        db.executescript("BEGIN IMMEDIATE; UPDATE server SET id = id; ROLLBACK")  # fails if read-only
    except BaseException:
        db.close()
        raise
    return db
