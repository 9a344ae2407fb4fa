"""What a player is shown who asks to move to another device."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from revolver_client.files.saved_seats import Embedded
from revolver_client.game.narration import Sentence
from revolver_client.game.state import GameState
from revolver_client.language.words import Words
from revolver_client.net.connection import Connection
from revolver_client.net.links import DeviceLink, PrivateLink
from revolver_client.net.reach import addresses_to_tell
from revolver_shared.address import Address
from revolver_shared.network import is_loopback
from revolver_shared.wire.players import Link


class ShownLink(NamedTuple):
    """A link for the player's eyes alone, and what to know about it. None of it goes into the log."""

    title: str
    url: str
    notes: Sequence[Sentence]


async def link_to_seat(
    state: GameState, token: str, connection: Connection, own: Embedded | None
) -> ShownLink:
    """A player's seat moves by a device link, so that either device can then be signed out. Raises `Failure`.

    A host's own seat moves by its token, since a host that was signed out could not open the table again.
    """
    if connection.key and not own:
        with await connection.redial() as asking:  # the table's own connection has another reader
            await asking.sign_in_if_known(connection.key)
            if asking.owner_of(state.code, state.board.viewer):
                return await new_device_link(state.say, asking, state.code)
    say, address = state.say, addresses_to_tell(connection, own.host if own else None)[0]
    notes = [Sentence(say("private.warning"), "warning"), Sentence(say("private.how"))]
    notes += _how_to_open(say, address)
    if own:
        notes.append(Sentence(say("private_link.keep_open")))
    return ShownLink(say("private.title"), PrivateLink(address, state.code, token).url, notes)


async def new_device_link(say: Words, connection: Connection, code: str = "") -> ShownLink:
    """With a `code`, it leads on to that game."""
    link = await connection.ask_for(Link, {"type": "link"})
    address = addresses_to_tell(connection)[0]
    how = f"{say('private.how')} {say('player.link_lasts', time=say.duration(link['seconds']))}"
    if code:
        how += f" {say('player.link_leads_here')}"
    notes = [Sentence(say("player.link_warning"), "warning"), Sentence(how), *_how_to_open(say, address)]
    return ShownLink(say("player.link_title"), DeviceLink(address, link["secret"], code).url, notes)


def _how_to_open(say: Words, address: Address) -> Iterator[Sentence]:
    yield Sentence(say("private_link.type"))
    yield Sentence("revolver-noir resume LINK", "command")
    if is_loopback(address.host):
        yield Sentence(say("invite.this_machine"), "warning")
    elif address.is_nearby:
        yield Sentence(say("private_link.nearby"))
