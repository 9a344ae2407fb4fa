"""Reads a mansion from TOML, and refuses one that cannot be played."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from revolver_shared.mansion import MOST_ROOMS, EffectKind, Mansion, Room, mansion_adapter
from revolver_shared.text import ascii_digits, encoding_of, is_blank, printable

STANDARD_FILE = Path(__file__).parents[1] / "mansion.toml"
LARGEST_FILE = 64 * 1024

_NUMBER = re.compile(r'(?i)((?:cost|format) *= *)("?)(\d+)\2')  # in any digits, quoted or not
_EFFECT_FIELDS: dict[EffectKind, tuple[str, ...]] = {
    "echo": ("floor",),
    "jump": ("room",),
    "flood": ("room",),
    "trapdoor": ("room", "into"),
}


class BadMansion(Exception):
    """Its message gives the place and the cause."""


@cache
def standard_mansion() -> Mansion:
    return load_mansion(STANDARD_FILE)


def load_mansion(path: Path) -> Mansion:
    try:
        with path.open("rb") as file:
            return parse_mansion(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise BadMansion(f"{path}: {error.strerror}") from None
    except BadMansion as error:
        raise BadMansion(printable(f"{path}: {error}")) from None


def parse_mansion(content: bytes) -> Mansion:
    data = _read_toml(content)
    try:
        mansion = mansion_adapter().validate_python(data, extra="forbid")
    except ValidationError as error:
        raise BadMansion(_explain(error.errors()[0], data)) from None
    for fault in _faults(mansion):
        raise BadMansion(fault)
    return mansion


def _read_toml(content: bytes) -> Any:
    if len(content) > LARGEST_FILE:
        raise BadMansion(f"the file is larger than {LARGEST_FILE // 1024} KiB")
    try:
        text = "\n".join(content.decode(encoding_of(content)).splitlines())
        text = _NUMBER.sub(lambda found: found[1] + ascii_digits(found[3]), text.replace("\u00a0", " "))
        return _folded(tomllib.loads(text))
    except UnicodeError:
        raise BadMansion("the file is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise BadMansion(f"not valid TOML: {error}") from None
    except RecursionError:
        raise BadMansion("not valid TOML: it is nested too deeply") from None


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


def _faults(mansion: Mansion) -> Iterator[str]:
    """Each check may assume that those before it found nothing."""
    for room in mansion.rooms:
        yield from (f"room {room.id}, {fault}" for fault in _card_faults(mansion, room))
    yield from _effect_faults(mansion)
    flooded = mansion.flooded(any(room.effect == "flood" for room in mansion.rooms))
    for room in mansion.rooms:
        if room.move == flooded:
            yield f"room {room.id}, move: its only door leads to {flooded[0]}, so a flood leaves no retreat"
    for room in mansion.rooms:
        for other in room.move:
            if room.id not in mansion.by_id[other].move:
                yield f"room {room.id}, move: doors go both ways, but {other} does not list {room.id}"
    reached = {mansion.ids[0]}
    for _ in mansion.rooms:
        reached |= {other for here in reached for other in mansion.by_id[here].move}
    for room in mansion.rooms:
        if room.id not in reached:
            yield f"room {room.id}: no doors lead to it from {mansion.ids[0]}"


def _card_faults(mansion: Mansion, room: Room) -> Iterator[str]:
    if mansion.by_id[room.id] is not room:
        yield "id: two rooms have this id"
    for name in filter(None, (room.name.en, room.name.fa)):
        if is_blank(name) or name != printable(name):
            yield "name: it is blank, or holds control characters"
        if any(other is not room and name in (other.name.en, other.name.fa) for other in mansion.rooms):
            yield f"name: two rooms are called {name}"
    for field, listed in (("move", room.move), ("shoot", room.shoot)):
        for other in listed:
            if other not in mansion.by_id:
                yield f"{field}: unknown room {other}"
            if listed.count(other) > 1:
                yield f"{field}: {other} is listed twice"
    if not room.move:
        yield "move: the room has no way out"
    if room.id in room.move:
        yield "move: a door cannot lead to its own room"
    if room.effect and room.effect not in mansion.effects:
        yield f"effect: {room.effect} is not under [effects]"
    if room.effect in ("jump", "flood") and mansion.effects[room.effect].room == room.id:
        yield f"effect: its {room.effect} must go to another room"


def _effect_faults(mansion: Mansion) -> Iterator[str]:
    for kind, effect in mansion.effects.items():
        for field, value in (("room", effect.room), ("into", effect.into), ("floor", effect.floor)):
            if (value is not None) != (field in _EFFECT_FIELDS.get(kind, ())):
                cause = "this field is missing" if value is None else "no such field"
                yield f"effects, {kind}, {field}: {cause}"
            if field != "floor" and value is not None and value not in mansion.by_id:
                yield f"effects, {kind}, {field}: unknown room {value}"
        if effect.into is not None and effect.into == effect.room:
            yield f"effects, {kind}, into: a room cannot lie under itself"
