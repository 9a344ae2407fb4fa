"""What a host passes on to the other player."""

import json
from collections.abc import Sequence
from importlib import metadata
from urllib.parse import urlsplit

from revolver_client.address import Address
from revolver_client.narration import Line
from revolver_client.words import Words
from revolver_shared.network import is_loopback

MOST_OTHERS = 3


def invitation(
    say: Words, addresses: Sequence[Address], code: str, is_listed: bool, has_password: bool
) -> list[Line]:
    best, *others = addresses
    arguments = f"join {quoted(best)} {code}"
    lines = [Line(say("invite.type")), Line(f"revolver-noir {arguments}", "command")]
    if is_loopback(best.host):
        lines.append(Line(say("invite.this_machine"), "warning"))
    elif is_listed:
        lines.append(Line(say("invite.listed")))
    if others:
        lines.append(Line(say("invite.others", addresses=", ".join(map(quoted, others[:MOST_OTHERS])))))
    if has_password:
        lines.append(Line(say("invite.password")))
    if source := _git_source():
        return [*lines, Line(say("invite.from_git")), Line(f"pipx install git+{source}", "command")]
    return [*lines, Line(say("invite.from_folder")), Line(f"python run.py {arguments}", "command")]


def quoted(address: Address) -> str:
    """Some shells read an IPv6 address's brackets as a pattern."""
    return f'"{address}"' if "[" in str(address) else str(address)


def _git_source() -> str | None:
    """Where this copy was installed from, if a friend could install from there too."""
    try:
        origin = json.loads(metadata.distribution("revolver-noir").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    url = urlsplit(origin.get("url", ""))
    return url.geturl() if "vcs_info" in origin and url.scheme == "https" and "@" not in url.netloc else None
