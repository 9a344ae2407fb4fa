"""The player's seats, in files that only this user can read.

Those of finished games are kept apart, since the first release would offer them as unfinished.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from revolver_client.credentials import Credentials
from revolver_client.files.expiry import DAY, Overdue, next_mark
from revolver_client.files.home import (
    LATEST_DATE,
    editing_lock,
    home,
    read_versioned,
    set_aside,
    write_private,
)
from revolver_client.language.words import Words
from revolver_shared.failure import Failure
from revolver_shared.protocol import token_hash

if TYPE_CHECKING:  # a player with no seats need not wait for it
    from pydantic import TypeAdapter

VERSION = 1
LARGEST_FILE = 2**25

_SPARE_FIELDS = ("server", "opponent", "is_practice", "is_gone", "is_joining", "overdue", "seen")


class _File(NamedTuple):
    name: str
    lasts: float  # seconds from a seat's last saving

    @property
    def path(self) -> Path:
        return home() / f"{self.name}.json"

    def keeps_for(self, seat: "SavedSeat") -> float:
        """An offer that waits on a server can begin a game at any time, and only this seat leads there."""
        has_offered = seat.seen and seat.seen.rematch == "offered" and not seat.embedded
        return _UNFINISHED.lasts if has_offered else self.lasts


_UNFINISHED = _File("seats", 365 * DAY)  # twice as long as a server keeps an abandoned game
_FINISHED = _File("finished-seats", 14 * DAY)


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
class Seen:
    """How a game stood when its player last looked."""

    seq: int = 0  # actions
    said: int = 0  # lines of chat, through the series
    turn: int = 0
    is_my_move: bool = False  # a start, an answer and a retreat count too
    rematch: Literal["offered", "asked"] | None = None  # an offer that waits: the player's, or the other's


@dataclass(frozen=True)
class SavedSeat:
    """One entry of a seats file."""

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
    seen: Seen | None = None
    is_finished: bool = False  # its replay is saved; it is kept to hear of chat and of a rematch

    @property
    def credentials(self) -> Credentials:
        return Credentials(self.code, self.token, self.server)

    def describe(self, say: Words) -> str:
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.saved_at))
        name = say("computer") if self.is_practice else self.opponent
        return say("menu.game" if name else "menu.unjoined_game", name=name, code=self.code, date=date)


def saved_seats() -> list[SavedSeat]:
    """Best first: seats that no other terminal is playing, and among those the latest."""
    seats, unreadable = _read(_UNFINISHED)
    if unreadable and not seats:
        raise Failure("damaged_file", path=_UNFINISHED.path, detail="seats")
    tomorrow = time.time() + DAY  # a later date than this was a wrong one
    return sorted(
        seats, key=lambda seat: (seat.is_gone, is_held(seat), seat.saved_at > tomorrow, -seat.saved_at)
    )


def finished_seats() -> list[SavedSeat]:
    """Of recent games against people, latest first. A file that cannot be read has none."""
    with suppress(Failure):
        seats, now = _read(_FINISHED)[0], time.time()
        recent = [seat for seat in seats if now < seat.saved_at + _FINISHED.keeps_for(seat)]
        return sorted(recent, key=lambda seat: -seat.saved_at)
    return []


def find(token: str) -> SavedSeat | None:
    """Finished or not. None too if its file cannot be read."""
    for file in (_UNFINISHED, _FINISHED):
        with suppress(Failure):
            if found := [seat for seat in _read(file)[0] if seat.token == token]:
                return found[0]
    return None


def save(seat: SavedSeat) -> None:
    """In the file that `is_finished` says, and then out of the other."""
    file, other = (_FINISHED, _UNFINISHED) if seat.is_finished else (_UNFINISHED, _FINISHED)
    with _editing(file) as seats:
        seats[seat.token] = replace(seat, saved_at=time.time(), overdue=None)
    _remove(seat, other)


def forget(seat: SavedSeat) -> None:
    """Finished or not."""
    _remove(seat, _UNFINISHED)
    _remove(seat, _FINISHED)
    _remove_lock(seat)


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


def _remove_lock(seat: SavedSeat) -> None:
    with suppress(OSError):
        Path(_lock(seat).lock_file).unlink()


def _remove(seat: SavedSeat, file: _File) -> None:
    try:
        stored, _ = _read(file)
    except Failure:  # so nobody is offered the seat from there
        return
    if any(each.token == seat.token for each in stored):
        with _editing(file) as seats:
            seats.pop(seat.token, None)


def _read(file: _File) -> tuple[list[SavedSeat], list[object]]:
    """The seats, and the entries that are none. Those stay in the file, for their owner to mend."""
    path = file.path
    if not path.exists():
        return [], []
    entries = read_versioned(path, VERSION, LARGEST_FILE).get("seats")
    if not isinstance(entries, list):
        raise Failure("damaged_file", path=path, detail="seats")
    seats = [_seat_in(_mended(entry, file)) for entry in entries]
    unreadable = [entry for entry, seat in zip(entries, seats, strict=True) if not seat]
    return list(filter(None, seats)), unreadable


def _seat_in(entry: object) -> SavedSeat | None:
    """As it is, or else without the spare fields that do not fit."""
    import msgspec

    with suppress(msgspec.ValidationError):  # the first screen need not wait for the more forgiving reader
        return msgspec.convert(entry, SavedSeat)
    from pydantic import ValidationError

    try:
        return _adapter().validate_python(entry)
    except ValidationError as error:
        spoilt = {field for each in error.errors() for field in each["loc"][:1] if field in _SPARE_FIELDS}
    if spoilt and isinstance(entry, dict):
        return _seat_in({field: value for field, value in entry.items() if field not in spoilt})
    return None


@cache
def _adapter() -> "TypeAdapter[SavedSeat]":
    from pydantic import TypeAdapter

    return TypeAdapter(SavedSeat)


def _mended(entry: object, file: _File) -> object:
    """A game can go on without its date or its opponent's name, and on another port."""
    if not isinstance(entry, dict):
        return entry
    entry = {key: value for key, value in entry.items() if value is not None}
    entry["is_finished"] = file is _FINISHED
    if not (isinstance(date := entry.get("saved_at"), int | float) and 0 <= date <= LATEST_DATE):
        entry["saved_at"] = 0
    if isinstance(own := entry.get("embedded"), dict) and own.get("port") not in range(65536):
        entry["embedded"] = {**own, "port": 0}
    return entry


def _unexpired(seats: list[SavedSeat], file: _File) -> Iterator[SavedSeat]:
    for seat in seats:
        mark = next_mark(seat.overdue, seat.saved_at, file.keeps_for(seat))
        if mark and mark.may_be_deleted:
            _remove_lock(seat)
        else:
            yield replace(seat, overdue=mark)


@contextmanager
def _editing(file: _File) -> Iterator[dict[str, SavedSeat]]:
    path = file.path
    try:
        with editing_lock(file.name):
            try:
                stored, unreadable = _read(file)
            except Failure as failure:
                if failure.cause != "damaged_file":
                    raise
                set_aside(path)
                stored, unreadable = [], []
            seats = {seat.token: seat for seat in _unexpired(stored, file)}
            yield seats
            write_private(path, {"version": VERSION, "seats": [*map(asdict, seats.values()), *unreadable]})
    except OSError as error:
        raise Failure("unwritable_file", path=path, detail=error.strerror or error) from None
