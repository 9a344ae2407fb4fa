"""A server's address, from whatever a person typed or pasted. Clients and the server read it alike."""

import re
from typing import NamedTuple, Self
from urllib.parse import quote, urlsplit

from revolver_shared.failure import Failure
from revolver_shared.network import host_and_port, parse_ip
from revolver_shared.text import ascii_digits, printable
from revolver_shared.wire.protocol import DEFAULT_PORT, PATH

_IS_SECURE = {"ws": False, "http": False, "wss": True, "https": True}
_PUNCTUATION = " \"'`*<>()«»‹›“”„‘’,;!?،؛؟"  # that a sentence puts round an address
_WORD = re.compile(r"[\w\u200c-]+")

# The end of a private link, `#CODE.TOKEN`. A whole token gives it away even with no `#`.
_PRIVATE_PART = re.compile(
    r"(?:#|%23|(?<![\w.-])(?=\w{5}\.[\da-f]{32}))/?(?P<code>\w*)\.[\da-f]{6}.*", re.IGNORECASE
)


class Address(NamedTuple):
    """Where a server is. A name in other letters, such as Persian, is kept as DNS spells it."""

    host: str
    port: int = DEFAULT_PORT
    is_secure: bool = False
    prefix: str = ""  # the path under which a proxy serves the game, with no last slash

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Reads `HOST`, `HOST:PORT` or a URL, whose query and fragment are left out. Raises `Failure`."""
        text = _WORD.sub(_with_ascii_digits, without_token(typed)).strip(_PUNCTUATION)
        if ":" in text and "[" not in text and parse_ip(text):
            return cls(text)
        try:
            return cls._from_url(text if "://" in text else f"//{text}")
        except (ValueError, KeyError):
            raise Failure("bad_address", address=without_token(typed)) from None

    @classmethod
    def _from_url(cls, text: str) -> Self:
        url = urlsplit(text.removesuffix("."))  # a sentence's full stop
        is_secure = _IS_SECURE[url.scheme or "ws"]
        usual_port = _web_port(is_secure) if url.scheme else DEFAULT_PORT
        host, port = _as_dns_spells(url.hostname or ""), usual_port if url.port is None else url.port
        is_host = parse_ip(host) if ":" in host else re.fullmatch(r"[\w.%-]{1,253}", host)
        if not (is_host and port):
            raise ValueError(text)
        prefix = url.path.rstrip("/").removesuffix(PATH)
        return cls(host, port, is_secure, quote(prefix, safe="/%", errors="replace"))

    @classmethod
    def own(cls, bound_to: str, port: int) -> Self:
        """Where this machine reaches a server of its own."""
        ip = parse_ip(bound_to)
        is_everywhere = not bound_to or (ip and ip.is_unspecified)
        return cls("127.0.0.1" if is_everywhere else bound_to.strip("[]"), port)

    @property
    def origin(self) -> str:
        """As a browser's `Origin` header has it: with no path, and with no port if that is the usual one."""
        site = host_and_port(self.host, self.port).removesuffix(f":{_web_port(self.is_secure)}")
        return f"{'https' if self.is_secure else 'http'}://{site}"

    @property
    def page(self) -> str:
        """What a browser opens."""
        return f"{self.origin}{self.prefix}/"

    @property
    def url(self) -> str:
        """What a websocket dials."""
        return f"ws{self.origin.removeprefix('http')}{self.prefix}{PATH}"

    @property
    def is_nearby(self) -> bool:
        """Such an address is never reached through a proxy."""
        ip = parse_ip(self.host)
        return not ip.is_global if ip else "." not in self.host or self.host.endswith((".local", ".lan"))

    def __str__(self) -> str:
        """The shortest form that `parse` reads back, in ASCII."""
        if self.is_secure or self.prefix:
            return self.origin + self.prefix
        return host_and_port(self.host, self.port)


def without_token(typed: str) -> str:
    """What may be shown, or looked up, of something that may be a private link."""
    return _PRIVATE_PART.sub(r"#\g<code>", printable(typed))


def _web_port(is_secure: bool) -> int:
    return 443 if is_secure else 80


def _as_dns_spells(name: str) -> str:
    """As a browser does. Python's own codec is older, and refuses a Persian name that ends in a digit."""
    if name.isascii():
        return name
    import idna

    return idna.encode(name, uts46=True).decode()


def _with_ascii_digits(word: re.Match[str]) -> str:
    """Persian digits are part of a Persian name, but anywhere else they are just digits."""
    plain = ascii_digits(word[0])
    return plain if plain.isascii() else word[0]
