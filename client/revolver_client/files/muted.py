"""The opponents whose chat the player has muted. They are known by name, on any server."""

from pathlib import Path

from revolver_client.files.home import editing_lock, home, read_versioned, set_aside, write_private
from revolver_shared.failure import Failure
from revolver_shared.names import name_key

VERSION = 1


def is_muted(name: str) -> bool:
    """Nobody is, if the file cannot be read."""
    try:
        return name_key(name) in map(name_key, _names())
    except Failure:
        return False


def set_muted(name: str, should_be_muted: bool) -> None:
    """Raises `Failure` if it cannot be kept."""
    try:
        with editing_lock("muted"):
            others = [each for each in _names_or_set_aside() if name_key(each) != name_key(name)]
            write_private(_path(), {"version": VERSION, "names": others + [name] * should_be_muted})
    except OSError as error:
        raise Failure("unwritable_file", path=_path(), detail=error.strerror) from None


def _path() -> Path:
    return home() / "muted.json"


def _names() -> list[str]:
    names = read_versioned(_path(), VERSION).get("names") if _path().exists() else []
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise Failure("damaged_file", path=_path(), detail="names")
    return names


def _names_or_set_aside() -> list[str]:
    try:
        return _names()
    except Failure as failure:
        if failure.cause != "damaged_file":
            raise
    set_aside(_path())
    return []
