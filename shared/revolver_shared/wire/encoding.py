"""How a frame, a record or a mansion is written as JSON."""

from pydantic_core import to_json


def encode(data: object) -> bytes:
    """A mansion is written without its empty fields, and its read-only tables as plain ones."""
    return to_json(data, exclude_none=True, fallback=dict)
