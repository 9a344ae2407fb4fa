"""The data folder, which one server at a time may hold."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from revolver_shared.errors import Failure

DATABASE = "games.sqlite3"


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Failure("data_folder", path=folder, detail=getattr(error, "strerror", None) or error) from None


def hold(folder: Path) -> BaseFileLock:
    """The system lets go of the lock when the process dies, however it dies."""
    with explained(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = FileLock(folder / "lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise Failure("folder_in_use", path=folder) from None
    return lock
