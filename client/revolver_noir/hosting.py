"""The commands that open a table: practice, learn and host."""

import asyncio
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from revolver_client.address import Address
from revolver_client.invitation import invitation
from revolver_client.link import Link
from revolver_client.narration import Line
from revolver_client.session import Session
from revolver_client.tutorial import LESSONS, play_tutor
from revolver_noir import embedded
from revolver_noir.operating import own_address
from revolver_noir.visit import Visit
from revolver_server.app import RunningServer, running
from revolver_server.settings import Settings
from revolver_shared.errors import Failure
from revolver_shared.network import is_loopback, reachable_addresses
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
        await play_as_host(
            visit, await visit.sit_down([own_address(server.host, server.port)], visit.create(), own), server
        )


async def host_elsewhere(visit: Visit, typed: str) -> None:
    for option in ("mansion", "host", "port", "public_address"):
        if option in visit.options.typed:
            raise Failure("option_is_the_servers", option=f"--{option.replace('_', '-')}")
    address = Address.parse(typed)
    session = await visit.sit_down([address], visit.create())
    visit.preferences.remember(server=str(address))
    await visit.play(session, invite(visit, session, None))


async def play_as_host(visit: Visit, session: Session, server: RunningServer) -> None:
    with _firewall_hint(visit, session, server):
        await visit.play(session, invite(visit, session, server))
    if session.is_over:
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while any(dealer.audience for dealer in server.registry.dealers.values()):
                    await asyncio.sleep(0.05)


@contextmanager
def _firewall_hint(visit: Visit, session: Session, server: RunningServer) -> Iterator[None]:
    def hint() -> None:
        if (
            not server.http.was_reached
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


def addresses_to_tell(link: Link, server: RunningServer | None) -> list[Address]:
    """Where the other player can reach the server, best first."""
    is_here = server is not None or is_loopback(link.address.host)
    told = Address.parse(link.public_address) if link.public_address else None
    if told and (is_here or not is_loopback(told.host)):
        return [told]
    hosts = reachable_addresses(server.host if server else "") if is_here else []
    return [link.address._replace(host=host) for host in hosts] or [link.address]


def invite(visit: Visit, session: Session, server: RunningServer | None) -> list[Line]:
    is_listed = bool(server and server.is_announced and session.code in server.registry.open_tables)
    addresses = addresses_to_tell(session.link, server)
    return invitation(visit.front.say, addresses, session.code, is_listed, session.has_password)
