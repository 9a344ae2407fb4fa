"""Where this user's files live, and how they are read and written."""

import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from revolver_shared import environment
from revolver_shared.disk import sync, sync_names
from revolver_shared.failure import Failure

RETRY_WAITS = (0.02, 0.05, 0.1, 0.2, 0.3)  # seconds
LATEST_DATE = 2**34  # every system can show a date up to this
LARGEST_LIST = 2**25  # bytes

Result = TypeVar("Result")


def home() -> Path:
    chosen = environment.text("REVOLVER_HOME") or platformdirs.user_data_dir("revolver-noir", appauthor=False)
    return environment.path_from(chosen).absolute()


def replays_folder() -> Path:
    return home() / "replays"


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
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Failure("damaged_file", path=path, detail=error) from None
    number = str(data.get("version", 1)).removesuffix(".0") if isinstance(data, dict) else ""
    if not (number.isdecimal() and len(number) < 10):
        raise Failure("damaged_file", path=path, detail="version")
    data["version"] = int(number)
    if data["version"] > version:
        raise Failure("newer_file", path=path)
    return dict(data)


def is_there(path: Path) -> bool:
    """Unlike `Path.exists`, it never raises."""
    return os.path.exists(path)  # noqa: PTH110


def read_list(path: Path, version: int, field: str) -> list[Any]:
    """The list that a file holds, which is empty if there is no file. Raises as `read_versioned` does."""
    entries = read_versioned(path, version, LARGEST_LIST).get(field) if is_there(path) else []
    if not isinstance(entries, list):
        raise Failure("damaged_file", path=path, detail=field)
    return entries


def write_private(path: Path, data: object) -> None:
    """Whole or not at all, and for this user's eyes only."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(json.dumps(data, ensure_ascii=False) + "\n")
            file.flush()
            sync(file.fileno())
        rename(Path(draft), path)
        sync_names(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def rename(path: Path, target: Path) -> None:
    _retried(lambda: path.replace(target))


@contextmanager
def editing(path: Path, read: Callable[[], Result]) -> Iterator[Result]:
    """Gives what `read` finds, under the file's lock, for the block to write back. Raises `Failure`.

    A damaged file is set aside first, since its owner may be able to mend it.
    """
    try:
        with editing_lock(path.stem):
            try:
                contents = read()
            except Failure as failure:
                if failure.cause != "damaged_file":
                    raise
                rename(path, path.with_name(f"{path.name}.damaged-{time.time_ns()}"))
                contents = read()
            yield contents
    except OSError as error:
        raise Failure("unwritable_file", path=path, detail=error.strerror or error) from None


def set_aside_files() -> list[Failure]:
    """A notice of each, for as long as it lies there."""
    return [Failure("set_aside", path=path) for path in sorted(home().glob("*.json.damaged-*"))]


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
