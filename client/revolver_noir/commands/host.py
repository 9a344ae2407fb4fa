"""`host`: opens a table for a friend, here or on a server that already runs."""

from revolver_client.net.address import Address
from revolver_noir import embedded
from revolver_noir.context import Context
from revolver_noir.hosting import play_as_host
from revolver_noir.invitation import invitation_to
from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_shared.failure import Failure
from revolver_web.site import site


async def run(context: Context) -> None:
    if context.options.server is None:
        await _host_here(context)
    else:
        await _host_elsewhere(context, context.options.server)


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
        session = await context.sit_down([Address.own(server.host, server.port)], request)
        await play_as_host(context, session, server, embedded.remembered(settings, server))


async def _host_elsewhere(context: Context, typed: str) -> None:
    for option in ("mansion", "host", "port", "public_address"):
        if option in context.options.typed:
            raise Failure("option_is_the_servers", option=f"--{option.replace('_', '-')}")
    address, request = Address.parse(typed), context.create()
    if context.options.open:
        request["lobby"] = True
    session = await context.sit_down([address], request)
    context.preferences.remember(server=str(address))
    await context.play(session, invitation_to(context.front.say, session))
