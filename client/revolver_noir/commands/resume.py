"""`resume`: returns to an unfinished game."""

from dataclasses import replace
from functools import partial

from revolver_client.files import saved_players, saved_seats, seat_life
from revolver_client.files.finished_games import replays_against_the_computer
from revolver_client.files.saved_seats import Embedded, SavedSeat
from revolver_client.game.narration import Sentence
from revolver_client.net.connection import Connection, is_denial
from revolver_client.net.dialling import dial_seat
from revolver_client.net.links import DeviceLink, Invitation, PrivateLink, is_like_code
from revolver_client.net.reach import addresses_to_tell
from revolver_client.net.session import Session
from revolver_client.plain.menus import line_of
from revolver_noir.hosting.invitation import invitation_to, quoted
from revolver_noir.players import keys
from revolver_noir.seating.claiming import claimed
from revolver_noir.seating.context import Context
from revolver_noir.your_games.choosing import choose_game
from revolver_noir.your_games.news import take_link_notices
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.text import as_code
from revolver_shared.wire.protocol import is_code
from revolver_shared.wire.requests import Join


async def run(context: Context) -> None:
    """What was typed is a link, a game's code, or else its server's address, or its invitation."""
    typed = context.options.address
    unbroken = "".join((typed or "").split())  # a link may have been copied from two rows
    if device_link := DeviceLink.find(unbroken):
        return await _link_this_device(context, device_link)
    if link := PrivateLink.find(unbroken):
        return await _take(context, link)
    code, known = as_code(typed or ""), saved_seats.every_seat()
    named = [seat for seat in known if seat.code == code]
    if not typed or named or (is_code(code) and await _is_listed(context, code)):
        if chosen := await _choose(context, code or None, named):
            await resume_seat(context, chosen)
    elif invitation := Invitation.find(typed):
        await _return_by_invitation(
            context, invitation, [seat for seat in known if seat.code == invitation.code]
        )
    else:
        await _return_by_address(context, typed, known)


async def resume_seat(context: Context, seat: SavedSeat) -> None:
    """Finished or not. A finished game's seat leads on to its rematch, if that has begun."""
    context.games.being_entered = seat.code
    if seat.embedded:
        try:
            await _reopen(context, seat, seat.embedded)
        except Failure as failure:
            if failure.cause == "cannot_listen":  # as when the machine is on another network by now
                raise Failure("cannot_reopen", **failure.facts) from None
            raise
    elif seat.is_joining or _is_a_challenge(context, seat):
        await _join(context, seat)
    else:
        await _play(context, seat, await _dial(seat, may_search=not context.options.no_discovery))


async def _link_this_device(context: Context, link: DeviceLink) -> None:
    player = await keys.link(link)
    context.preferences.remember(name=player.called, server=str(link.address))
    context.games.refresh(only_at=player.server)
    with context.games.attended("choosing"):
        await context.games.settled()
    say = context.front.say
    linked = [say("player.linked", name=player.name), *take_link_notices(say, context.games)]
    context.farewell = linked
    if seats := [seat for seat in context.games.seats_at(link.code) if seat.player == player.id]:
        if chosen := await _choose(context, link.code, seats):
            await resume_seat(context, chosen)
            context.farewell = [*linked, *context.farewell]
    elif rows := [row for row in context.games.rows if row.state != "finished"]:
        context.farewell += [
            *(f"  {line_of(say, row.choice(say))}" for row in rows),
            say("farewell.pick_a_game"),
        ]


async def _take(context: Context, link: PrivateLink) -> None:
    """A seat that is saved already may be at a table that this machine must reopen."""
    seat = saved_seats.find(link.token)
    if seat and seat.embedded:
        return await resume_seat(context, seat)
    seat = seat or SavedSeat(link.code, link.token, link.address.url, stays_apart=True)
    connection = await dial_seat(link.address, seat.credentials, may_search=False)
    if not saved_seats.find(seat.token):
        seat_life.expected(seat)
    await _play(context, seat, connection)


async def _return_by_invitation(context: Context, invitation: Invitation, seats: list[SavedSeat]) -> None:
    if seats:
        return await _play(context, *await _held_at(invitation.address, seats, is_vouched_for=False))
    if not await _is_listed(context, invitation.code):
        raise Failure("nothing_to_resume")
    if chosen := await _choose(context, invitation.code, []):
        await resume_seat(context, chosen)


async def _return_by_address(context: Context, typed: str, seats: list[SavedSeat]) -> None:
    """A word that could be a code, and is no machine's name, was meant as a code."""
    try:
        seat, connection = await _held_at(Address.parse(typed), seats, is_vouched_for=True)
    except Failure as failure:
        if is_like_code(typed) and failure.cause in ("no_such_name", "nothing_to_resume"):
            raise Failure("unknown_game", code=as_code(typed)) from None
        raise
    await _play(context, seat, connection)


async def _is_listed(context: Context, code: str) -> bool:
    """Whether one of this home's players has that game, although this device has never opened it."""
    context.games.refresh()
    with context.games.attended("choosing"):
        await context.games.settled()
    return bool(context.games.seats_at(code))


def _is_a_challenge(context: Context, seat: SavedSeat) -> bool:
    return any(row.state == "invited" and row.seat == seat for row in context.games.rows)


async def _play(context: Context, seat: SavedSeat, connection: Connection) -> None:
    context.games.being_entered = seat.code
    session = await _sit(context, seat, connection)
    await context.play(session, invitation_to(context.front.say, session), seat.embedded)


async def _choose(context: Context, code: str | None, named: list[SavedSeat]) -> SavedSeat | None:
    """Several seats have one code when both players of a game share a home."""
    if len(named) == 1:
        return named[0]
    try:
        return await choose_game(context.front, context.games, code)
    except Failure as failure:
        if not code or failure.cause != "nothing_to_resume":
            raise
    return (named or context.games.seats_at(code))[0]


async def _join(context: Context, seat: SavedSeat) -> None:
    """Joining again finds out whether an earlier `join` arrived, and gets the seat either way."""
    if owner := saved_players.with_id(seat.player):  # the challenge may be for a housemate
        context.preferences.remember(name=owner.called)
    request: Join = {"type": "join", "code": seat.code, "name": context.preferences.name}
    session = await context.sit_down([Address.parse(seat.url)], request, "picked", seat.server)
    await context.play(session)


async def _reopen(context: Context, seat: SavedSeat, own: Embedded) -> None:
    """Only this loads the server, for which a game elsewhere need not wait."""
    from revolver_noir.hosting import embedded
    from revolver_noir.hosting.own_table import play_as_host
    from revolver_server.app import running

    _refuse_if_hosted_elsewhere(seat)
    options = context.options
    if options.host and not seat.is_practice:  # nobody else comes to a game against the computer
        own = replace(own, host=options.host)
    settings = embedded.settings_of(own, options.data)
    if seat.is_practice:
        name = seat.name or context.preferences.name
        settings = replace(settings, replays=partial(replays_against_the_computer, name))
    may_announce = settings.discovery and not options.no_discovery
    async with running(replace(settings, discovery=may_announce)) as server:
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
        if is_denial(failure):
            seat_life.denied(seat)
            raise Failure("game_gone", code=seat.code) from None
        raise


async def _held_at(
    address: Address, seats: list[SavedSeat], is_vouched_for: bool
) -> tuple[SavedSeat, Connection]:
    """Of the saved seats, the best that the server there proves to hold.

    An address that the player gives as their server's new one is trusted with their key, as the old one was.
    """
    refusal = Failure("nothing_to_resume")
    for seat in seats:
        credentials = seat.credentials
        if credentials.player and is_vouched_for:
            credentials = replace(credentials, player=replace(credentials.player, url=address.url))
        try:
            connection = await dial_seat(address, credentials, may_search=False)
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
    if not connection.key and not (seat.is_practice and seat.embedded):
        seat, connection = await claimed(context, seat, connection)
    return await Session.open(connection, seat.credentials.request, may_search)


def _refuse_if_hosted_elsewhere(seat: SavedSeat) -> None:
    """Taking the seat would end the other client, and with it the server."""
    if seat.embedded and saved_seats.is_held(seat):
        raise Failure("open_elsewhere")
