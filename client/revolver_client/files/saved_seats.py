"""The seats of unfinished games, in a file that only this user can read."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from revolver_client.files.expiry import DAY, Overdue, next_mark
from revolver_client.files.home import editing_lock, home, read_versioned, set_aside, write_private
from revolver_client.language.words import Words
from revolver_shared.failure import Failure
from revolver_shared.protocol import token_hash

VERSION = 1
LARGEST_FILE = 2**25
KEPT_SECONDS = 365 * DAY  # twice as long as a server keeps an abandoned game
LATEST_DATE = 2**34  # every system can show a date up to this


@dataclass(frozen=True)
class Embedded:
    """How to reopen the server that this client was running itself."""

    folder: str  # where it was last; it may have moved since, with the home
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
    is_joining: bool = False  # `join` was sent with this token, and its answer has not come
    saved_at: float = 0
    overdue: Overdue | None = None

    def describe(self, say: Words) -> str:
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.saved_at))
        name = say("computer") if self.is_practice else self.opponent
        return say("menu.game" if name else "menu.unjoined_game", name=name, code=self.code, date=date)


def saved_seats() -> list[SavedSeat]:
    """Best first: seats that no other terminal is playing, and among those the latest."""
    seats, unreadable = _read()
    if unreadable and not seats:
        raise Failure("damaged_file", path=home() / "seats.json", detail="seats")
    tomorrow = time.time() + DAY  # a later date than this was a wrong one
    return sorted(
        seats, key=lambda seat: (seat.is_gone, is_held(seat), seat.saved_at > tomorrow, -seat.saved_at)
    )


def save(seat: SavedSeat) -> None:
    with _editing() as seats:
        seats[seat.token] = replace(seat, saved_at=time.time(), overdue=None)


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


def _read() -> tuple[list[SavedSeat], list[object]]:
    """The seats, and the entries that are none. Those stay in the file, for their owner to mend."""
    path = home() / "seats.json"
    if not path.exists():
        return [], []
    from pydantic import TypeAdapter, ValidationError

    entries = read_versioned(path, VERSION, LARGEST_FILE).get("seats")
    if not isinstance(entries, list):
        raise Failure("damaged_file", path=path, detail="seats")
    adapter, seats, unreadable = TypeAdapter(SavedSeat), [], []
    for entry in entries:
        try:
            seats.append(adapter.validate_python(_mended(entry)))
        except ValidationError:
            unreadable.append(entry)
    return seats, unreadable


def _mended(entry: object) -> object:
    """A game can go on without its date or its opponent's name, and on another port."""
    if not isinstance(entry, dict):
        return entry
    entry = {key: value for key, value in entry.items() if value is not None}
    if not _is_within(entry.get("saved_at"), LATEST_DATE):
        entry["saved_at"] = 0
    if isinstance(own := entry.get("embedded"), dict) and not _is_within(own.get("port"), 65535):
        entry["embedded"] = {**own, "port": 0}
    return entry


def _is_within(number: object, most: int) -> bool:
    return isinstance(number, int | float) and 0 <= number <= most


def _unexpired(seats: list[SavedSeat]) -> Iterator[SavedSeat]:
    for seat in seats:
        mark = next_mark(seat.overdue, seat.saved_at, KEPT_SECONDS)
        if not (mark and mark.may_be_deleted):
            yield replace(seat, overdue=mark)


@contextmanager
def _editing() -> Iterator[dict[str, SavedSeat]]:
    path = home() / "seats.json"
    try:
        with editing_lock("seats"):
            try:
                stored, unreadable = _read()
            except Failure as failure:
                if failure.cause != "damaged_file":
                    raise
                set_aside(path)
                stored, unreadable = [], []
            seats = {seat.token: seat for seat in _unexpired(stored)}
            yield seats
            write_private(path, {"version": VERSION, "seats": [*map(asdict, seats.values()), *unreadable]})
    except OSError as error:
        raise Failure("unwritable_file", path=path, detail=error.strerror or error) from None
