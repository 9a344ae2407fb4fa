"""Reads one entry of the seats' or the keys' file, and saves as much of a damaged one as it can."""

import json
from dataclasses import fields
from functools import lru_cache
from typing import Any, TypeVar, cast

MOST_REMEMBERED = 4096  # entries as they were read, since a file is read again at each change in any game

Shape = TypeVar("Shape")


def read_entry(entry: object, shape: type[Shape], needed: tuple[str, ...]) -> Shape | None:
    """As that frozen dataclass. None if a `needed` field is damaged; any other gets its default."""
    read = _written_as(json.dumps(entry), cast(Any, shape), needed) if isinstance(entry, dict) else None
    return cast("Shape | None", read)


@lru_cache(MOST_REMEMBERED)
def _written_as(text: str, shape: Any, needed: tuple[str, ...]) -> object:
    import msgspec  # a new player, who has no entries, need not wait for it

    entry, values = json.loads(text), {}
    for field in fields(shape):
        try:
            values[field.name] = msgspec.convert(entry.get(field.name), field.type, strict=False)
        except msgspec.ValidationError:
            if field.name in needed:
                return None
    return shape(**values)
