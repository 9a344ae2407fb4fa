"""Answers a player who asks for their tells. Nobody can ask for another's."""

from revolver_server.tables.dealer import Client
from revolver_server.tables.registry import Registry
from revolver_server.tables.studying import Subject
from revolver_shared.wire.errors import Refused


async def send_tells(registry: Registry, client: Client) -> None:
    client.socket.push(await registry.study.tells(_subject(registry, client), client.allowance.reviewing))


def _subject(registry: Registry, client: Client) -> Subject:
    """Whoever faces the computer at the client's seat, or else the client's player."""
    if client.dealer:
        dealer, _ = client.place()  # it refuses a watcher
        if dealer.table.terms.strength:
            return Subject.at(dealer.table)
    if client.identity:
        return Subject(registry.mansion, client.identity.player)
    raise Refused("no_player", "Sit down against the computer, or say `hello`, first.")
