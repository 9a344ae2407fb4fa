"""`practice`: a game against the computer, on a server of the player's own."""

from revolver_client.net.address import Address
from revolver_noir import embedded
from revolver_noir.context import Context
from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_shared.levels import level_of


async def run(context: Context) -> None:
    options = context.options
    settings = Settings(embedded.new_folder(options.data), embedded.LOOPBACK, 0, mansion=options.mansion)
    async with running(settings) as server:
        request = context.create()
        request["opponent"], request["strength"] = level_of(options.level), options.level
        session = await context.sit_down([Address(server.host, server.port)], request)
        await context.play(session, own=embedded.remembered(settings, server))
