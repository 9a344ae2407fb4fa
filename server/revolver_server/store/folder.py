"""The data folder, which one server at a time may hold."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from filelock import BaseFileLock, FileLock, Timeout

from revolver_shared.failure import Failure

DATABASE = "games.sqlite3"
SCRATCH = "unfinished-restore"


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Failure("data_folder", path=folder, detail=getattr(error, "strerror", None) or error) from None


def hold(folder: Path) -> BaseFileLock:
    """The system lets go of the lock when the process dies, however it dies."""
    with explained(folder):
        refuse_network_share(folder)
        folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = FileLock(folder / "lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise Failure("folder_in_use", path=folder) from None
    shutil.rmtree(folder / SCRATCH, ignore_errors=True)  # what a killed restore has left
    return lock


def refuse_network_share(folder: Path) -> None:
    """SQLite cannot share its index through one. A mapped drive resolves to its share."""
    if is_network_share(folder) or is_network_share(folder.resolve()):
        raise Failure("network_share", path=folder)


def is_network_share(path: PurePath) -> bool:
    """Only Windows names them in the path."""
    drive = path.drive.upper()
    return drive.startswith("\\\\") and (drive[2] not in "?." or drive.startswith("UNC", 4))


def write_check(folder: Path) -> Callable[[], None]:
    """Call the result before each use of the open database.

    SQLite maps its index into memory, and writes there even to read. On a disk that has turned read-only,
    that would not fail but kill the process.
    """
    index = folder / f"{DATABASE}-shm"
    watched = str(index if index.exists() else folder / DATABASE)

    def check() -> None:
        if not os.access(watched, os.W_OK):
            raise sqlite3.OperationalError("the data folder is read-only, or gone")

    return check
