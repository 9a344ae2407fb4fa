"""Reads a mansion from TOML, and refuses one that cannot be played."""

import json
import logging
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from revolver_server.rules.mansion_checks import faults, unpayable_effects
from revolver_shared.text import ascii_digits, printable
from revolver_shared.wire.actions import ENERGY_A_TURN
from revolver_shared.wire.mansion import MOST_ROOMS, Mansion, mansion_adapter

log = logging.getLogger(__name__)

STANDARD_FILE = Path(__file__).parents[1] / "mansion.toml"
LARGEST_FILE = 64 * 1024

_NUMBER = re.compile(r'(?i)((?:cost|format) *= *)("?)(\d+)\2')  # in any digits, quoted or not
# tomllib takes time and memory by the square of a dotted key's length, so a long one is never given to it.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}\.){{32}}")
_TOO_DEEP = "not valid TOML: it is nested too deeply"


class BadMansion(Exception):
    """Its message gives the place and the cause."""


@cache
def standard_mansion() -> Mansion:
    return load_mansion(STANDARD_FILE)


def load_mansion(path: Path) -> Mansion:
    try:
        with path.open("rb") as file:
            mansion = parse_mansion(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise BadMansion(f"{path}: {error.strerror}") from None
    except BadMansion as error:
        raise BadMansion(printable(f"{path}: {error}")) from None
    for kind in unpayable_effects(mansion):
        log.warning("%s: nobody can pay for %s, since a turn has %d energy", path, kind, ENERGY_A_TURN)
    return mansion


def parse_mansion(content: bytes) -> Mansion:
    data = _read_toml(content)
    try:
        mansion = mansion_adapter().validate_python(data, extra="forbid")
    except ValidationError as error:
        raise BadMansion(_explain(error.errors()[0], data)) from None
    for fault in faults(mansion):
        raise BadMansion(fault)
    return mansion


def _read_toml(content: bytes) -> Any:
    if len(content) > LARGEST_FILE:
        raise BadMansion(f"the file is larger than {LARGEST_FILE // 1024} KiB")
    try:
        text = "\n".join(content.decode(json.detect_encoding(content)).splitlines())
        text = _NUMBER.sub(lambda found: found[1] + ascii_digits(found[3]), text.replace("\u00a0", " "))
        if _DEEP_KEY.search(text):
            raise BadMansion(_TOO_DEEP)
        return _folded(tomllib.loads(text))
    except UnicodeError:
        raise BadMansion("the file is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise BadMansion(f"not valid TOML: {error}") from None
    except RecursionError:
        raise BadMansion(_TOO_DEEP) from None


def _folded(value: Any, is_name: bool = False) -> Any:
    """Read `Dining Room` as `dining_room`, in every key and value but a room's display names."""
    match value:
        case str():
            return value.strip() if is_name else re.sub(r"[\s-]+", "_", ascii_digits(value).strip().lower())
        case list():
            return [_folded(item) for item in value]
        case dict():
            table = {_folded(k): _folded(v, is_name or _folded(k) == "name") for k, v in value.items()}
            if len(table) < len(value):
                raise BadMansion(f"one of these keys is given twice: {', '.join(value)}")
            return table
    return value


def _explain(error: ErrorDetails, data: dict[str, Any]) -> str:
    place = [str(part) for part in error["loc"] if part != "[key]"]
    if place == ["rooms"] and error["type"] in ("too_long", "too_short"):
        how = "many" if error["type"] == "too_long" else "few"
        return f"rooms: too {how} rooms ({len(data['rooms'])}); a mansion has 2 to {MOST_ROOMS}"
    if place == ["format"]:
        return "format: this release reads only files that begin with `format = 1`"
    if place[0] == "rooms" and len(place) > 1 and isinstance(data["rooms"], list):
        room = data["rooms"][int(place[1])]
        place[:2] = [f"room {room['id'] if isinstance(room, dict) and 'id' in room else int(place[1]) + 1}"]
    causes = {
        "unexpected_keyword_argument": "no such field",
        "missing": "this field is missing",
        "tuple_type": "should be a list",
        "dataclass_type": "should be a table, in { }",
        "string_pattern_mismatch": "should be up to 24 Latin letters, digits and _, starting with a letter",
    }
    return f"{', '.join(place)}: {causes.get(error['type'], error['msg'])}"
