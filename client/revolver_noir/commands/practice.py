"""`practice`: a game against the computer, on a server of the player's own."""

from functools import partial

from revolver_client.files.finished_games import replays_against_the_computer
from revolver_noir.hosting import embedded
from revolver_noir.seating.context import Context
from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_shared.address import Address
from revolver_shared.wire.levels import level_of


async def run(context: Context) -> None:
    options = context.options
    folder = embedded.new_folder(options.data)
    replays = partial(replays_against_the_computer, context.preferences.name)
    settings = Settings(folder, embedded.LOOPBACK, 0, mansion=options.mansion, replays=replays)
    async with running(settings) as server:
        request = context.create()
        request["opponent"], request["strength"] = level_of(options.level), options.level
        session = await context.sit_down([Address(server.host, server.port)], request)
        await context.play(session, own=embedded.remembered(settings, server))
