"""The player's seats, in a file that only this user can read.

A seat is the only way into its game, and a server that denies a game today may have it again tomorrow, from a
backup. So neither a server's answer nor the date ever removes one.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from filelock import BaseFileLock, FileLock, Timeout

from revolver_client.credentials import Credentials
from revolver_client.files import saved_players
from revolver_client.files.entries import read_entry
from revolver_client.files.home import LATEST_DATE, editing, home, read_list, write_private
from revolver_client.language.words import DAY, Words
from revolver_shared.failure import Failure
from revolver_shared.wire.protocol import token_hash

VERSION = 2
FILE_NAME = "seats.json"
FINISHED_FILE_NAME = "finished-seats.json"  # where version 1 kept the seats of finished games

NEWS_LASTS = 14 * DAY  # for so long, a finished game's server is asked for chat and for a rematch

_NEEDED_FIELDS = ("code", "token", "url", "embedded")  # a game can go on without any other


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
    """The way back to one game."""

    code: str
    token: str = field(repr=False)  # empty in a game that this device has yet to open, which is not saved
    url: str
    server: str = ""  # the id under which it announces itself
    opponent: str = ""
    embedded: Embedded | None = None
    is_practice: bool = False
    is_gone: bool = False  # its server did not know it, when last asked
    is_joining: bool = False  # `join` was sent with this token, and its answer has not come
    saved_at: float = 0
    seen: Seen | None = None
    is_finished: bool = False  # its replay is saved; it is kept to hear of chat and of a rematch
    next_code: str = ""  # of the rematch whose seat has taken over from this one
    went_back: bool = False  # the game had ended, but its server now has an earlier copy
    seat: int | None = None  # None until a server has said
    name: str = ""  # under which it was taken
    player: str = ""  # the id of its owner, if that is one of this home's players
    stays_apart: bool = False  # it is under another name, and whoever was asked did not claim it
    is_anothers: bool = False  # its owner is a player of some other home

    @property
    def credentials(self) -> Credentials:
        owner = saved_players.with_id(self.player)
        return Credentials(
            self.code, self.token, self.server, owner.credentials if owner else None, self.seat
        )

    def describe(self, say: Words) -> str:
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.saved_at))
        name = say("computer.name") if self.is_practice else self.opponent
        return say("menu.game" if name else "menu.unjoined_game", name=name, code=self.code, date=date)


@dataclass
class _Contents:
    """What the file holds."""

    seats: dict[str, SavedSeat] = field(default_factory=dict)  # by token
    damaged: list[object] = field(default_factory=list)  # entries that stay, for their owner to mend
    has_finished_file: bool = False  # version 1's second file has been read in


def every_seat() -> list[SavedSeat]:
    """The unfinished ones, best first, and then all the finished ones. Raises `Failure`."""
    return [*saved_seats(), *_finished()]


def seats_to_list() -> list[SavedSeat]:
    """Those that "your games" may show. A file that cannot be read has none: `problems` names it."""
    with suppress(Failure):
        return [*saved_seats(), *finished_seats()]
    return finished_seats()


def saved_seats() -> list[SavedSeat]:
    """Of unfinished games. Those that no other terminal is playing come first, and among them the latest."""
    contents = _read()
    if contents.damaged and not contents.seats:
        raise _damaged(home() / FILE_NAME)
    tomorrow = time.time() + DAY  # a later date than this was a wrong one
    return sorted(
        (seat for seat in contents.seats.values() if not seat.is_finished),
        key=lambda seat: (seat.is_gone, is_held(seat), seat.saved_at > tomorrow, -seat.saved_at),
    )


def finished_seats() -> list[SavedSeat]:
    """Of the finished games that may still bring news, latest first."""
    with suppress(Failure):
        denied = {seat.code for seat in _read().seats.values() if seat.is_gone}
        return [seat for seat in _finished() if _may_bring_news(seat, denied)]
    return []


def find(token: str) -> SavedSeat | None:
    """The seat, finished or not. None too if the file cannot be read."""
    with suppress(Failure):
        return _read().seats.get(token)
    return None


def find_place(server_id: str, code: str, number: int | None) -> SavedSeat | None:
    """A player's seat, under whichever token it was saved."""
    with suppress(Failure):
        owned = (seat for seat in _read().seats.values() if seat.player)
        return next(
            (seat for seat in owned if (seat.server, seat.code, seat.seat) == (server_id, code, number)), None
        )
    return None


def problems() -> Iterator[Failure]:
    """What keeps any seat from being read."""
    for path in (home() / FILE_NAME, home() / FINISHED_FILE_NAME):
        try:
            if not all(map(_seat_in, _entries_in(path))):
                yield _damaged(path)
        except Failure as failure:
            yield failure


def save(seat: SavedSeat) -> None:
    """Add the seat or replace it, under today's date."""
    with _editing() as seats:
        seats[seat.token] = replace(seat, saved_at=time.time())


def amend(seat: SavedSeat, /, **changes: Any) -> SavedSeat:
    """Note what a server has said of the seat. It can be asked again, so failing to write is no loss."""
    amended = replace(seat, **changes)
    if amended != seat and find(seat.token):
        with suppress(Failure), _editing() as seats:
            seats[seat.token] = replace(seats.get(seat.token, seat), **changes)
    return amended


def forget(seat: SavedSeat) -> None:
    """Delete the seat, finished or not."""
    if find(seat.token):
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


class Holder:
    """Marks one seat at a time as being played."""

    def __init__(self) -> None:
        self._token = ""
        self._lock: BaseFileLock | None = None

    def take(self, seat: SavedSeat) -> None:
        """It is tried again at each call, since another terminal may have been looking at the seat."""
        if seat.token != self._token or not self._lock:
            self.release()
            self._token, self._lock = seat.token, hold(seat)

    def release(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None


def is_held(seat: SavedSeat) -> bool:
    if lock := hold(seat):
        lock.release()
    return lock is None


def _lock(seat: SavedSeat) -> BaseFileLock:
    return FileLock(home() / "locks" / token_hash(seat.token).hex()[:12], timeout=0, thread_local=False)


def _finished() -> list[SavedSeat]:
    finished = [seat for seat in _read().seats.values() if seat.is_finished]
    return sorted(finished, key=lambda seat: -seat.saved_at)


def _may_bring_news(seat: SavedSeat, denied_codes: set[str]) -> bool:
    if seat.next_code:  # a server that has lost the rematch may have gone back to this game
        return seat.next_code in denied_codes
    # An offer that waits on a server can begin a game at any time, and only this seat leads there.
    has_offered = bool(seat.seen and seat.seen.rematch == "offered" and not seat.embedded)
    return has_offered or time.time() < seat.saved_at + NEWS_LASTS


def _read() -> _Contents:
    """Raises `Failure` for the file itself, but not for version 1's second one."""
    entries, contents = _entries_in(home() / FILE_NAME), _Contents()
    with suppress(Failure):
        finished = _entries_in(home() / FINISHED_FILE_NAME)
        entries += [{**each, "is_finished": True} if isinstance(each, dict) else each for each in finished]
        contents.has_finished_file = True
    for entry in entries:
        if not (seat := _seat_in(entry)):
            contents.damaged += [] if entry in contents.damaged else [entry]
        elif seat.token not in contents.seats:  # it is in both files after a kill in the middle of an upgrade
            contents.seats[seat.token] = seat
    return contents


def _entries_in(path: Path) -> list[object]:
    return read_list(path, VERSION, "seats")


def _damaged(path: Path) -> Failure:
    return Failure("damaged_file", path=path, detail="seats")


def _seat_in(entry: object) -> SavedSeat | None:
    if not isinstance(entry, dict):
        return None
    return read_entry(_without_impossible_numbers(entry), SavedSeat, _NEEDED_FIELDS)


def _without_impossible_numbers(entry: dict[str, Any]) -> dict[str, Any]:
    """A game can go on without its date, and on another port."""
    entry = {**entry, "saved_at": _number_or_0(entry.get("saved_at"), float, LATEST_DATE)}
    if isinstance(own := entry.get("embedded"), dict):
        entry["embedded"] = {**own, "port": _number_or_0(own.get("port"), int, 65535)}
    return entry


def _number_or_0(value: object, kind: type[float], most: int) -> float:
    import msgspec

    with suppress(msgspec.ValidationError):
        if 0 <= (number := msgspec.convert(value, kind, strict=False)) <= most:
            return number
    return 0


@contextmanager
def _editing() -> Iterator[dict[str, SavedSeat]]:
    """Version 1's second file goes only once its seats are safely in this one."""
    path = home() / FILE_NAME
    with editing(path, _read) as contents:
        yield contents.seats
        entries = [*map(asdict, contents.seats.values()), *contents.damaged]
        write_private(path, {"version": VERSION, "seats": entries})
        if contents.has_finished_file:
            with suppress(OSError):
                (home() / FINISHED_FILE_NAME).unlink()
