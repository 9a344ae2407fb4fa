"""`host`: opens a table for a friend, here or on a server that already runs."""

from revolver_noir.friends.challenging import challenge, friend_named
from revolver_noir.hosting import embedded
from revolver_noir.hosting.invitation import invitation_to
from revolver_noir.hosting.own_table import play_as_host
from revolver_noir.seating.context import Context
from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_web.site import site

# Some systems let a server listen on every address while another program holds the same port on loopback.
_ANOTHER_PROGRAM = ("another_server", "older_server", "not_this_game")


async def run(context: Context) -> None:
    options = context.options
    if options.days and options.clock:
        raise Failure("clock_and_days")
    if options.server is None and (options.days or options.challenge):
        raise Failure("option_needs_server", option="--days" if options.days else "--challenge")
    if options.server is None:
        await _host_here(context)
    else:
        await _host_elsewhere(context, options.server)


async def _host_here(context: Context) -> None:
    options = context.options
    settings = Settings(
        embedded.new_folder(options.data),
        host=options.host,
        port=options.server_port,
        spare_ports=embedded.SPARE_PORTS if options.port is None else 0,
        mansion=options.mansion,
        password=options.password,
        discovery=not options.no_discovery,
        public_address=options.public_address,
        site=site,
    )
    async with running(settings) as server:
        request = context.create()
        request["lobby"] = options.open or (False if options.unlisted else "lan")
        try:
            own_address = Address.own(server.host, server.port)
            session = await context.sit_down([own_address], request, server_id=server.server_id)
        except Failure as failure:
            if failure.cause in _ANOTHER_PROGRAM:
                raise Failure("port_in_use", port=server.port) from None
            raise
        await play_as_host(context, session, server, embedded.remembered(settings, server))


async def _host_elsewhere(context: Context, typed: str) -> None:
    for option in ("mansion", "host", "port", "public_address"):
        if option in context.options.typed:
            raise Failure("option_is_the_servers", option=f"--{option.replace('_', '-')}")
    address, request = Address.parse(typed), context.create()
    if name := context.options.challenge:
        friend = await friend_named(context, address, name)
        return await challenge(context, address, friend, is_shown=context.options.open)
    if context.options.open:
        request["lobby"] = True
    session = await context.sit_down([address], request)
    context.preferences.remember(server=str(address))
    await context.play(session, invitation_to(context.front.say, session))
