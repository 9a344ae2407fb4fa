"""Reads a server's frames, which may come from a newer release. What is not understood is passed over."""

import json
import math
from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from revolver_shared.messages import Error, Message

SHAPES = {get_args(get_type_hints(shape)["type"])[0]: shape for shape in get_args(Message)}
_ESSENTIAL = ("seated", "watching", "update", "proof")
_ANSWERS = ("hint", "why_not", "record", "chat", "rematch")  # each to the request of the same name
_SPARE_FIELDS = ("clock", "score", "costs", "owed", "revealed", "stands_in_for", "chance", "reason")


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
    if message := _validated(kind, data):
        return message
    if kind in _ESSENTIAL:
        raise Unreadable(kind)
    if kind == "error":
        about = data.get("about")
        return stand_in_error("unreadable_answer", about if isinstance(about, str) else "act")
    return stand_in_error("unreadable_answer", kind) if kind in _ANSWERS else None


def stand_in_error(code: str, about: str) -> Error:
    """Takes the place of an answer, so that its request does not wait for ever."""
    return {"type": "error", "code": code, "message": code, "about": about}


def _validated(kind: str, data: dict[str, Any]) -> Message | None:
    """The frame as it is, or else without the spare fields that do not fit."""
    message: Message | None = None
    try:
        message = _adapter(kind).validate_python(data)
    except ValidationError as error:
        spoilt = {part for each in error.errors() for part in each["loc"] if part in _SPARE_FIELDS}
        holder = data["view"] if isinstance(data.get("view"), dict) else data
        for field in spoilt:
            holder.pop(field, None)
        with suppress(ValidationError):
            message = _adapter(kind).validate_python(data)
    return message


def _finite(number: str) -> float | None:
    return float(number) if math.isfinite(float(number)) else None


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(SHAPES[kind])
