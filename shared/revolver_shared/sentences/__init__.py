"""The game's sentences, written once for every client."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

LANGUAGES = ("en", "fa")


@cache
def sentences(lang: str, folder: Path = Path(__file__).parent) -> Mapping[str, str]:
    """Each sentence by its dotted key, such as `event.move.you`. A client keeps its own in another folder."""
    return MappingProxyType(dict(_flattened(tomllib.loads((folder / f"{lang}.toml").read_text("utf-8")))))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
