"""The frames that a client sends in protocol version 1."""

from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from revolver_shared.actions import ActionJson
from revolver_shared.levels import LAST_LESSON, Level, Strength
from revolver_shared.protocol import LONGEST_CLOCK, SHORTEST_CLOCK
from revolver_shared.qr import LINK
from revolver_shared.text import LONGEST_CHAT, LONGEST_NAME, as_code, is_blank, printable


def _visible(text: str) -> str:
    if is_blank(text):
        raise ValueError("it is blank")
    return printable(text).strip()


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_visible)]
Code = Annotated[str, AfterValidator(as_code)]
Token = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{32,128}$")]  # drawn by the client
Lesson = Annotated[int, Field(ge=1, le=LAST_LESSON)]
Shown = bool | Literal["lan"]  # in the lobby: to everyone, to nobody, or only where mDNS would list it
Seconds = Annotated[float, Field(ge=SHORTEST_CLOCK, le=LONGEST_CLOCK, allow_inf_nan=False)]


class Create(TypedDict):
    """Open a table, and take its first seat."""

    type: Literal["create"]
    name: Name
    password: NotRequired[str | None]
    opponent: NotRequired[Literal["human", Level]]
    strength: NotRequired[Strength]  # the computer's, in place of the level that `opponent` names
    lesson: NotRequired[Lesson]  # in place of every other term
    notebook: NotRequired[bool]
    clock: NotRequired[Seconds | None]
    listed: NotRequired[bool]
    lobby: NotRequired[Shown]
    token: NotRequired[Token]


class Join(TypedDict):
    """Take the second seat. With a `token`, it is safe to send again."""

    type: Literal["join"]
    code: Code
    name: Name
    password: NotRequired[str | None]
    token: NotRequired[Token]


class Watch(TypedDict):
    """Follow a table, seeing only what is public."""

    type: Literal["watch"]
    code: Code
    password: NotRequired[str | None]


class Resume(TypedDict):
    """Return to a seat."""

    type: Literal["resume"]
    code: Code
    token: str


class AskTables(TypedDict):
    """Ask for the lobby."""

    type: Literal["tables"]
    password: NotRequired[str | None]


class AskPeek(TypedDict):
    """Ask how a seat's game stands, without taking the seat."""

    type: Literal["peek"]
    code: Code
    token: str


class Challenge(TypedDict):
    """Ask a server to prove that it holds a seat."""

    type: Literal["challenge"]
    code: Code
    nonce: Annotated[str, Field(pattern=r"^[0-9a-f]{16,64}$")]
    claim: str
    dialled: str


class Act(TypedDict):
    """Play the seat's action number `n`."""

    type: Literal["act"]
    n: int
    action: ActionJson


class AskWhyNot(TypedDict):
    """Ask why an action is illegal, without playing it."""

    type: Literal["why_not"]
    action: ActionJson


class Say(TypedDict):
    """Chat to the other player."""

    type: Literal["chat"]
    text: Annotated[str, Field(max_length=LONGEST_CHAT), AfterValidator(_visible)]


class AskRecord(TypedDict):
    """Ask for the record of this table's game or, by its `code`, of the one that it is the rematch of."""

    type: Literal["record"]
    code: NotRequired[Code]
    token: NotRequired[str]  # with it, any game of one's own may be named, and no seat is needed


class AskRematch(TypedDict):
    """Offer another game, or accept one."""

    type: Literal["rematch"]
    strength: NotRequired[Strength]  # the computer's from now on; it means nothing against a person
    wait: NotRequired[bool]  # the offer stands when its sender has gone


class AskQrCode(TypedDict):
    """Ask for a link's QR code. A seat's private link must not travel in an HTTP request."""

    type: Literal["qr"]
    link: Annotated[str, Field(pattern=f"^{LINK}$")]


class CallOff(TypedDict):
    """End a game that has hardly begun, with no winner; or withdraw a table that nobody has joined."""

    type: Literal["call_off"]


class Ask(TypedDict):
    """Ask for a hint or a sign of life."""

    type: Literal["hint", "ping"]


Request = (
    Create
    | Join
    | Watch
    | Resume
    | AskTables
    | AskPeek
    | Challenge
    | Act
    | AskWhyNot
    | Say
    | AskRecord
    | AskRematch
    | AskQrCode
    | CallOff
    | Ask
)
