"""`resume`: returns to an unfinished game."""

from dataclasses import replace

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import Embedded, SavedSeat
from revolver_client.game.narration import Sentence
from revolver_client.net.address import Address, PrivateLink
from revolver_client.net.connection import Connection, refusal_code
from revolver_client.net.dialling import dial_seat
from revolver_client.net.reach import addresses_to_tell
from revolver_client.net.session import Session
from revolver_noir import embedded
from revolver_noir.context import Context
from revolver_noir.hosting import play_as_host
from revolver_noir.invitation import invitation_to, quoted
from revolver_noir.your_games import choose_game
from revolver_server.app import running
from revolver_shared.failure import Failure
from revolver_shared.requests import Join
from revolver_shared.text import as_code


async def run(context: Context) -> None:
    """What was typed is a private link, a game's code, or else its server's address, or its invitation."""
    typed = context.options.address
    if link := PrivateLink.find("".join((typed or "").split())):  # it may have been copied from two rows
        return await _take(context, link)
    known = [*saved_seats.saved_seats(), *saved_seats.finished_seats()]
    named = [seat for seat in known if seat.code == as_code(typed or "")]
    if typed and not named:
        code = as_code(typed.strip("\"'<> ").partition("#")[2])
        meant = [seat for seat in known if code in ("", seat.code)]
        await _play(context, *await _held_at(Address.parse(typed), meant))
    elif chosen := await _choose(context, named, known):
        await resume_seat(context, chosen)


async def resume_seat(context: Context, seat: SavedSeat) -> None:
    """Finished or not. A finished game's seat leads on to its rematch, if that has begun."""
    if seat.embedded:
        try:
            await _reopen(context, seat, seat.embedded)
        except Failure as failure:
            if failure.cause == "cannot_listen":  # as when the machine is on another network by now
                raise Failure("cannot_reopen", **failure.facts) from None
            raise
    elif seat.is_joining:
        await _finish_joining(context, seat)
    else:
        await _play(context, seat, await _dial(seat, may_search=not context.options.no_discovery))


async def _take(context: Context, link: PrivateLink) -> None:
    """The game saves the seat. One that is saved already may be at a table that this machine must reopen."""
    seat = saved_seats.find(link.token)
    if seat and seat.embedded:
        return await resume_seat(context, seat)
    seat = SavedSeat(link.code, link.token, link.address.url)
    await _play(context, seat, await dial_seat(link.address, seat.credentials, may_search=False))


async def _play(context: Context, seat: SavedSeat, connection: Connection) -> None:
    session = await _sit(context, seat, connection)
    await context.play(session, invitation_to(context.front.say, session), seat.embedded)


async def _choose(context: Context, named: list[SavedSeat], known: list[SavedSeat]) -> SavedSeat | None:
    """A game that its server has disowned is tried only by its code, or when there is no other."""
    if len(named) == 1:
        return named[0]
    try:
        return await choose_game(context.front, named or [seat for seat in known if not seat.is_gone])
    except Failure as failure:
        if failure.cause != "nothing_to_resume":
            raise
    return named[0] if named else await choose_game(context.front, [seat for seat in known if seat.is_gone])


async def _finish_joining(context: Context, seat: SavedSeat) -> None:
    """Joining again finds out whether the first `join` arrived, and gets the seat either way."""
    request: Join = {"type": "join", "code": seat.code, "name": context.preferences.name}
    await context.play(await context.sit_down([Address.parse(seat.url)], request, is_named=False))


async def _reopen(context: Context, seat: SavedSeat, own: Embedded) -> None:
    _refuse_if_hosted_elsewhere(seat)
    options = context.options
    if options.host and not seat.is_practice:  # nobody else comes to a game against the computer
        own = replace(own, host=options.host)
    settings = embedded.settings_of(own, options.data)
    async with running(
        replace(settings, discovery=settings.discovery and not options.no_discovery)
    ) as server:
        own = embedded.remembered(settings, server)
        seat = replace(seat, url=Address.own(server.host, server.port).url, embedded=own)
        session = await _sit(context, seat, await _dial(seat, may_search=False))
        command = f"revolver-noir resume {quoted(addresses_to_tell(session.connection, server.host)[0])}"
        way_back = [
            Sentence(context.front.say("invite.back", name=seat.opponent)),
            Sentence(command, "command"),
        ]
        has_guest = seat.opponent and not seat.is_practice
        await play_as_host(context, session, server, own, way_back if has_guest else ())


async def _dial(seat: SavedSeat, may_search: bool) -> Connection:
    try:
        return await dial_seat(Address.parse(seat.url), seat.credentials, may_search)
    except Failure as failure:
        if refusal_code(failure) in ("no_such_game", "bad_token") or (
            seat.embedded and failure.cause == "impostor"
        ):
            saved_seats.save(replace(seat, is_gone=True))
            raise Failure("game_gone", code=seat.code) from None
        raise


async def _held_at(address: Address, seats: list[SavedSeat]) -> tuple[SavedSeat, Connection]:
    """Of the saved seats, the best that the server there proves to hold."""
    refusal = Failure("nothing_to_resume")
    for seat in seats:
        try:
            connection = await dial_seat(address, seat.credentials, may_search=False)
        except Failure as failure:
            if failure.cause not in ("impostor", "server_refused"):
                raise
            refusal = failure
        else:
            return seat, connection
    raise refusal


async def _sit(context: Context, seat: SavedSeat, connection: Connection) -> Session:
    _refuse_if_hosted_elsewhere(seat)
    may_search = not (seat.embedded or context.options.no_discovery)
    return await Session.open(connection, seat.credentials.request, may_search)


def _refuse_if_hosted_elsewhere(seat: SavedSeat) -> None:
    """Taking the seat would end the other client, and with it the server."""
    if seat.embedded and saved_seats.is_held(seat):
        raise Failure("open_elsewhere")
