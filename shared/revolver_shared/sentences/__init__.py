"""The game's sentences, written once for every client.

Each language has a folder of TOML files, with the same keys and the same {facts}.
"""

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
    tables = (tomllib.loads(file.read_text("utf-8")) for file in sorted((folder / lang).glob("*.toml")))
    return MappingProxyType({key: text for table in tables for key, text in _flattened(table)})


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
