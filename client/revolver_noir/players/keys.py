"""The three ways in which a connection becomes a player's: by a saved key, by a new one, or by a link."""

import time

from revolver_client.files import saved_players
from revolver_client.files.saved_players import SavedPlayer
from revolver_client.net.connection import Connection
from revolver_client.net.links import DeviceLink
from revolver_shared.wire.requests import Hello


async def sign_in(connection: Connection, player: SavedPlayer) -> SavedPlayer | None:
    """None if the server does not know the key, which is kept all the same."""
    if await connection.sign_in_if_known(player.credentials):
        return saved_players.amend(player, is_unknown=False, name=connection.name, url=connection.address.url)
    if connection.address.url == player.url:  # anywhere else, it may not be that server at all
        saved_players.amend(player, is_unknown=True)
    return None


async def sign_in_as(connection: Connection, name: str) -> SavedPlayer | None:
    """With whichever of this home's keys for that name the server knows."""
    known = saved_players.named(connection.server_id, name)
    for player in sorted(known, key=lambda player: player.url != connection.address.url):
        if signed_in := await sign_in(connection, player):
            return signed_in
    return None


async def enrol(connection: Connection, called: str, name: str, password: str | None) -> SavedPlayer:
    """A new player of that name, for whoever is `called` so in this home."""
    drawn = saved_players.draw(connection.server_id, connection.address.url, called)
    hello: Hello = {"type": "hello", "key": drawn.key, "name": name, "new": True, "password": password}
    player = await connection.say_hello(hello)
    return saved_players.amend(drawn, id=player["id"], name=player["name"], used_at=time.time())


async def link(device_link: DeviceLink) -> SavedPlayer:
    """The secret goes to the link's own address alone. A device is not warned of the link that added it."""
    with await Connection.dial(device_link.address) as connection:
        drawn = saved_players.draw(connection.server_id, connection.address.url, called="")
        player = await connection.say_hello({"type": "hello", "key": drawn.key, "link": device_link.secret})
    earlier, name = saved_players.with_id(player["id"]), player["name"]
    return saved_players.amend(
        drawn,
        id=player["id"],
        name=name,
        called=earlier.called if earlier else name,
        recorded=earlier.recorded if earlier else (),
        forgotten=earlier.forgotten if earlier else (),
        used_at=time.time(),
        linked_at=connection.games.get("linked_at", 0) if connection.games else 0,
    )


def note_use(connection: Connection, is_own_server: bool, gave_password: bool) -> None:
    """The player has sat down by this connection, whose address may be a new one."""
    if player := saved_players.with_id(connection.player_id):
        saved_players.amend(
            player,
            url=connection.address.url,
            used_at=time.time(),
            is_own_server=player.is_own_server or is_own_server,
            gave_password=player.gave_password or gave_password,
        )
