"""A consistent copy of a server's games, which needs no room in their folder, and the way back from one."""

import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from revolver_server.store import folder, schema
from revolver_shared.failure import Failure

LARGEST_IN_MEMORY = 128 * 2**20

_PARTS = [folder.DATABASE + ending for ending in ("", "-wal", "-journal")]  # together they are the database


def back_up_to_file(data: Path, file: Path) -> None:
    """The file appears whole, or not at all."""
    with _reading(data) as db, _vacuumed(db, file.parent, shown=file) as copy:
        _sync_file(copy)
        copy.replace(file)
        _sync_names(file.parent)


def back_up_to_stream(data: Path, out: BinaryIO) -> None:
    """The database is let go before the first byte is written, so a slow reader holds up no server."""
    with ExitStack() as stack:
        with _reading(data) as db:
            size = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            if size.fetchone()[0] <= LARGEST_IN_MEMORY:
                with folder.explained(data):
                    if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                        raise sqlite3.DatabaseError("the database is damaged")
                    chunks = iter([db.serialize()])
            else:
                scratch = Path(tempfile.gettempdir())
                copy = stack.enter_context(_vacuumed(db, scratch, shown=scratch))
                file = stack.enter_context(copy.open("rb"))
                chunks = iter(lambda: file.read(2**20), b"")
        for chunk in chunks:
            rest = memoryview(chunk)
            while rest:
                rest = rest[out.write(rest) :]


def restore(data: Path, backup: BinaryIO) -> Path | None:
    """Returns the folder that now has the games that were there.

    One rename makes the change, so a kill or a power cut at any point leaves the old games or the new.
    """
    lock, scratch = folder.hold(data), data / folder.SCRATCH
    try:
        with folder.explained(data):
            scratch.mkdir(0o700)
            copy = scratch / "backup"
            copy.touch(0o600)
            with copy.open("wb") as file:
                shutil.copyfileobj(backup, file)
            _check(copy)
            _sync_file(copy)
            aside = _copy_aside(data, scratch / "old")
            _fold_into_one_file(data)
            copy.replace(data / folder.DATABASE)
            _sync_names(data)
            return aside
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.release()


@contextmanager
def _reading(data: Path) -> Iterator[sqlite3.Connection]:
    database = data / folder.DATABASE
    with ExitStack() as stack:
        with folder.explained(data):
            folder.refuse_network_share(data)
            if not database.exists():
                raise Failure("no_database", path=data)
            try:
                db = stack.enter_context(closing(schema.read_only(database)))
                db.execute("PRAGMA user_version")
            except sqlite3.OperationalError:
                # With no server running, a reader has to make the -shm file, and a full disk has no room.
                # The folder's own lock can stand in for it.
                stack.close()
                stack.callback(folder.hold(data).release)
                unlocked = "win32-none" if sys.platform == "win32" else "unix-none"
                uri = f"{database.resolve().as_uri()}?mode=ro&vfs={unlocked}"
                db = stack.enter_context(closing(sqlite3.connect(uri, uri=True)))
                db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version")
            db.execute("SELECT 1 FROM sqlite_master").fetchall()
        yield _interruptible(db)


@contextmanager
def _vacuumed(db: sqlite3.Connection, parent: Path, shown: Path) -> Iterator[Path]:
    """A compact copy, in a folder that is removed afterwards."""
    with tempfile.TemporaryDirectory(prefix="unfinished-backup-", dir=parent) as scratch:
        copy = Path(scratch, "backup").absolute()
        copy.touch(0o600)
        try:
            db.execute("VACUUM INTO ?", (str(copy),))
        except sqlite3.Error as error:
            raise Failure("backup_failed", path=shown, detail=error) from None
        yield copy


def _interruptible(db: sqlite3.Connection) -> sqlite3.Connection:
    """Python handles a signal only between its own steps, so a long statement must come back for some."""
    db.set_progress_handler(lambda: None, 100_000)
    return db


def _check(copy: Path) -> None:
    try:
        with closing(_interruptible(schema.read_only(copy))) as db:
            is_whole = schema.version_of(copy) and db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.Error:
        is_whole = False
    if not is_whole:
        raise Failure("bad_backup")


def _copy_aside(data: Path, draft: Path) -> Path | None:
    parts = [name for name in _PARTS if (data / name).exists()]
    if not parts:
        return None
    draft.mkdir(0o700)
    for name in parts:
        _sync_file(shutil.copyfile(data / name, draft / name))
    _sync_names(draft)
    aside = draft.rename(data / f"before-restore-{time.strftime('%Y%m%d')}-{os.urandom(4).hex()}")
    _sync_names(data)
    return aside


def _fold_into_one_file(data: Path) -> None:
    """A -wal file that was left beside the new database would be played into it."""
    database = data / folder.DATABASE
    if database.exists():
        try:
            with closing(sqlite3.connect(database)) as db:
                is_busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # damaged, which may be the reason for this restore
            is_busy = False
        if is_busy:
            raise Failure("folder_in_use", path=data)
    for name in (*_PARTS[1:], f"{folder.DATABASE}-shm"):
        (data / name).unlink(missing_ok=True)
    _sync_names(data)


def _sync_file(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _sync_names(parent: Path) -> None:
    with suppress(OSError):  # Windows and some file systems cannot sync a folder
        descriptor = os.open(parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
