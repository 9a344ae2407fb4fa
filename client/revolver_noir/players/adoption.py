"""Gives seats that were taken by a token alone to one of this home's players.

A token is kept whatever happens, and each step can be taken twice, so a kill half way loses nothing.
"""

from collections.abc import Sequence
from contextlib import suppress

from revolver_client.files import saved_players, seat_life
from revolver_client.files.saved_players import SavedPlayer
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.net.connection import Connection, refusal_code
from revolver_noir.players import keys
from revolver_shared.failure import Failure
from revolver_shared.names import name_key
from revolver_shared.wire.players import Adopted


def is_unowned(seat: SavedSeat) -> bool:
    return not (saved_players.with_id(seat.player) or seat.is_anothers or seat.is_gone or seat.is_joining)


def is_of_this_home(seat: SavedSeat, server_id: str, present_name: str) -> bool:
    """Whether its name is that of whoever is here now, or of one of this home's players on its server."""
    return name_key(seat.name) == name_key(present_name) or bool(saved_players.named(server_id, seat.name))


async def adopt(
    server: Connection, seats: Sequence[SavedSeat], name: str, password: str | None = None
) -> bool:
    """For the player of that name, who is made if need be. What is refused is tried at the next contact."""
    has_adopted = False
    with suppress(Failure), await server.redial() as connection:
        if player := await _player(connection, name, password):
            for seat in seats:
                has_adopted |= await _adopt_one(connection, seat, player)
    return has_adopted


async def _player(connection: Connection, name: str, password: str | None) -> SavedPlayer | None:
    """A key that the server has stopped knowing is replaced only when its owner says so."""
    if saved_players.named(connection.server_id, name):
        return await keys.sign_in_as(connection, name)
    return await keys.enrol(connection, name, name, password)


async def _adopt_one(connection: Connection, seat: SavedSeat, player: SavedPlayer) -> bool:
    await connection.demand_proof(seat.code, seat.token, must_be_direct=False)
    try:
        await connection.ask_for(Adopted, {"type": "adopt", "code": seat.code, "token": seat.token})
    except Failure as failure:
        if refusal_code(failure) != "bad_token":
            raise
        seat_life.found_to_be_anothers(seat)
        return False
    seat_life.adopted(seat, player)
    return True
