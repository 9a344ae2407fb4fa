"""The frames that a client sends in protocol version 1."""

from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from revolver_shared.text import LONGEST_CHAT, LONGEST_NAME, as_code, is_blank, printable
from revolver_shared.wire.actions import ActionJson
from revolver_shared.wire.events import Seat
from revolver_shared.wire.levels import LAST_LESSON, Level, Strength
from revolver_shared.wire.protocol import LINK, LONGEST_CLOCK, MOST_DAYS, SHORTEST_CLOCK


def _visible(text: str) -> str:
    if is_blank(text):
        raise ValueError("it is blank")
    return printable(text).strip()


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_visible)]
Code = Annotated[str, AfterValidator(as_code)]
Token = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{32,128}$")]  # drawn by the client
Lesson = Annotated[int, Field(ge=1, le=LAST_LESSON)]
Days = Annotated[int, Field(ge=1, le=MOST_DAYS)]
Shown = bool | Literal["lan"]  # in the lobby: to everyone, to nobody, or only where mDNS would list it
Seconds = Annotated[float, Field(ge=SHORTEST_CLOCK, le=LONGEST_CLOCK, allow_inf_nan=False)]


_Challenging = TypedDict("_Challenging", {"for": NotRequired[str]})  # the one player who may join


class Create(_Challenging):
    """Open a table, and take its first seat."""

    type: Literal["create"]
    name: NotRequired[Name]  # needed without `hello`; after it, the player's own is used
    password: NotRequired[str | None]
    opponent: NotRequired[Literal["human", Level]]
    strength: NotRequired[Strength]  # the computer's, in place of the level that `opponent` names
    lesson: NotRequired[Lesson]  # in place of every other term
    notebook: NotRequired[bool]
    clock: NotRequired[Seconds | None]
    days: NotRequired[Days | None]  # to move, in place of a clock
    listed: NotRequired[bool]
    lobby: NotRequired[Shown]
    token: NotRequired[Token]


class Join(TypedDict):
    """Take the second seat. With a `token`, it is safe to send again."""

    type: Literal["join"]
    code: Code
    name: NotRequired[Name]
    password: NotRequired[str | None]
    token: NotRequired[Token]


class Watch(TypedDict):
    """Follow a table, seeing only what is public."""

    type: Literal["watch"]
    code: Code
    password: NotRequired[str | None]


class AskInvitation(TypedDict):
    """Ask who is at a table and on what terms, without coming to it."""

    type: Literal["invitation"]
    code: Code
    password: NotRequired[str | None]


class Resume(TypedDict):
    """Return to a seat."""

    type: Literal["resume"]
    code: Code
    token: NotRequired[str]  # a player needs none for a seat of their own
    seat: NotRequired[Seat]  # which, if both are theirs


class AskTables(TypedDict):
    """Ask for the lobby."""

    type: Literal["tables"]
    password: NotRequired[str | None]
    follow: NotRequired[bool]  # send it again at each change, until it is asked for without this


class AskStandings(TypedDict):
    """Ask for the standings, counting the games that ended from `since` on."""

    type: Literal["standings"]
    since: NotRequired[Annotated[float, Field(ge=0, le=2**53, allow_inf_nan=False)] | None]
    password: NotRequired[str | None]
    follow: NotRequired[bool]


class AskPeek(TypedDict):
    """Ask how a seat's game stands, without taking the seat."""

    type: Literal["peek"]
    code: Code
    token: str


class Challenge(TypedDict):
    """Ask a server to prove that it holds a token of that game, or a key of that player."""

    type: Literal["challenge"]
    code: NotRequired[Code]
    player: NotRequired[str]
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
    seat: NotRequired[Seat]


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


class Hello(TypedDict):
    """Speak for the player who has this key. With `new` it makes a player, and with `link` it joins one."""

    type: Literal["hello"]
    key: Token
    name: NotRequired[Name]
    new: NotRequired[bool]
    link: NotRequired[str]
    password: NotRequired[str | None]


class Adopt(TypedDict):
    """Make a seat that is nobody's the player's, with the same seat in the rest of its series."""

    type: Literal["adopt"]
    code: Code
    token: str


class SignOut(TypedDict):
    """End this device's key and tokens or, with `others`, all of the player's but those."""

    type: Literal["sign_out"]
    others: NotRequired[bool]


class Rename(TypedDict):
    """Change the player's name."""

    type: Literal["rename"]
    name: Name


class Decline(TypedDict):
    """Turn down, or take back, a challenge or an offer of a rematch."""

    type: Literal["decline"]
    code: Code


class AskFinishedGames(TypedDict):
    """Ask for the player's games that ended before that one."""

    type: Literal["finished_games"]
    before: NotRequired[Code]


class SetAnswerAhead(TypedDict):
    """Choose the room to name if the opponent listens, or with null take the choice back."""

    type: Literal["answer_ahead"]
    room: str | None


class SetAlerts(TypedDict):
    """Turn this device's alerts on or off. Without `on`, only ask where they go."""

    type: Literal["alerts"]
    on: NotRequired[bool]
    lang: NotRequired[str]


class Ask(TypedDict):
    """A request that has no fields."""

    type: Literal["hint", "ping", "leave", "claim_win", "link", "enter_standings", "tells"]


Request = (
    Create
    | Join
    | Watch
    | AskInvitation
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
    | AskStandings
    | Hello
    | Adopt
    | SignOut
    | Rename
    | Decline
    | AskFinishedGames
    | SetAnswerAhead
    | SetAlerts
    | Ask
)
