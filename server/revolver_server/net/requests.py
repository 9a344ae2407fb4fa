"""The frames that a client sends, checked strictly. Unknown fields are ignored."""

from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from revolver_shared.actions import ActionJson
from revolver_shared.errors import Refused
from revolver_shared.messages import Level
from revolver_shared.protocol import LONGEST_CLOCK, SHORTEST_CLOCK, clean_code
from revolver_shared.text import LONGEST_CHAT, LONGEST_NAME, is_blank, printable


def _visible(text: str) -> str:
    if is_blank(text):
        raise ValueError("it is blank")
    return printable(text).strip()


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_visible)]
Code = Annotated[str, AfterValidator(clean_code)]
Seconds = Annotated[float, Field(ge=SHORTEST_CLOCK, le=LONGEST_CLOCK, allow_inf_nan=False)]


class Create(TypedDict):
    type: Literal["create"]
    name: Name
    password: NotRequired[str | None]
    opponent: NotRequired[Literal["human", Level]]
    notebook: NotRequired[bool]
    clock: NotRequired[Seconds | None]
    listed: NotRequired[bool]


class Join(TypedDict):
    type: Literal["join"]
    code: Code
    name: Name
    password: NotRequired[str | None]


class Watch(TypedDict):
    type: Literal["watch"]
    code: Code
    password: NotRequired[str | None]


class Resume(TypedDict):
    type: Literal["resume"]
    code: Code
    token: str


class Challenge(TypedDict):
    type: Literal["challenge"]
    code: Code
    nonce: Annotated[str, Field(pattern=r"^[0-9a-f]{16,64}$")]
    claim: str
    dialled: str


class Act(TypedDict):
    type: Literal["act"]
    n: int
    action: ActionJson


class AskWhyNot(TypedDict):
    type: Literal["why_not"]
    action: ActionJson


class Say(TypedDict):
    type: Literal["chat"]
    text: Annotated[str, Field(max_length=LONGEST_CHAT), AfterValidator(_visible)]


class Ask(TypedDict):
    type: Literal["hint", "record", "rematch"]


Request = Create | Join | Watch | Resume | Challenge | Act | AskWhyNot | Say | Ask

_adapter: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
_validate = _adapter.validator.validate_json


def parse_request(frame: str | bytes) -> Request:
    """Its errors are worded here, because pydantic's can repeat the input."""
    if not isinstance(frame, str):
        raise Refused("bad_message", "Send JSON as a text frame, not a binary one.")
    try:
        request: Request = _validate(frame, strict=True)
    except ValidationError as invalid:
        error = invalid.errors(include_input=False)[0]
        if field := ".".join(map(str, error["loc"][1:])):
            cause = error["msg"].removeprefix("Value error, ")
            raise Refused("bad_message", f"The field `{field}` is wrong: {cause}.") from None
        raise Refused("bad_message", "A frame is one JSON object with a known `type`.") from None
    return request
