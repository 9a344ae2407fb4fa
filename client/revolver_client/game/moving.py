"""What a player is shown who asks to move to another device."""

from collections.abc import Sequence
from typing import NamedTuple

from revolver_client.files.saved_seats import Embedded
from revolver_client.game.narration import Sentence
from revolver_client.game.state import GameState
from revolver_client.net.address import PrivateLink
from revolver_client.net.connection import Connection
from revolver_client.net.reach import addresses_to_tell
from revolver_shared.network import is_loopback


class Moving(NamedTuple):
    """The private link, and what to know about it. None of it goes into the log."""

    link: str
    notes: Sequence[Sentence]
    can_be_scanned: bool  # the first release serves no page for a phone to open


def moving(state: GameState, token: str, connection: Connection, own: Embedded | None) -> Moving:
    say, address = state.say, addresses_to_tell(connection, own.host if own else None)[0]
    notes = [Sentence(say("private.warning"), "warning")]
    notes.append(Sentence(say("private.how" if state.has_page else "private.no_page")))
    notes += [Sentence(say("private.type")), Sentence("revolver-noir resume LINK", "command")]
    if is_loopback(address.host):
        notes.append(Sentence(say("invite.this_machine"), "warning"))
    elif address.is_nearby:
        notes.append(Sentence(say("private.nearby")))
    if own:
        notes.append(Sentence(say("private.keep_open")))
    return Moving(PrivateLink(address, state.code, token).url, notes, state.has_page)
