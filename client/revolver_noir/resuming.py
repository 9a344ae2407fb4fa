"""The command that returns to an unfinished game."""

from dataclasses import replace

from revolver_client import saved_seats
from revolver_client.address import Address
from revolver_client.front import pick_from
from revolver_client.invitation import quoted
from revolver_client.link import Link, refusal_code
from revolver_client.narration import Line
from revolver_client.reach import reach_seat
from revolver_client.saved_seats import Embedded, SavedSeat
from revolver_client.session import Session
from revolver_noir import embedded
from revolver_noir.hosting import addresses_to_tell, invite, play_as_host
from revolver_noir.operating import own_address
from revolver_noir.visit import Visit
from revolver_server.app import running
from revolver_shared.errors import Failure
from revolver_shared.protocol import clean_code


async def resume(visit: Visit, typed: str | None) -> None:
    """What was typed is a game's code, or else its server's new address."""
    seats = saved_seats.saved_seats()
    named = [seat for seat in seats if seat.code == clean_code(typed or "")]
    if typed and not named:
        seat, link = await _held_at(Address.parse(typed), seats)
    elif (chosen := await _choose(visit, named or [s for s in seats if not s.is_gone] or seats)) is None:
        return
    elif chosen.embedded:
        return await _reopen(visit, chosen, chosen.embedded)
    else:
        seat, link = chosen, await _reach(chosen, may_search=not visit.options.no_discovery)
    session = await _sit(seat, link)
    await visit.play(session, invite(visit, session, None))


async def _choose(visit: Visit, seats: list[SavedSeat]) -> SavedSeat | None:
    front = visit.front
    if not seats:
        raise Failure("nothing_to_resume")
    if len(seats) == 1 or not front.is_interactive:
        return seats[0]
    place = await pick_from(front, front.say("menu.which_game"), [seat.describe(front.say) for seat in seats])
    return None if place is None else seats[place]


async def _reopen(visit: Visit, seat: SavedSeat, own: Embedded) -> None:
    _refuse_if_hosted_elsewhere(seat)
    settings = embedded.settings_of(replace(own, host=visit.options.host or own.host))
    async with running(settings) as server:
        seat = replace(
            seat,
            url=own_address(server.host, server.port).url,
            embedded=embedded.remembered(settings, server),
        )
        session = await _sit(seat, await _reach(seat, may_search=False))
        command = f"revolver-noir resume {quoted(addresses_to_tell(session.link, server)[0])}"
        if seat.opponent and not seat.is_practice:
            visit.notes = [Line(visit.front.say("invite.back", name=seat.opponent)), Line(command, "command")]
        await play_as_host(visit, session, server)


async def _reach(seat: SavedSeat, may_search: bool) -> Link:
    try:
        return await reach_seat(seat, may_search)
    except Failure as failure:
        if refusal_code(failure) in ("no_such_game", "bad_token") or (
            seat.embedded and failure.cause == "impostor"
        ):
            saved_seats.save(replace(seat, is_gone=True))
            raise Failure("game_gone", code=seat.code) from None
        raise


async def _held_at(address: Address, seats: list[SavedSeat]) -> tuple[SavedSeat, Link]:
    """Of the saved seats, the best that the server there proves to hold."""
    refusal = Failure("nothing_to_resume")
    for seat in seats:
        try:
            link = await reach_seat(replace(seat, url=address.url), may_search=False)
        except Failure as failure:
            if failure.cause not in ("impostor", "server_refused"):
                raise
            refusal = failure
        else:
            return seat, link
    raise refusal


async def _sit(seat: SavedSeat, link: Link) -> Session:
    _refuse_if_hosted_elsewhere(seat)
    return await Session.open(link, {"type": "resume", "code": seat.code, "token": seat.token}, seat.embedded)


def _refuse_if_hosted_elsewhere(seat: SavedSeat) -> None:
    """Taking the seat would end the other client, and with it the server."""
    if seat.embedded and saved_seats.is_held(seat):
        raise Failure("open_elsewhere")
