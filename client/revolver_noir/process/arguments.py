"""The command line, and the environment variables that stand in for it."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from itertools import pairwise
from typing import Any, NoReturn, get_args

from revolver_client.language.bidi import MODES
from revolver_client.language.words import Words
from revolver_noir.process.options import Options, Period
from revolver_shared import __version__, environment
from revolver_shared.address import Address, without_token
from revolver_shared.failure import Failure
from revolver_shared.sentences import LANGUAGES
from revolver_shared.text import LONGEST_NAME, ascii_digits, is_blank, printable
from revolver_shared.wire.levels import LAST_LESSON, STRENGTH_OF, STRONGEST, WEAKEST
from revolver_shared.wire.protocol import LONGEST_CLOCK, MOST_DAYS, SHORTEST_CLOCK

_PLAYER = ("--name", "--lang", "--bidi", "--plain", "--ascii", "--pace", "--data")
_MENU = (*_PLAYER, "--no-discovery")
_TABLE = ("--clock", "--no-notebook", "--mansion")
_LISTENER = ("--host", "--port", "--password", "--no-discovery", "--public-address")
_COMMANDS = {
    "practice": (*_PLAYER, *_TABLE, "--level"),
    "host": (*_PLAYER, *_TABLE, *_LISTENER, "--server", "--unlisted", "--open", "--days", "--challenge"),
    "join": (*_PLAYER, "--password", "--no-discovery", "address", "code"),
    "watch": (*_PLAYER, "--password", "--no-discovery", "address", "code"),
    "resume": (*_PLAYER, "--no-discovery", "--host", "game"),
    "learn": (*_PLAYER, "lesson"),
    "games": (*_MENU, "--json"),
    "standings": ("--name", "--lang", "--bidi", "--plain", "--password", "--period", "--json", "of_server"),
    "replay": (*_PLAYER, "replay_file"),
    "mansion": (),
    "serve": (
        *_LISTENER,
        "--data",
        "--mansion",
        "--no-rate-limits",
        "--trusted-proxies",
        "--allowed-origins",
        "--alerts-url",
        "--alerts-public-url",
    ),
    "admin": ("--data", "--public-address"),
    "health": ("--host", "--port"),
    "backup": ("--data", "file"),
    "restore": ("--data", "file"),
}
_ADMIN_TASKS = {
    "list": ("--data",),
    "remove": ("--data", "--table", "--player"),
    "link": ("--data", "--public-address", "player"),
}
_SWITCHES = (
    "--plain",
    "--ascii",
    "--no-notebook",
    "--unlisted",
    "--open",
    "--json",
    "--no-discovery",
    "--no-rate-limits",
)
_FROM_ENVIRONMENT = {*_COMMANDS["serve"], "--pace"}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It quotes what it did not understand, which may be a private link or a URL with a password."""
        super().error(re.sub(r"://\S*@", "://", " ".join(map(without_token, message.split(" ")))))


def language_in(argv: list[str]) -> str | None:
    """Needed before parsing, to word the help."""
    words = [part.strip().lower() for word in argv for part in word.split("=", 1)]
    return next(
        (lang for flag, lang in pairwise(words) if flag == "--lang" and lang in LANGUAGES),
        None,
    )


def parse(argv: list[str], say: Words) -> Options:
    shapes = _shapes(say)
    parser = _Parser(prog=environment.own_command(), description=say("cli.about"))
    parser.add_argument("--version", action="version", version=f"revolver-noir {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    parsers: list[tuple[ArgumentParser, tuple[str, ...]]] = [(parser, _MENU)]
    for name, flags in _COMMANDS.items():
        about, aliases = say(f"cli.{name}"), ["practise"] if name == "practice" else []
        parsers.append((commands.add_parser(name, help=about, description=about, aliases=aliases), flags))
    tasks = commands.choices["admin"].add_subparsers(dest="task", metavar="TASK", required=True)
    for name, flags in _ADMIN_TASKS.items():
        about = say(f"cli.task.{name}")
        parsers.append((tasks.add_parser(name, help=about, description=about), flags))
    what_to_remove = tasks.choices["remove"].add_mutually_exclusive_group(required=True)
    for command, flags in parsers:
        for flag in flags:
            shape = {"default": SUPPRESS, **shapes[flag]}
            home = what_to_remove if flag in ("--table", "--player") else command
            home.add_argument(flag, help=say(f"cli.option.{_dest(flag)}"), **shape)
    given = vars(parser.parse_args(argv))
    if given["command"] == "practise":
        given["command"] = "practice"
    for another_name in {"game", "of_server"} & given.keys():
        given["address"] = given.pop(another_name)
    typed, switch = frozenset(given), _checked(say, environment.is_on, "switch")
    for flag in _FROM_ENVIRONMENT & set(_COMMANDS.get(given["command"], _MENU)):
        variable = f"REVOLVER_{_dest(flag).upper()}"
        if _dest(flag) not in given and (value := _value_of(variable)):
            try:
                given[_dest(flag)] = shapes[flag].get("type", switch)(value)
            except ArgumentTypeError as error:
                parser.error(f"{variable}: {error}")
    return Options(typed=typed, **given)


def _value_of(variable: str) -> str:
    """A password stays as it was written, since its quotes may be part of it."""
    if variable == "REVOLVER_PASSWORD":
        return environment.text(variable) and environment.as_written(variable)
    is_path = variable in ("REVOLVER_DATA", "REVOLVER_MANSION")
    return environment.text(variable) if is_path else environment.word(variable)


def _dest(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


def _checked(
    say: Words, convert: Callable[[str], object], complaint: str, **facts: object
) -> Callable[[str], object]:
    def check(text: str) -> object:
        try:
            return convert(text.strip())
        except (ValueError, Failure):
            raise ArgumentTypeError(
                printable(say(f"cli.bad.{complaint}", value=text[:80], **facts))
            ) from None

    return check


def _shapes(say: Words) -> dict[str, dict[str, Any]]:
    checked = partial(_checked, say)

    def number(kind: type[float], least: float, most: float) -> Callable[[str], object]:
        return checked(lambda text: _within(kind(text), least, most), "number", least=least, most=most)

    def one_of(choices: tuple[str, ...]) -> dict[str, Any]:
        return {"type": lambda text: text.strip().lower(), "choices": choices}

    switch = {"action": "store_true"}
    path = {"type": environment.path_from}
    return {
        "--name": {"type": checked(valid_name, "name", most=LONGEST_NAME)},
        "--lang": one_of(LANGUAGES),
        "--bidi": one_of(MODES),
        "--level": {"type": checked(_strength, "number", least=WEAKEST, most=STRONGEST)},
        "--pace": {"type": number(float, 0, 10)},
        "--clock": {
            "type": checked(valid_clock, "number", least=SHORTEST_CLOCK, most=LONGEST_CLOCK),
            "metavar": "SECONDS",
        },
        "--days": {"type": number(int, 1, MOST_DAYS), "metavar": "N"},
        "--challenge": {"type": checked(valid_name, "name", most=LONGEST_NAME), "metavar": "NAME"},
        "--period": one_of(get_args(Period)),
        "--data": {**path, "metavar": "DIR"},
        "--mansion": {**path, "metavar": "FILE"},
        "--host": {"type": lambda text: ascii_digits(text).strip()},
        "--port": {"type": number(int, 0, 65535)},
        "--password": {"type": str},
        "--server": {"metavar": "ADDRESS"},
        "--public-address": {
            "type": checked(lambda text: str(Address.parse(text)), "address"),
            "metavar": "ADDRESS",
        },
        "--trusted-proxies": {"type": checked(_networks, "networks"), "metavar": "LIST"},
        "--allowed-origins": {
            "type": lambda text: tuple(map(_origin, _listed(text))),
            "metavar": "LIST",
        },
        "--alerts-url": {"type": checked(_ntfy_url, "ntfy_url"), "metavar": "URL"},
        "--alerts-public-url": {"type": checked(_ntfy_url, "ntfy_url"), "metavar": "URL"},
        "--table": {"metavar": "CODE"},
        "--player": {"metavar": "NAME"},
        "player": {"metavar": "NAME"},
        "lesson": {"type": number(int, 1, LAST_LESSON), "nargs": "?", "default": 1, "metavar": "LESSON"},
        "address": {"nargs": "?", "metavar": "ADDRESS"},
        "of_server": {"metavar": "ADDRESS"},
        "game": {"nargs": "?", "metavar": "CODE|LINK|ADDRESS"},
        "code": {"nargs": "?", "metavar": "CODE"},
        "file": {**path, "metavar": "FILE"},
        "replay_file": {**path, "nargs": "?", "default": None, "metavar": "FILE"},
        **dict.fromkeys(_SWITCHES, switch),
    }


def valid_name(text: str) -> str:
    if is_blank(text) or len(text) > LONGEST_NAME:
        raise ValueError(text)
    return printable(text)


def valid_clock(text: str) -> float:
    return _within(float(text), SHORTEST_CLOCK, LONGEST_CLOCK)


def _strength(text: str) -> float:
    named = (strength for name, strength in STRENGTH_OF.items() if name == text.lower())
    return next(named, None) or _within(int(text), WEAKEST, STRONGEST)


def _within(value: float, least: float, most: float) -> float:
    if not least <= value <= most:
        raise ValueError(value)
    return value


def _listed(text: str) -> list[str]:
    """With commas or spaces, and perhaps with brackets round it and quotes round each item."""
    return re.findall(r"""[^\s,،;"']+""", re.sub(r"^\[(.*)\]$", r"\1", text.strip()))


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    return tuple(ip_network(item, strict=False) for item in _listed(ascii_digits(text)))


def _ntfy_url(typed: str) -> str:
    """A `/`, `?` or `#` in a password would make the rest of it part of the address, which players see."""
    if not re.fullmatch(r"(?i)https?://([^/?#]*@)?[^@?#\s]+", typed):
        raise ValueError
    Address.parse(typed)
    return typed


def _origin(typed: str) -> str:
    """As a browser sends it: with no path or usual port, and with a Persian name as DNS spells it."""
    if typed.lower().startswith(("http://", "https://")):
        with suppress(Failure):
            typed = Address.parse(typed).origin
    return typed.lower().rstrip("/")
