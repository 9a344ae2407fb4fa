"""Invitations, private links and the links that add a device, as messengers pass them on."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote

from revolver_shared.address import Address, without_token
from revolver_shared.failure import Failure
from revolver_shared.text import CODE_LENGTH, as_code, ascii_digits, printable
from revolver_shared.wire.protocol import is_code

# Whatever lies round the link is left out: a message's words, its punctuation, and a tracker's `?fbclid=…`.
_LINK = re.compile(
    r"(?<!\S)(?P<page>[^\s#]+?)(?P<mark>#|%23)/?(?P<code>[\da-z]+|[^\s.?&]+)"
    r"(?:\.(?P<token>[\da-f]{6,})(?:\.(?P<game>[\da-z]+))?)?",
    re.IGNORECASE,
)
_SCHEME = re.compile(r"(?:https?|wss?)://", re.IGNORECASE)


@dataclass(frozen=True)
class Invitation:
    """The way to a table: `PAGE#CODE`."""

    address: Address
    code: str

    @classmethod
    def find(cls, typed: str) -> Self | None:
        """None if the text holds no link. Raises `Failure` for a private one."""
        refuse_private_links(typed)
        found = _find_link(typed)
        return cls(_address_in(found), as_code(found["code"])) if found else None

    @property
    def url(self) -> str:
        return f"{self.address.page}#{self.code}"


@dataclass(frozen=True)
class PrivateLink:
    """The way to a seat: `PAGE#CODE.TOKEN`."""

    address: Address
    code: str
    token: str = field(repr=False)

    @classmethod
    def find(cls, typed: str) -> Self | None:
        """None if the text holds no token. Raises `Failure` for a link that is spoilt."""
        if not _holds_token(typed):
            return None
        found = _find_link(typed)
        code, token = (as_code(found["code"]), ascii_digits(found["token"] or "")) if found else ("", "")
        if not (found and is_code(code) and 32 <= len(token) <= 128):
            raise Failure("bad_private_link")
        return cls(_address_in(found), code, token)

    @property
    def url(self) -> str:
        return f"{self.address.page}#{self.code}.{self.token}"


@dataclass(frozen=True)
class DeviceLink:
    """The way to a player, for one more device: `PAGE#link.SECRET`, and `.CODE` if it leads on to a game."""

    address: Address
    secret: str = field(repr=False)
    code: str = ""

    @classmethod
    def find(cls, typed: str) -> Self | None:
        """None if the text holds no such link. Raises `Failure` for one that is spoilt."""
        found = _find_link(typed)
        if not (found and found["code"].lower() == "link"):
            return None
        if len(secret := ascii_digits(found["token"] or "")) < 32:
            raise Failure("bad_private_link")
        code = as_code(found["game"] or "")
        return cls(_address_in(found), secret, code if is_code(code) else "")

    @property
    def url(self) -> str:
        return f"{self.address.page}#link.{self.secret}" + (f".{self.code}" if self.code else "")


def is_like_code(word: str) -> bool:
    """It may still hold a letter that no code has, as a mistyped one does."""
    return len(as_code(word)) == CODE_LENGTH and as_code(word).isalnum()


def refuse_private_links(typed: str) -> None:
    """Where an invitation is expected, a token must not be sent on as a table's code."""
    if _holds_token(typed):
        raise Failure("private_link")


def _holds_token(typed: str) -> bool:
    return without_token(typed) != printable(typed)


def _find_link(typed: str) -> re.Match[str] | None:
    """A page has a letter or a digit in it, so that `«#CODE»` is only a code."""
    return next(
        (found for found in _LINK.finditer(printable(typed)) if re.search(r"\w", found["page"])), None
    )


def _address_in(link: re.Match[str]) -> Address:
    """A link whose `#` is encoded may lie inside another, such as a mail service's redirect."""
    is_encoded = link["mark"] != "#"
    page = unquote(link["page"]) if is_encoded else link["page"]
    starts = [scheme.start() for scheme in _SCHEME.finditer(page)] or [0]
    return Address.parse(page[starts[-1] if is_encoded else starts[0] :])
