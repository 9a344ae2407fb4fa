"""Reads a server's frames, which may come from a newer release. What is not understood is passed over."""

import json
import math
from contextlib import suppress
from functools import cache
from typing import get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from revolver_shared.wire.messages import Error, Message

SHAPES = {get_args(get_type_hints(shape)["type"])[0]: shape for shape in get_args(Message)}
_ESSENTIAL = ("seated", "watching", "update", "proof")
_ANSWERS = ("hint", "why_not", "record", "chat", "rematch")  # each to the request of the same name


class Unreadable(Exception):
    """A frame without which the game cannot go on does not fit its shape."""


def read_frame(frame: str | bytes) -> Message | None:
    """None for one to pass over. Raises `Unreadable`, or `ValueError` for what is no frame of this game."""
    try:
        data = json.loads(frame, parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if not isinstance(data, dict) or not isinstance(kind := data.get("type"), str):
        raise ValueError("it has no type")
    if kind not in SHAPES:
        return None
    with suppress(ValidationError):
        return _adapter(kind).validate_python(data)
    if kind in _ESSENTIAL:
        raise Unreadable(kind)
    if kind == "error":
        about = data.get("about")
        return stand_in_error("unreadable_answer", about if isinstance(about, str) else "act")
    return stand_in_error("unreadable_answer", kind) if kind in _ANSWERS else None


def stand_in_error(code: str, about: str) -> Error:
    """Takes the place of an answer, so that its request does not wait for ever."""
    return {"type": "error", "code": code, "message": code, "about": about}


def _finite(number: str) -> float | None:
    return float(number) if math.isfinite(float(number)) else None


@cache
def _adapter(kind: str) -> TypeAdapter[Message]:
    return TypeAdapter(SHAPES[kind])
