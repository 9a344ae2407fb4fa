"""Reads a client's frame strictly. Unknown fields are ignored."""

from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from revolver_shared.wire.errors import Refused
from revolver_shared.wire.requests import Request

_adapter: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
_validate = _adapter.validator.validate_json


def parse_request(frame: str | bytes) -> Request:
    """Reads a frame, or refuses it in our own words, because pydantic's can repeat the input."""
    if not isinstance(frame, str):
        raise Refused("bad_message", "Send JSON as a text frame, not a binary one.")
    try:
        request: Request = _validate(frame, strict=True)
    except ValidationError as invalid:
        error = invalid.errors(include_input=False)[0]
        if field := ".".join(map(str, error["loc"][1:])):
            cause = error["msg"].removeprefix("Value error, ")
            refusal = Refused("bad_message", f"The field `{field}` is wrong: {cause}.")
            refusal.frame["about"] = str(error["loc"][0])
            raise refusal from None
        raise Refused("bad_message", "A frame is one JSON object with a known `type`.") from None
    return request
