"""The game's sentences, written once for every client.

Each language has a folder of TOML files, with the same keys and the same {facts}. A key begins with its
file's name, so `event.move.you` is in `event.toml`. A key that ends in `you` is for the viewer, in `them` for
anyone else, and in `seen` for anyone else once their secret is out.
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
    """Each sentence by its dotted key. A client keeps its own in another folder."""
    files = sorted((folder / lang).glob("[!.]*.toml"))
    return MappingProxyType(
        dict(_flattened({file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}))
    )


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
