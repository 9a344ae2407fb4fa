"""What each replay file tells at a glance, kept in an index so that a file is read only once.

The files are the truth. An entry counts only while its file's size and time are unchanged, so an index that
is stale, damaged, missing or written by another console costs nothing but time.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from revolver_client.files.home import LATEST_DATE, home, replays_folder, write_private
from revolver_client.files.replay_names import is_undone
from revolver_shared.failure import Failure
from revolver_shared.wire.levels import STRENGTH_OF, STRONGEST, WEAKEST

VERSION = 1
FILE_NAME = "replay-index.json"

_Seat = Annotated[int, Meta(ge=0, le=1)]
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


class IndexedFile(Struct, array_like=True, gc=False):
    """One file."""

    size: int
    changed_ns: int
    summary: Summary | None  # None for a lesson, or a game that was called off


class _Index(Struct):
    version: int
    files: dict[str, IndexedFile]


def indexed_files(on_problem: Callable[[Failure], None] = lambda _: None) -> dict[str, IndexedFile]:
    """By file name. A file that cannot be read is left out, and `on_problem` is told why."""
    known, found = _stored(), {}
    for file in _files():
        try:
            status, entry = file.stat(), known.get(file.name)
            is_current = entry and (entry.size, entry.changed_ns) == (status.st_size, status.st_mtime_ns)
            summary = entry.summary if entry and is_current else None
            found[file.name] = IndexedFile(
                status.st_size, status.st_mtime_ns, summary or _summary_in(file.path)
            )
        except OSError:  # it has just been deleted
            continue
        except Failure as failure:
            on_problem(failure)
    if found != known:
        with suppress(OSError):
            write_private(home() / FILE_NAME, msgspec.to_builtins(_Index(VERSION, found)))
    return found


def _stored() -> dict[str, IndexedFile]:
    try:
        index = msgspec.json.decode((home() / FILE_NAME).read_bytes(), type=_Index)
    except (OSError, ValueError, msgspec.DecodeError, RecursionError):
        return {}
    return index.files if index.version == VERSION else {}


def _files() -> list[os.DirEntry[str]]:
    try:
        with os.scandir(replays_folder()) as folder:
            files = [file for file in folder if file.name.lower().endswith(".json") and file.is_file()]
    except OSError:
        return []
    return [file for file in files if not (file.name.startswith(".") or is_undone(file.name))]


def _summary_in(path: str) -> Summary | None:
    from revolver_client.files.replays import load_record  # slow to load, and seldom needed

    record = load_record(Path(path))
    if record.get("lesson") or record.get("ending") == "called_off":
        return None
    last, level, ended_at = record["steps"][-1], record.get("computer"), record.get("ended_at", 0)
    strength = record.get("strength") or (STRENGTH_OF[level] if level else None)
    return Summary(
        (last["decks"][0]["name"], last["decks"][1]["name"]),
        record.get("seat", 0 if strength else None),  # the oldest replays do not tell
        record["winner"],
        strength,
        record.get("hinted", False),
        last["turn"],
        ended_at if 0 < ended_at <= LATEST_DATE else 0,
    )
