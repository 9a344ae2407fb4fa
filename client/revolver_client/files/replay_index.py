"""What each replay file tells at a glance, kept in an index so that a file is read only once.

The files are the truth. An entry counts only while its file's size and time are unchanged, so an index that
is stale, damaged, missing or written by another console costs nothing but time.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from revolver_client.files.home import LARGEST_REPLAY, LATEST_DATE, home, replays_folder, write_private
from revolver_shared.failure import Failure
from revolver_shared.levels import STRENGTH_OF, STRONGEST, WEAKEST, Level

VERSION = 1
FILE_NAME = "replay-index.json"

_Seat = Literal[0, 1]
_Strength = Annotated[int, Meta(ge=WEAKEST, le=STRONGEST)]


class Summary(Struct, array_like=True, frozen=True, gc=False):
    """One game."""

    names: tuple[str, str]
    seat: _Seat | None  # the player's own; None if they watched, or the file does not tell
    winner: _Seat | None
    strength: _Strength | None  # of the computer, in seat 1
    is_hinted: bool
    turns: int
    ended_at: Annotated[int, Meta(ge=0, le=LATEST_DATE)]  # 0 if the file does not tell


class Entry(Struct, array_like=True, gc=False):
    """One file."""

    size: int
    changed_ns: int
    summary: Summary | None  # None for a lesson, a game that was called off, or a file that is no replay


class _Index(Struct):
    version: int
    files: dict[str, Entry]


class _Replay(Struct, gc=False):
    """The little of a record that is needed. The rest is skipped, not built."""

    format: Literal["revolver-noir-replay"]
    winner: _Seat | None
    steps: Annotated[list[Raw], Meta(min_length=1)]
    version: Literal[1] = 1
    computer: Level | None = None
    strength: _Strength | None = None
    lesson: int | None = None
    ending: str = ""
    ended_at: int = 0
    hinted: bool = False
    seat: _Seat | UnsetType | None = UNSET


class _Deck(Struct, gc=False):
    name: str


class _Step(Struct, gc=False):
    turn: int
    decks: tuple[_Deck, _Deck]


_read_replay = msgspec.json.Decoder(_Replay).decode
_read_step = msgspec.json.Decoder(_Step).decode
_NOT_AS_EXPECTED = (msgspec.DecodeError, ValueError, RecursionError)


def entries() -> dict[str, Entry]:
    """By file name. A file that cannot be read just now is left out."""
    known, found = _stored(), {}
    for file in _files():
        with suppress(OSError, Failure):
            status, entry = file.stat(), known.get(file.name)
            if not entry or (entry.size, entry.changed_ns) != (status.st_size, status.st_mtime_ns):
                summary = _summary_in(file.path) if status.st_size <= LARGEST_REPLAY else None
                entry = Entry(status.st_size, status.st_mtime_ns, summary)
            found[file.name] = entry
    if found != known:
        with suppress(OSError):
            write_private(home() / FILE_NAME, msgspec.to_builtins(_Index(VERSION, found)))
    return found


def _stored() -> dict[str, Entry]:
    try:
        index = msgspec.json.decode((home() / FILE_NAME).read_bytes(), type=_Index)
    except (OSError, *_NOT_AS_EXPECTED):
        return {}
    return index.files if index.version == VERSION else {}


def _files() -> list[os.DirEntry[str]]:
    try:
        with os.scandir(replays_folder()) as folder:
            return [file for file in folder if file.name.lower().endswith(".json") and file.is_file()]
    except OSError:
        return []


def _summary_in(path: str) -> Summary | None:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (ten thousand of those take their time)
        content = file.read()
    with suppress(*_NOT_AS_EXPECTED):
        return _summary_of(content)
    return _summary_in_odd(Path(path))


def _summary_in_odd(path: Path) -> Summary | None:
    """The slow reader forgives more, such as an editor's encoding or a newer release's fields."""
    from revolver_client.files.replays import load_record
    from revolver_shared.encoding import encode

    try:
        return _summary_of(encode(load_record(path)))
    except _NOT_AS_EXPECTED:
        return None
    except Failure as failure:
        if failure.cause == "unreadable_file":
            raise
        return None


def _summary_of(content: bytes) -> Summary | None:
    replay = _read_replay(content)
    if replay.lesson or replay.ending == "called_off":
        return None
    last = _read_step(replay.steps[-1])
    strength = replay.strength or (STRENGTH_OF[replay.computer] if replay.computer else None)
    untold_seat: _Seat | None = 0 if strength else None  # the first release did not save it
    return Summary(
        (last.decks[0].name, last.decks[1].name),
        untold_seat if replay.seat is UNSET else replay.seat,
        replay.winner,
        strength,
        replay.hinted,
        last.turn,
        replay.ended_at if 0 < replay.ended_at <= LATEST_DATE else 0,
    )
