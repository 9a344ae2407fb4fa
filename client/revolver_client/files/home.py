"""Where this user's files live, and how they are read and written."""

import json
import os
import tempfile
import time
from pathlib import Path
from typing import Any

import platformdirs

from revolver_shared.failure import Failure
from revolver_shared.text import encoding_of


def home() -> Path:
    chosen = os.environ.get("REVOLVER_HOME")
    return (
        Path(chosen or platformdirs.user_data_dir("revolver-noir", appauthor=False)).expanduser().absolute()
    )


def replays_folder() -> Path:
    return home() / "replays"


def read_versioned(path: Path, version: int, largest: int = 2**20) -> dict[str, Any]:
    """A JSON object with a `version`. Raises `Failure` for a newer, damaged or unreadable one."""
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise Failure("unreadable_file", path=path, detail=error.strerror) from None
    if len(content) > largest:
        raise Failure("large_file", path=path, megabytes=largest >> 20)
    try:
        data = json.loads(content.decode(encoding_of(content)))
    except (ValueError, RecursionError) as error:
        raise Failure("damaged_file", path=path, detail=error) from None
    if not isinstance(data, dict) or type(data.get("version")) is not int:
        raise Failure("damaged_file", path=path, detail="version")
    if data["version"] > version:
        raise Failure("newer_file", path=path)
    return data


def write_private(path: Path, data: object) -> None:
    """Whole or not at all, and for this user's eyes only."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(json.dumps(data, ensure_ascii=False) + "\n")
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def set_aside(path: Path) -> None:
    """Keep a damaged file that is about to be replaced: its owner may be able to mend it."""
    path.replace(path.with_name(f"{path.name}.damaged-{time.time_ns()}"))
