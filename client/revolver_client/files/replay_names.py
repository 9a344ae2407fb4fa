"""What a replay's file name tells: `DAY-CODE.json`, or `DAY-CODE.undone.json` for one that does not count."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from revolver_client.files.home import replays_folder

UNDONE = ".undone"  # the server has gone back to before this ending

_SAVED_AS = re.compile(r"(\d{4}-\d\d-\d\d)-(\w+)([\w-]*)", re.ASCII)


class SavedAs(NamedTuple):
    """The parts of a name. They are empty if the file has been renamed."""

    day: str = ""
    code: str = ""
    suffix: str = ""  # such as `-2`, for another game of that day and code


def saved_as(replay_name: str) -> SavedAs:
    parts = _SAVED_AS.match(replay_name)
    return SavedAs(*parts.groups()) if parts else SavedAs()


def is_undone(replay_name: str) -> bool:
    return replay_name.endswith(f"{UNDONE}.json")


def files_of(code: str) -> list[Path]:
    """The replays with that code, undone or not."""
    folder, mark = replays_folder(), f"-{in_a_name(code)}"
    try:
        names = os.listdir(folder)  # noqa: PTH208 (the first screen waits for this, and a glob is much slower)
    except OSError:
        return []
    return sorted(folder / name for name in names if mark in name and _is_replay(name))


def _is_replay(name: str) -> bool:
    return name.endswith(".json") and not name.startswith(".")


def has_replay(code: str) -> bool:
    """Whether a game with that code has an ending that counts."""
    return any(not is_undone(path.name) for path in files_of(code))


def in_a_name(code: str) -> str:
    """A code comes from a server, so it may not steer a path."""
    return "".join(filter(str.isalnum, code))[:8]
