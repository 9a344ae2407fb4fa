"""The player's tells. The console has no rules, so a server of its own studies the replays for a moment."""

import secrets
import tempfile
from functools import partial
from pathlib import Path

from revolver_client.files.finished_games import replays_against_the_computer
from revolver_client.game.afterthoughts import habits
from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_client.net.connection import Connection
from revolver_noir.hosting.embedded import LOOPBACK
from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_shared.address import Address
from revolver_shared.wire.requests import Hello
from revolver_shared.wire.tells import Tells


async def tells_in_words(say: Words, name: str) -> list[str]:
    tells = await _studied(name)
    for record in replays_against_the_computer(name) if tells["tells"] else ():
        if record["mansion"].ids == tells["mansion"].ids:  # its narrator can name the rooms
            return habits(Replay(say, record).narrator(), tells)
    return [say("tells.none")]


async def _studied(name: str) -> Tells:
    hello: Hello = {"type": "hello", "key": secrets.token_hex(16), "name": "?", "new": True}
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(Path(folder), LOOPBACK, 0, replays=partial(replays_against_the_computer, name))
        async with running(settings) as server:
            with await Connection.dial(Address(LOOPBACK, server.port)) as connection:
                await connection.say_hello(hello)
                return await connection.ask_for(Tells, {"type": "tells"})
