"""The commands that open a table or return to one: practice, learn, host and resume."""

import asyncio
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from revolver_client import saved_seats
from revolver_client.address import Address
from revolver_client.front import Option
from revolver_client.invitation import invitation
from revolver_client.link import Link, refusal_code
from revolver_client.narration import Line
from revolver_client.reach import reach_seat
from revolver_client.saved_seats import SavedSeat
from revolver_client.session import Session
from revolver_client.tutorial import LESSONS, play_tutor
from revolver_noir import embedded
from revolver_noir.operating import own_address
from revolver_noir.visit import Visit
from revolver_server.app import Running, running
from revolver_server.settings import Settings
from revolver_shared.errors import Failure
from revolver_shared.network import discovery_allowed, is_loopback, reachable_addresses
from revolver_shared.protocol import DEFAULT_PORT

LOOPBACK = "127.0.0.1"
FIREWALL_SECONDS = 45  # with nobody heard from
LINGER_SECONDS = 1.5  # for the guest to fetch the record of a finished game


async def practice(visit: Visit, level: str) -> None:
    settings = Settings(embedded.new_folder(visit.options.data), LOOPBACK, 0, mansion=visit.options.mansion)
    async with running(settings) as server:
        own = embedded.remembered(settings, server)
        await visit.play(await visit.sit_down([Address(LOOPBACK, server.port)], visit.create(level), own))


async def learn(visit: Visit) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with running(Settings(Path(folder), LOOPBACK, 0, coin=0)) as server:
            address = Address(LOOPBACK, server.port)
            create = {"type": "create", "name": visit.preferences.name}
            pupil = await Session.open(await Link.dial(address), create, keep=False)
            join = {"type": "join", "code": pupil.code, "name": visit.front.say("lesson.tutor")}
            tutor = await Session.open(await Link.dial(address), join, keep=False)
            tutoring = asyncio.create_task(play_tutor(tutor))
            try:
                await visit.play(pupil, lessons=LESSONS)
            finally:
                tutoring.cancel()
                await tutor.close()


async def host(visit: Visit) -> None:
    options = visit.options
    settings = Settings(
        embedded.new_folder(options.data),
        host=options.host or "",
        port=DEFAULT_PORT if options.port is None else options.port,
        spare_ports=embedded.SPARE_PORTS if options.port is None else 0,
        mansion=options.mansion,
        password=options.password,
        discovery=not options.no_discovery,
        public_address=options.public_address,
    )
    async with running(settings) as server:
        own = embedded.remembered(settings, server)
        await _play_as_host(
            visit, await visit.sit_down([own_address(server.host, server.port)], visit.create(), own), server
        )


async def host_elsewhere(visit: Visit, typed: str) -> None:
    if visit.options.mansion:
        raise Failure("mansion_is_the_servers")
    address = Address.parse(typed)
    session = await visit.sit_down([address], visit.create())
    visit.preferences.remember(server=str(address))
    await visit.play(session, _invitation(visit, session, None))


async def resume(visit: Visit, typed: str | None) -> None:
    moved_to = Address.parse(typed) if typed else None
    seats = saved_seats.saved_seats()
    if moved_to:
        return await _resume_at(visit, seats, moved_to)
    if seat := await _choose(visit, [seat for seat in seats if not seat.is_gone] or seats):
        async with embedded.reopened(seat) as server:
            if server and seat.embedded:
                url, own = own_address(server.host, server.port).url, replace(seat.embedded, port=server.port)
                seat = replace(seat, url=url, embedded=own)
            try:
                link = await reach_seat(seat, may_search=not visit.options.no_discovery)
            except Failure as failure:
                if refusal_code(failure) in ("no_such_game", "bad_token") or (
                    server and failure.cause == "impostor"
                ):
                    saved_seats.save(replace(seat, is_gone=True))
                    raise Failure("game_gone", code=seat.code) from None
                raise
            await _return_to(visit, seat, link, server)


async def _resume_at(visit: Visit, seats: list[SavedSeat], address: Address) -> None:
    """Of the saved seats, the best that the server there proves to hold."""
    failures = [Failure("nothing_to_resume")]
    for seat in seats:
        try:
            link = await reach_seat(replace(seat, url=address.url), may_search=False)
        except Failure as failure:
            if failure.cause not in ("impostor", "server_refused"):
                raise
            failures.append(failure)
        else:
            return await _return_to(visit, replace(seat, embedded=None), link, None)
    raise failures[-1]


async def _choose(visit: Visit, seats: list[SavedSeat]) -> SavedSeat | None:
    if not seats:
        raise Failure("nothing_to_resume")
    front = visit.front
    if len(seats) == 1 or not front.is_interactive:
        return seats[0]
    options = [Option(str(number), seat.describe(front.say)) for number, seat in enumerate(seats[:9], 1)]
    key = await front.pick(front.say("menu.which_game"), options)
    return seats[int(key) - 1] if key else None


async def _return_to(visit: Visit, seat: SavedSeat, link: Link, server: Running | None) -> None:
    session = await Session.open(
        link, {"type": "resume", "code": seat.code, "token": seat.token}, seat.embedded
    )
    if server:
        await _play_as_host(visit, session, server)
    else:
        await visit.play(session, _invitation(visit, session, None))


async def _play_as_host(visit: Visit, session: Session, server: Running) -> None:
    with _firewall_hint(visit, session, server):
        await visit.play(session, _invitation(visit, session, server))
    if session.is_over:
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while any(dealer.audience for dealer in server.lobby.dealers.values()):
                    await asyncio.sleep(0.05)


@contextmanager
def _firewall_hint(visit: Visit, session: Session, server: Running) -> Iterator[None]:
    def hint() -> None:
        if (
            not server.gate.was_reached
            and not is_loopback(server.host)
            and session.seat
            and not session.seat.opponent
        ):
            session.inbox.put_nowait(
                {"type": "note", "text": visit.front.say("invite.firewall", port=server.port)}
            )

    timer = asyncio.get_running_loop().call_later(FIREWALL_SECONDS, hint)
    try:
        yield
    finally:
        timer.cancel()


def _invitation(visit: Visit, session: Session, server: Running | None) -> list[Line]:
    link, options = session.link, visit.options
    is_here = server is not None or is_loopback(link.address.host)
    told = Address.parse(link.public_address) if link.public_address else None
    if told and (is_here or not is_loopback(told.host)):
        addresses = [told]
    else:
        hosts = reachable_addresses(server.host if server else "") if is_here else []
        addresses = [link.address._replace(host=host) for host in hosts] or [link.address]
    is_announced = bool(server) and discovery_allowed() and not (options.no_discovery or options.unlisted)
    return invitation(
        visit.front.say,
        addresses,
        session.code,
        is_announced and not session.has_password,
        session.has_password,
    )
