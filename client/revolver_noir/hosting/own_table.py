"""Playing at a table of one's own: where to send the other player, and waiting for them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import Embedded, SavedSeat
from revolver_client.game.narration import Sentence
from revolver_client.live.game import LiveGame
from revolver_client.net.reach import addresses_to_tell
from revolver_client.net.session import Session
from revolver_noir.hosting.invitation import invitation
from revolver_noir.hosting.seat_elsewhere import SeatElsewhere, has_audience
from revolver_noir.seating.context import Context
from revolver_server.app import RunningServer
from revolver_shared.failure import Failure
from revolver_shared.network import is_loopback

FIREWALL_SECONDS = 45  # with nobody heard from
LINGER_SECONDS = 1.5  # for the guest to fetch the record of a finished game


async def play_as_host(
    context: Context, session: Session, server: RunningServer, own: Embedded, remarks: Sequence[Sentence] = ()
) -> None:
    """The server outlasts the seat's move to another device."""
    while True:
        try:
            return await _play(context, session, server, own, remarks)
        except Failure as failure:
            if failure.cause != "seat_taken_over":
                raise
        elsewhere = SeatElsewhere(context.front, server, _seat_of(session, own))
        if not (taken_back := await elsewhere.wait()):
            context.farewell = elsewhere.farewell
            return
        session, remarks = taken_back, ()


def _seat_of(session: Session, own: Embedded) -> SavedSeat:
    """As it was saved, if it could be."""
    greeting, connection = session.greeting, session.connection
    token = greeting["token"] if greeting["type"] == "seated" else ""
    unsaved = SavedSeat(greeting["code"], token, connection.address.url, connection.server_id, embedded=own)
    return saved_seats.find(token) or unsaved


async def _play(
    context: Context, session: Session, server: RunningServer, own: Embedded, remarks: Sequence[Sentence]
) -> None:
    addresses = addresses_to_tell(session.connection, server.host)
    code = session.greeting["code"]
    is_listed = server.is_announced and code in server.registry.lobby.announced()
    say = context.front.say
    lobby_note = say("hosting.in_lobby") if session.greeting.get("lobby") else ""
    invite = invitation(
        say, addresses, code, is_listed=is_listed, has_password=bool(own.password), lobby_note=lobby_note
    )
    async with context.begun(session, own) as game:
        game.remark(*remarks)
        timer = asyncio.get_running_loop().call_later(FIREWALL_SECONDS, _warn_of_firewalls, game, server)
        try:
            await context.front.play(game, invite)
        finally:
            timer.cancel()
    if game.state.is_over:
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while has_audience(server):
                    await asyncio.sleep(0.05)


def _warn_of_firewalls(game: LiveGame, server: RunningServer) -> None:
    if game.state.board.phase == "waiting" and not server.http.was_reached and not is_loopback(server.host):
        game.warn("invite.firewall", port=server.port)
