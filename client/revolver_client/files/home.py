"""Where this user's files live, and how they are read and written."""

import json
import os
import re
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import platformdirs

from revolver_shared import environment
from revolver_shared.failure import Failure
from revolver_shared.text import encoding_of

RETRY_WAITS = (0.02, 0.05, 0.1, 0.2, 0.3)  # seconds
LARGEST_REPLAY = 2**25  # bytes
LATEST_DATE = 2**34  # every system can show a date up to this

_SAVED_AS = re.compile(r"(\d{4}-\d\d-\d\d)-(\w+)([\w-]*)", re.ASCII)

Result = TypeVar("Result")


def home() -> Path:
    chosen = environment.text("REVOLVER_HOME") or platformdirs.user_data_dir("revolver-noir", appauthor=False)
    return environment.path_from(chosen).absolute()


def replays_folder() -> Path:
    return home() / "replays"


class SavedAs(NamedTuple):
    """What a replay's name tells: nothing, if the file has been renamed."""

    day: str = ""
    code: str = ""
    suffix: str = ""  # such as `-2`, for another game of that day and code


def saved_as(replay_name: str) -> SavedAs:
    parts = _SAVED_AS.match(replay_name)
    return SavedAs(*parts.groups()) if parts else SavedAs()


def saved_codes() -> set[str]:
    """Of the games that have a replay, going by the files' names."""
    try:
        return {saved_as(name).code for name in os.listdir(replays_folder())}  # noqa: PTH208
    except OSError:
        return set()


def read_versioned(path: Path, version: int, largest: int = 2**20) -> dict[str, Any]:
    """A JSON object, whose `version` is 1 if not given. Raises `Failure` if newer, damaged or unreadable."""
    try:
        with _retried(lambda: path.open("rb")) as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise Failure("unreadable_file", path=path, detail=error.strerror) from None
    if len(content) > largest:
        raise Failure("large_file", path=path, megabytes=largest >> 20)
    try:
        data = json.loads(content.decode(encoding_of(content)))
    except (ValueError, RecursionError) as error:
        raise Failure("damaged_file", path=path, detail=error) from None
    number = str(data.get("version", 1)).removesuffix(".0") if isinstance(data, dict) else ""
    if not (number.isdecimal() and len(number) < 10):
        raise Failure("damaged_file", path=path, detail="version")
    data["version"] = int(number)
    if data["version"] > version:
        raise Failure("newer_file", path=path)
    return dict(data)


def write_private(path: Path, data: object) -> None:
    """Whole or not at all, and for this user's eyes only."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(json.dumps(data, ensure_ascii=False) + "\n")
            file.flush()
            os.fsync(file.fileno())
        _retried(lambda: Path(draft).replace(path))
    finally:
        Path(draft).unlink(missing_ok=True)


def set_aside(path: Path) -> None:
    """Keep a damaged file that is about to be replaced: its owner may be able to mend it."""
    _retried(lambda: path.replace(path.with_name(f"{path.name}.damaged-{time.time_ns()}")))


def editing_lock(name: str) -> AbstractContextManager[object]:
    """Held from reading a file to writing it, so that two terminals lose none of each other's changes."""
    from filelock import FileLock

    home().mkdir(0o700, parents=True, exist_ok=True)
    return FileLock(home() / "locks" / name, timeout=3)


def _retried(step: Callable[[], Result]) -> Result:
    """Windows refuses a file for as long as another program, such as a virus scanner, has it open."""
    for wait in RETRY_WAITS:
        try:
            return step()
        except PermissionError:
            time.sleep(wait)
    return step()
