"""The opponents whose chat the player has muted. They are known by name, on any server."""

from collections.abc import Iterator
from pathlib import Path

from revolver_client.files.home import editing, home, read_list, write_private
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
    with editing(_path(), _names) as names:
        others = [each for each in names if name_key(each) != name_key(name)]
        write_private(_path(), {"version": VERSION, "names": others + [name] * should_be_muted})


def problems() -> Iterator[Failure]:
    try:
        _names()
    except Failure as failure:
        yield failure


def _path() -> Path:
    return home() / "muted.json"


def _names() -> list[str]:
    names = read_list(_path(), VERSION, "names")
    if not all(isinstance(name, str) for name in names):
        raise Failure("damaged_file", path=_path(), detail="names")
    return names
