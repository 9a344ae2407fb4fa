"""What a host passes on to the other player."""

import json
from collections.abc import Sequence
from importlib import metadata
from urllib.parse import urlsplit

from revolver_client.files import saved_players
from revolver_client.game.narration import Sentence
from revolver_client.language.words import Words
from revolver_client.net.links import Invitation
from revolver_client.net.reach import addresses_to_tell
from revolver_client.net.session import Session
from revolver_shared.address import Address
from revolver_shared.network import is_loopback

MOST_OTHERS = 3


def invitation_to(say: Words, session: Session) -> list[Sentence]:
    """To a table on a server that someone else runs."""
    addresses, code = addresses_to_tell(session.connection), session.greeting["code"]
    lobby_note = say("lobby.own.shown") if session.greeting.get("lobby") else ""
    player = saved_players.with_id(session.connection.player_id)  # who gives the password only once
    has_password = bool(session.password or (player and player.gave_password))
    return invitation(say, addresses, code, is_listed=False, has_password=has_password, lobby_note=lobby_note)


def invitation(
    say: Words,
    addresses: Sequence[Address],
    code: str,
    *,
    is_listed: bool,
    has_password: bool,
    lobby_note: str,
) -> list[Sentence]:
    best, *others = addresses
    arguments = f"join {quoted(best)} {code}"
    opening = "invite.link_nearby" if best.is_nearby and not is_loopback(best.host) else "invite.link"
    lines = [
        Sentence(say(opening)),
        Sentence(Invitation(best, code).url, "command"),
        Sentence(say("invite.or_type")),
        Sentence(f"revolver-noir {arguments}", "command"),
    ]
    if lobby_note:
        lines.append(Sentence(lobby_note, "warning"))
    if is_loopback(best.host):
        lines.append(Sentence(say("invite.this_machine"), "warning"))
    elif is_listed:
        lines.append(Sentence(say("invite.listed")))
    if others:
        lines.append(Sentence(say("invite.others", addresses=", ".join(map(quoted, others[:MOST_OTHERS])))))
    if has_password:
        lines.append(Sentence(say("invite.password")))
    if source := _git_source():
        return [*lines, Sentence(say("invite.from_git")), Sentence(f"pipx install git+{source}", "command")]
    return [*lines, Sentence(say("invite.from_folder")), Sentence(f"python run.py {arguments}", "command")]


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
