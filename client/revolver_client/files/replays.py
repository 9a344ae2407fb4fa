"""Replay files. Of a game, only one ending counts: the one that its server last told."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from revolver_client.files.home import (
    LATEST_DATE,
    editing_lock,
    read_versioned,
    rename,
    replays_folder,
    write_private,
)
from revolver_client.files.replay_names import UNDONE, files_of, in_a_name, is_undone
from revolver_client.files.upgrade import upgrade
from revolver_shared.failure import Failure
from revolver_shared.wire.encoding import encode
from revolver_shared.wire.events import Event
from revolver_shared.wire.record import RECORD_VERSION, Record

LARGEST_REPLAY = 2**25  # bytes


def save_record(record: Record, code: str, seat: int | None) -> Path:
    """`seat` is the player's own, or None for a watcher. Each seat of a game has one file, and keeps it."""
    ended_at = record.get("ended_at", 0)
    day = time.strftime("%Y-%m-%d", time.localtime(ended_at if 0 < ended_at <= LATEST_DATE else None))
    path = replays_folder() / f"{day}-{in_a_name(code)}.json"
    try:
        with editing_lock("replays"):
            earlier = dict(_saved_with(code))
            same = [file for file, saved in earlier.items() if _is_same_ending(saved, record)]
            own = [file for file in same if seat is None or earlier[file].get("seat") in (None, seat)]
            path = _counted(own[0]) if own else _unused(path)
            if not own or (seat is not None and _is_outdated(earlier[own[0]], record)):
                write_private(path, {**json.loads(encode(record)), "seat": seat})
            for file in earlier.keys() - same:
                if set(_names(earlier[file])) == set(_names(record)):
                    _undo(file)
    except OSError as error:
        raise Failure("unwritable_file", path=path, detail=error.strerror or error) from None
    return path


def undo_ending(code: str, opponent: str) -> bool:
    """Stop counting the ending of a game that is going on again, but keep its file. False if it has none."""
    with suppress(OSError), editing_lock("replays"):
        counted = [file for file, _ in _saved_with(code, opponent) if not is_undone(file.name)]
        for file in counted:
            _undo(file)
        return bool(counted)
    return False


def load_record(path: Path) -> Record:
    return upgrade(checked_record(read_versioned(path, RECORD_VERSION, LARGEST_REPLAY), path))


def checked_record(data: dict[str, Any], path: Path) -> Record:
    try:
        return _adapter().validate_python(data)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Failure("damaged_file", path=path, detail=place) from None


@cache
def _adapter() -> TypeAdapter[Record]:
    return TypeAdapter(Record)


def _saved_with(code: str, *players: str) -> Iterator[tuple[Path, Record]]:
    """A code alone does not tell the game: every server draws its own, and draws an old one again."""
    for path in files_of(code):
        with suppress(Failure):
            if set(players) <= set(_names(saved := load_record(path))):
                yield path, saved


def _names(record: Record) -> list[str]:
    return [deck["name"] for deck in record["steps"][-1]["decks"]]


def _is_outdated(saved: Record, record: Record) -> bool:
    """It does not say whose it is, or one of its players has changed their name since."""
    return saved.get("seat") is None or _names(saved) != _names(record)


def _is_same_ending(one: Record, other: Record) -> bool:
    """Judged by what every release records alike."""

    def course(record: Record) -> tuple[object, ...]:
        events = [Event.from_json(event) for step in record["steps"] for event in step["events"]]
        return record["winner"], events

    if "ended_at" in one and "ended_at" in other:
        return one["ended_at"] == other["ended_at"] and course(one) == course(other)
    return _names(one) == _names(other) and course(one) == course(other)


def _undo(path: Path) -> None:
    if not is_undone(path.name):
        rename(path, _unused(path, UNDONE))


def _counted(path: Path) -> Path:
    """The file, under a name with which it counts."""
    if not is_undone(path.name):
        return path
    rename(path, counted := _unused(path.with_stem(path.stem.removesuffix(UNDONE))))
    return counted


def _unused(path: Path, mark: str = "") -> Path:
    stems = chain([path.stem], (f"{path.stem}-{number}" for number in count(2)))
    return next(each for stem in stems if not (each := path.with_stem(stem + mark)).exists())
