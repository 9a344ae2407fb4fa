"""A consistent copy of a running server's games, and the way back from one."""

import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from revolver_server.store import folder, schema
from revolver_shared.failure import Failure


def back_up(data: Path, out: BinaryIO) -> None:
    database = data / folder.DATABASE
    with folder.explained(data), tempfile.TemporaryDirectory(dir=data) as scratch:
        if not database.exists():
            raise Failure("no_database", path=data)
        copy = Path(scratch, "backup")
        with closing(schema.read_only(database)) as db:
            db.execute("VACUUM INTO ?", (str(copy),))
        with copy.open("rb") as file:
            shutil.copyfileobj(file, out)


def restore(data: Path, backup: BinaryIO) -> Path | None:
    """Returns the folder into which the games that were there have been moved."""
    lock = folder.hold(data)
    try:
        with folder.explained(data), tempfile.TemporaryDirectory(dir=data) as scratch:
            copy = Path(scratch, "backup")
            copy.touch(0o600)
            with copy.open("wb") as file:
                shutil.copyfileobj(backup, file)
            _check(copy)
            aside = _set_aside(data)
            copy.replace(data / folder.DATABASE)
            return aside
    finally:
        lock.release()


def _check(copy: Path) -> None:
    try:
        with closing(schema.read_only(copy)) as db:
            is_whole = schema.version_of(copy) and db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.Error:
        is_whole = False
    if not is_whole:
        raise Failure("bad_backup")


def _set_aside(data: Path) -> Path | None:
    files = list(data.glob(f"{folder.DATABASE}*"))
    if not files:
        return None
    aside = Path(tempfile.mkdtemp(prefix=time.strftime("before-restore-%Y%m%d-"), dir=data))
    for file in files:
        file.replace(aside / file.name)
    return aside
