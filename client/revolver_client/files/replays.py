"""Replay files."""

import json
import time
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from revolver_client.files.home import (
    LARGEST_REPLAY,
    LATEST_DATE,
    editing_lock,
    read_versioned,
    replays_folder,
    write_private,
)
from revolver_shared.encoding import encode
from revolver_shared.events import Event
from revolver_shared.failure import Failure
from revolver_shared.record import RECORD_VERSION, Record


def save_record(record: Record, code: str, seat: int | None) -> Path:
    """`seat` is the player's own, or None for a watcher. A game that is saved already keeps its file."""
    code = "".join(filter(str.isalnum, code))[:8]
    ended_at = record.get("ended_at", 0)
    day = time.strftime("%Y-%m-%d", time.localtime(ended_at if 0 < ended_at <= LATEST_DATE else None))
    path = replays_folder() / f"{day}-{code}.json"
    try:
        with editing_lock("replays"):
            path, saved = _file_of(record, code) or (_unused(path), None)
            if saved is None or (saved.get("seat") is None and seat is not None):
                write_private(path, {**json.loads(encode(record)), "seat": seat})
    except OSError as error:
        raise Failure("unwritable_file", path=path, detail=error.strerror or error) from None
    return path


def load_record(path: Path) -> Record:
    return checked_record(read_versioned(path, RECORD_VERSION, LARGEST_REPLAY), path)


def checked_record(data: dict[str, Any], path: Path) -> Record:
    try:
        return TypeAdapter(Record).validate_python(data)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Failure("damaged_file", path=path, detail=place) from None


def _file_of(record: Record, code: str) -> tuple[Path, Record] | None:
    """A code does not tell by itself: every server draws its own, and draws an old one again."""
    for path in replays_folder().glob(f"*-{code}*.json"):
        with suppress(Failure):
            saved = load_record(path)
            ends = {each["ended_at"] for each in (saved, record) if "ended_at" in each}
            if len(ends) < 2 and _course(saved) == _course(record):
                return path, saved
    return None


def _course(record: Record) -> tuple[object, ...]:
    """What every release records alike."""
    names = [deck["name"] for deck in record["steps"][-1]["decks"]]
    events = [Event.from_json(event) for step in record["steps"] for event in step["events"]]
    return names, record["winner"], events


def _unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], others) if not each.exists())
