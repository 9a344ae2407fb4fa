"""A server's address, or a private link to a seat, from whatever a person typed."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, Self
from urllib.parse import quote, urlsplit

from revolver_shared.failure import Failure
from revolver_shared.network import host_and_port, parse_ip
from revolver_shared.protocol import DEFAULT_PORT, PATH, is_code
from revolver_shared.text import as_code, ascii_digits, printable

_IS_SECURE = {"ws": False, "http": False, "wss": True, "https": True}
_PRIVATE_PART = re.compile(r"(?:#|%23|^(?=\w{5}\.[0-9a-fA-F]{32}))(?P<code>[^.#]*)\.(?P<token>\w.*)")
_WORD = re.compile(r"[\w\u200c-]+")


class Address(NamedTuple):
    """Where a server is. A name in other letters, such as Persian, is kept as DNS spells it."""

    host: str
    port: int = DEFAULT_PORT
    is_secure: bool = False
    prefix: str = ""

    @classmethod
    def parse(cls, typed: str) -> Self:
        text = _WORD.sub(_with_ascii_digits, without_token(printable(typed))).strip().strip("\"'<>")
        if ":" in text and "[" not in text and parse_ip(text):
            return cls(text)
        try:
            url = urlsplit(text if "://" in text else f"//{text}")
            is_secure = _IS_SECURE[url.scheme or "ws"]
            default_port = DEFAULT_PORT if not url.scheme else 443 if is_secure else 80
            host, port = url.hostname or "", default_port if url.port is None else url.port
            host = host if host.isascii() else _as_dns_spells(host)
            if not port or not re.fullmatch(r"[\w.:%-]{1,253}", host) or (":" in host and not parse_ip(host)):
                raise ValueError(host)
        except (ValueError, KeyError):
            raise Failure("bad_address", address=without_token(typed)) from None
        prefix = url.path.rstrip("/").removesuffix(PATH)
        return cls(host, port, is_secure, quote(prefix, safe="/%", errors="replace"))

    @classmethod
    def own(cls, bound_to: str, port: int) -> Self:
        """Where this machine reaches a server of its own."""
        ip = parse_ip(bound_to)
        is_everywhere = not bound_to or (ip and ip.is_unspecified)
        return cls("127.0.0.1" if is_everywhere else bound_to.strip("[]"), port)

    @property
    def url(self) -> str:
        return self._written("ws") + PATH

    @property
    def page(self) -> str:
        return self._written("http") + "/"

    @property
    def is_nearby(self) -> bool:
        """Such an address is never reached through a proxy."""
        ip = parse_ip(self.host)
        return not ip.is_global if ip else "." not in self.host or self.host.endswith((".local", ".lan"))

    def __str__(self) -> str:
        return self._written("http") if self.is_secure or self.prefix else host_and_port(self.host, self.port)

    def _written(self, scheme: str) -> str:
        site = host_and_port(self.host, self.port).removesuffix(":443" if self.is_secure else ":80")
        return f"{scheme}{'s' if self.is_secure else ''}://{site}{self.prefix}"


@dataclass(frozen=True)
class PrivateLink:
    """The way to a seat: `PAGE#CODE.TOKEN`. An invitation has no token."""

    address: Address
    code: str
    token: str = field(repr=False)

    @classmethod
    def find(cls, typed: str) -> Self | None:
        """None for anything that holds no token. Raises `Failure` for a link that is spoilt."""
        text = printable(typed).strip().strip("\"'<>")
        if not (found := _PRIVATE_PART.search(text)):
            return None
        code, token = as_code(found["code"]), ascii_digits(found["token"]).rstrip(".,;:!?)]،")
        if not (found.start() and is_code(code) and re.fullmatch(r"[0-9a-fA-F]{32,128}", token)):
            raise Failure("bad_private_link")
        return cls(Address.parse(text[: found.start()]), code, token)

    @property
    def url(self) -> str:
        return f"{self.address.page}#{self.code}.{self.token}"


def without_token(typed: str) -> str:
    """What may be shown of something that was typed."""
    return _PRIVATE_PART.sub(r"#\g<code>", typed)


def refuse_private_links(*typed: str) -> None:
    """Where an invitation is expected: a token must not be sent on as a table's code."""
    if any(without_token(each) != each for each in typed):
        raise Failure("private_link")


def _as_dns_spells(name: str) -> str:
    """As a browser does. Python's own codec is older, and refuses a Persian name that ends in a digit."""
    import idna

    return idna.encode(name, uts46=True).decode()


def _with_ascii_digits(word: re.Match[str]) -> str:
    """Persian digits are part of a Persian name, but anywhere else they are just digits."""
    plain = ascii_digits(word[0])
    return plain if plain.isascii() else word[0]
