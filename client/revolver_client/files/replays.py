"""Replay files."""

import json
import time
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from revolver_client.files.home import read_versioned, replays_folder, write_private
from revolver_shared.encoding import encode
from revolver_shared.failure import Failure
from revolver_shared.record import RECORD_VERSION, Record

LARGEST_FILE = 2**25


def save_record(record: Record, code: str) -> Path:
    path = replays_folder() / f"{time.strftime('%Y-%m-%d')}-{''.join(filter(str.isalnum, code))[:8]}.json"
    try:
        write_private(path, json.loads(encode(record)))
    except OSError as error:
        raise Failure("unwritable_file", path=path, detail=error.strerror) from None
    return path


def load_record(path: Path) -> Record:
    return checked_record(read_versioned(path, RECORD_VERSION, LARGEST_FILE), path)


def checked_record(data: dict[str, Any], path: Path) -> Record:
    try:
        return TypeAdapter(Record).validate_python(data)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Failure("damaged_file", path=path, detail=place) from None
