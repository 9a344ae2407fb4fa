"""Writes a long list as JSON in short steps. One call to the encoder would hold up every other thread."""

from typing import Any

from revolver_shared.encoding import encode

ITEMS_AT_ONCE = 32


def encode_items(items: list[Any]) -> bytes:
    """Without the brackets. It empties the list as it goes, since freeing it in one go is slow too."""
    pieces = []
    while items:
        pieces.append(encode(items[-ITEMS_AT_ONCE:])[1:-1])
        del items[-ITEMS_AT_ONCE:]
    return b",".join(reversed(pieces))


def with_items(frame: bytes, key: str, items: bytes) -> bytes:
    """Puts them at the front of the frame's first list of that name."""
    before, opening, after = frame.partition(f'"{key}":['.encode())
    comma = b"," if items and not after.startswith(b"]") else b""
    return b"".join((before, opening, items, comma, after))
