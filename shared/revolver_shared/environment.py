"""The one reader of the game's environment variables.

A shell takes the quotes, spaces and comments off a value. `docker run --env-file`, systemd and cmd's `set`
leave some of them on, and a file from Windows adds a carriage return. Here they all read alike.
"""

import os
import re
import shutil
import sys
from pathlib import Path

from revolver_shared.text import ascii_digits, printable

INSTALLED_COMMAND = "revolver-noir"

_QUOTED = re.compile(r"""(["'])(.*?)\1(\s+#.*)?""", re.DOTALL)
_COMMENT = re.compile(r"(^|\s)#.*", re.DOTALL)
_ON = ("1", "true", "t", "yes", "y", "on", "enable", "enabled")
_OFF = ("0", "false", "f", "no", "n", "off", "disable", "disabled")


def as_written(name: str) -> str:
    """Empty if the variable is not set. The name's letter case, and spaces round it, do not matter."""
    alike = (value for key, value in os.environ.items() if printable(key).strip().upper() == name)
    return os.environ[name] if name in os.environ else next(alike, "")


def text(name: str) -> str:
    """For a value in which `#` can mean itself, such as a path."""
    return unquoted(as_written(name))


def word(name: str) -> str:
    """For a number, a switch, an address or a list of them. A comment may follow it."""
    return _COMMENT.sub("", printable(text(name))).strip()


def unquoted(value: str) -> str:
    quoted = _QUOTED.fullmatch(value.strip())
    return quoted[2] if quoted else value.strip()


def is_on(switch: str) -> bool:
    """Raises `ValueError` for what is neither a yes nor a no."""
    plain = ascii_digits(switch).lower()
    if plain not in _ON + _OFF:
        raise ValueError(switch)
    return plain in _ON


def password_readings(password: str) -> list[str]:
    """Nobody can tell whether quotes or spaces round a password are part of it, so it works either way."""
    return list(dict.fromkeys((unquoted(password) or password, password)))


def path_from(typed: str) -> Path:
    """A leading `~` that names nobody's home is part of the name."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (this one never raises)


def system_language() -> str:
    return os.environ.get("LC_ALL") or os.environ.get("LANG") or ""


def own_command() -> str:
    """What the player typed to start this program."""
    if launcher := printable(as_written("REVOLVER_COMMAND")).strip():
        return launcher  # quoted for the shell already
    main = sys.modules["__main__"].__spec__
    if main and main.parent == "revolver_noir":
        return f"{_shortest(sys.orig_argv[0])} -m revolver_noir"
    return _shortest(sys.argv[0]) if Path(sys.argv[0]).name == INSTALLED_COMMAND else INSTALLED_COMMAND


def _shortest(program: str) -> str:
    """Its bare name, if the shell would find it by that."""
    name = Path(program).name
    if (found := shutil.which(name)) and Path(found).parent == Path(program).parent:
        return name
    return f'"{program}"' if " " in program else program
