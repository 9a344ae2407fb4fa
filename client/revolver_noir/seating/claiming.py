"""Has a seat adopted as its player returns to it. One under another name is asked about first."""

from contextlib import suppress

from revolver_client.files import saved_seats, seat_life
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import confirm
from revolver_client.net.connection import Connection
from revolver_client.net.dialling import dial_seat
from revolver_noir.players import adoption
from revolver_noir.seating.context import Context
from revolver_shared.failure import Failure
from revolver_shared.wire.messages import Peek


async def claimed(context: Context, seat: SavedSeat, proved: Connection) -> tuple[SavedSeat, Connection]:
    """The seat as it is saved now, and a connection by which to resume it."""
    if seat.player or seat.is_anothers:
        return seat, proved
    with proved:
        with suppress(Failure):  # the token is enough to play by
            peek = await proved.ask_for(Peek, {"type": "peek", "code": seat.code, "token": seat.token})
            seat = seat_life.named(seat, peek, peek["name"])
            if name := await _claimant(context, seat, proved.server_id):
                password = seat.embedded.password if seat.embedded else None
                await adoption.adopt(proved, [seat], name, password)
        seat = saved_seats.find(seat.token) or seat
        return seat, await dial_seat(proved.address, seat.credentials, may_search=False)


async def _claimant(context: Context, seat: SavedSeat, server_id: str) -> str | None:
    front, name = context.front, context.preferences.name
    if adoption.is_of_this_home(seat, server_id, name):
        return seat.name
    if seat.stays_apart or not front.is_interactive:
        return None
    if await confirm(front, front.say("player.adopt", code=seat.code, other=seat.name, name=name)):
        return name
    seat_life.left_unclaimed(seat)
    return None
