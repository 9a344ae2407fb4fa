"""A consistent copy of a server's games, which needs no room in their folder, and the way back from one.

A backup in a file is a database. One in a stream is that database in gzip and then base64, because some
shells, such as PowerShell 5, take whatever passes through `>` or `|` for text, and ruin anything else.
"""

import base64
import binascii
import gzip
import io
import os
import shutil
import sqlite3
import stat
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from revolver_server.store import folder, schema
from revolver_shared.disk import sync, sync_names
from revolver_shared.failure import Failure

LARGEST_IN_MEMORY = 128 * 2**20

_SQLITE_MAGIC = b"SQLite format 3\0"
_JOURNALS = ("-wal", "-journal")  # a file with such an ending is part of the database that it lies beside


class Restored(NamedTuple):
    """What a restore has done."""

    games: int  # that the backup held
    set_aside: Path | None  # the database that it replaced


def back_up_to_file(data: Path, file: Path) -> None:
    """Writes a backup that appears whole, or not at all."""
    with _reading(data) as db, _vacuumed(db, file.parent, shown=file) as copy:
        _sync_file(copy)
        copy.replace(file)
        sync_names(file.parent)


def back_up_to_stream(data: Path, out: BinaryIO) -> None:
    """Writes a backup as text. The database is let go first, so a slow reader holds up no server."""
    packed = io.BytesIO()
    with _reading(data) as db, _snapshot(db, data) as database, gzip.open(packed, "wb", 1) as packing:
        shutil.copyfileobj(database, packing)
    rest = memoryview(base64.encodebytes(packed.getbuffer()))
    while rest:
        rest = rest[out.write(rest) :]
    with suppress(io.UnsupportedOperation):  # it has no descriptor
        if stat.S_ISREG(os.fstat(out.fileno()).st_mode):
            sync(out.fileno())


def restore(data: Path, backup: BinaryIO, read_from: Path | None = None) -> Restored:
    """Puts a backup in place of the folder's games. Any journal beside `read_from` is read too.

    One rename makes the change, so a kill or a power cut at any point leaves the old games or the new.
    """
    lock, scratch = folder.hold(data), data / folder.SCRATCH
    try:
        with folder.explained(data):
            scratch.mkdir(0o700)
            copy = scratch / "backup"
            with _new_private(copy) as file:
                shutil.copyfileobj(backup, file)
            if not _is_database(copy):
                _unpack(copy)
            elif read_from:
                _copy_journals(read_from.resolve(), copy)
            games = _checked_count(copy)
            _sync_file(copy)
            aside = _set_aside(data, scratch / "old")
            _clear_journals(data)
            copy.replace(data / folder.DATABASE)
            sync_names(data)
            return Restored(games, aside)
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
def _snapshot(db: sqlite3.Connection, data: Path) -> Iterator[BinaryIO]:
    """The database's bytes: from memory if possible, since the temporary folder may be full too."""
    (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    if size <= LARGEST_IN_MEMORY and hasattr(db, "serialize"):  # SQLite can be built without it
        with folder.explained(data):
            if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
            content = db.serialize()
        yield io.BytesIO(content)
    else:
        scratch = Path(tempfile.gettempdir())
        with _vacuumed(db, scratch, shown=scratch) as copy, copy.open("rb") as file:
            yield file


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


def _new_private(path: Path) -> BinaryIO:
    path.touch(0o600)
    return path.open("wb")


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def _unpack(copy: Path) -> None:
    """Turns a streamed backup into its database. base64 passes over a BOM, CRs, and UTF-16's zeros."""
    try:
        packed = io.BytesIO(base64.b64decode(copy.read_bytes()))
        with gzip.open(packed) as database, copy.open("wb") as file:
            shutil.copyfileobj(database, file)
    except (binascii.Error, gzip.BadGzipFile, zlib.error, EOFError):
        raise Failure("bad_backup") from None


def _checked_count(copy: Path) -> int:
    """Makes the copy one file, refuses it unless it is a whole database of ours, and counts its games."""
    try:
        _take_in_journals(copy)
        with closing(_interruptible(schema.read_only(copy))) as db:
            if schema.version_of(copy) and db.execute("PRAGMA integrity_check").fetchone() == ("ok",):
                return int(db.execute("SELECT count(*) FROM games").fetchone()[0])
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:  # no fault of the backup's
            raise
    raise Failure("bad_backup")


def _set_aside(data: Path, draft: Path) -> Path | None:
    """Copies the folder's database to a subfolder, as one file that can be restored in its turn."""
    database, copy = data / folder.DATABASE, draft / folder.DATABASE
    if not any(_beside(database, ending).exists() for ending in ("", *_JOURNALS)):
        return None
    _copy_whole(database, copy)
    try:
        _take_in_journals(copy)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:  # damaged, so its remains are kept exactly as they are
        _copy_whole(database, copy)
    for part in draft.iterdir():
        _sync_file(part)
    sync_names(draft)
    aside = draft.rename(data / f"before-restore-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")
    sync_names(data)
    return aside / folder.DATABASE


def _copy_whole(database: Path, copy: Path) -> None:
    shutil.rmtree(copy.parent, ignore_errors=True)
    copy.parent.mkdir(0o700)
    _copy_part(database, copy)
    _copy_journals(database, copy)


def _copy_journals(database: Path, copy: Path) -> None:
    for ending in _JOURNALS:
        _copy_part(_beside(database, ending), _beside(copy, ending))


def _copy_part(part: Path, copy: Path) -> None:
    if part.is_file():
        with part.open("rb") as source, _new_private(copy) as file:
            shutil.copyfileobj(source, file)


def _take_in_journals(copy: Path) -> None:
    """Makes a database that nobody else has open into one file."""
    if not (copy.exists() and copy.stat().st_size):  # SQLite would delete the journals, unread
        raise sqlite3.DatabaseError("the database is empty")
    with closing(sqlite3.connect(copy)) as db:
        db.execute("PRAGMA journal_mode = DELETE")


def _clear_journals(data: Path) -> None:
    """Folds the journals into the old database. Left beside the new one, they would be played into that."""
    database = data / folder.DATABASE
    if database.exists():
        try:
            with closing(sqlite3.connect(database)) as db:
                db.execute("PRAGMA checkpoint_fullfsync = ON")
                is_busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # damaged, which may be the reason for this restore
            is_busy = False
        if is_busy:
            raise Failure("folder_in_use", path=data)
    for ending in (*_JOURNALS, "-shm"):
        _beside(database, ending).unlink(missing_ok=True)
    sync_names(data)


def _beside(database: Path, ending: str) -> Path:
    return database.with_name(database.name + ending)


def _sync_file(path: Path) -> None:
    with path.open("r+b") as file:
        sync(file.fileno())
