"""Asks once about the seats that are in no player's list. It takes no seat, and nobody hears of it."""

import random
from collections.abc import Callable, Iterable

from revolver_client.files import saved_players, saved_seats, seat_life
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.net.connection import Connection, is_denial, refusal_code
from revolver_noir.players import adoption
from revolver_noir.your_games.catching_up import (
    ask_patiently,
    fetch_replay,
    missing_from_record,
    undo_if_going_on,
)
from revolver_noir.your_games.report import Report
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.messages import Peek

# A server counts each seat that it denies as a wrong guess. So after this many denials, the seats that it has
# denied before wait for another time, and after a few more so do the rest.
MOST_DENIALS, MOST_NEW_DENIALS = 2, 8


async def look_in(
    url: str, seats: list[SavedSeat], name: str, report: Report, on_adoption: Callable[[], None]
) -> None:
    """Peeks at the seats that no player here owns, and has those under one of this home's names adopted."""
    try:
        with await Connection.dial(Address.parse(url), report.patience) as connection:
            seats = await peek_at(connection, seats, report)
            report.answered()
            server_id = connection.server_id
            ours = [
                seat
                for seat in seats
                if adoption.is_unowned(seat) and adoption.is_of_this_home(seat, server_id, name)
            ]
            for called in dict.fromkeys(seat.name for seat in ours):
                if await adoption.adopt(connection, [seat for seat in ours if seat.name == called], called):
                    on_adoption()
    except Failure as failure:
        report.failed(failure)
    report.settle()


async def peek_at(connection: Connection, seats: Iterable[SavedSeat], report: Report) -> list[SavedSeat]:
    """Returns those that the server has, as they are saved now."""
    denials, held = 0, []
    for seat in sorted(seats, key=lambda seat: seat.is_gone and random.random()):
        is_here = seat.server in ("", connection.server_id)  # it proves nothing, but spares asking a stranger
        if not is_here or denials >= (MOST_DENIALS if seat.is_gone else MOST_NEW_DENIALS):
            continue
        try:
            await connection.demand_proof(seat.code, seat.token, must_be_direct=False)
            seat, report.peeks[seat.token] = await peek(connection, seat)
        except Failure as failure:
            if not refusal_code(failure):
                raise
            if is_denial(failure):
                seat_life.denied(seat)
                denials += 1
        else:
            owner = saved_players.with_id(seat.player)
            held.append(seat_life.orphaned(seat) if owner and owner.is_unknown else seat)
    return held


async def peek(connection: Connection, seat: SavedSeat) -> tuple[SavedSeat, Peek]:
    """The seat as it is saved now, and the latest game that it leads to. The server has proved itself."""
    code, token, has_replay = seat.code, seat.token, seat.is_finished
    while True:
        game = await ask_patiently(connection, Peek, {"type": "peek", "code": code, "token": token})
        if not saved_seats.is_held(seat):
            undo_if_going_on(game)
        if not has_replay and missing_from_record([game]):
            await fetch_replay(connection, game, token)
        if code == seat.code:
            seat = seat_life.heard_of(seat, game, game["name"])
        if "next_game" not in game:
            return seat, game
        code, token, has_replay = game["next_game"]["code"], game["next_game"]["token"], False
