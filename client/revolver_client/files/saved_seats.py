"""The seats of unfinished games, in a file that only this user can read."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from revolver_client.files.home import home, read_versioned, set_aside, write_private
from revolver_client.language.words import Words
from revolver_shared.failure import Failure
from revolver_shared.protocol import token_hash

VERSION = 1
LARGEST_FILE = 2**25
KEPT_SECONDS = 365 * 86_400  # twice as long as a server keeps an abandoned game


@dataclass(frozen=True)
class Embedded:
    """How to reopen the server that this client was running itself."""

    folder: str
    host: str
    port: int
    password: str | None = field(default=None, repr=False)
    discovery: bool = True
    public_address: str | None = None


@dataclass(frozen=True)
class SavedSeat:
    """One entry of the seats file."""

    code: str
    token: str = field(repr=False)
    url: str
    server: str = ""  # the id under which it announces itself
    opponent: str = ""
    embedded: Embedded | None = None
    is_practice: bool = False
    is_gone: bool = False  # the server at `url` did not know it
    saved_at: float = 0

    def describe(self, say: Words) -> str:
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.saved_at))
        name = say("computer") if self.is_practice else self.opponent
        return say("menu.game" if name else "menu.unjoined_game", name=name, code=self.code, date=date)


def saved_seats() -> list[SavedSeat]:
    """Best first: seats that no other terminal is playing, and among those the latest."""
    return sorted(_read(), key=lambda seat: (seat.is_gone, is_held(seat), -seat.saved_at))


def save(seat: SavedSeat) -> None:
    with _editing() as seats:
        seats[seat.token] = replace(seat, saved_at=time.time())


def forget(seat: SavedSeat) -> None:
    with _editing() as seats:
        seats.pop(seat.token, None)
    with suppress(OSError):
        Path(_lock(seat).lock_file).unlink()


def hold(seat: SavedSeat) -> BaseFileLock | None:
    """Mark the seat as being played until the lock is released. None if it already is."""
    lock = _lock(seat)
    try:
        lock.acquire()
    except (Timeout, OSError):
        return None
    return lock


def is_held(seat: SavedSeat) -> bool:
    if lock := hold(seat):
        lock.release()
    return lock is None


def _lock(seat: SavedSeat) -> BaseFileLock:
    return FileLock(home() / "locks" / token_hash(seat.token).hex()[:12], timeout=0, thread_local=False)


def _read() -> list[SavedSeat]:
    path = home() / "seats.json"
    if not path.exists():
        return []
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(list[SavedSeat]).validate_python(
            read_versioned(path, VERSION, LARGEST_FILE).get("seats")
        )
    except ValidationError:
        raise Failure("damaged_file", path=path, detail="seats") from None


@contextmanager
def _editing() -> Iterator[dict[str, SavedSeat]]:
    path = home() / "seats.json"
    try:
        home().mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(home() / "locks" / "seats", timeout=3):
            seats = {}
            try:
                seats = {seat.token: seat for seat in _read() if seat.saved_at > time.time() - KEPT_SECONDS}
            except Failure as failure:
                if failure.cause != "damaged_file":
                    raise
                set_aside(path)
            yield seats
            write_private(path, {"version": VERSION, "seats": list(map(asdict, seats.values()))})
    except OSError as error:
        raise Failure("unwritable_file", path=path, detail=error.strerror or error) from None
