"""`practice`: a game against the computer, on a server of the player's own."""

from revolver_client.net.address import Address
from revolver_noir import embedded
from revolver_noir.context import Context
from revolver_server.app import running
from revolver_server.settings import Settings


async def run(context: Context) -> None:
    options = context.options
    settings = Settings(embedded.new_folder(options.data), embedded.LOOPBACK, 0, mansion=options.mansion)
    async with running(settings) as server:
        session = await context.sit_down([Address(server.host, server.port)], context.create(options.level))
        await context.play(session, own=embedded.remembered(settings, server))
