"""The player's tells. The console has no rules, so a server of its own studies the replays for a moment."""

import secrets
import tempfile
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
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.tells import Tells


async def tells_in_words(say: Words) -> list[str]:
    tells = await _studied()
    for record in replays_against_the_computer() if tells["tells"] else ():
        if _rooms_of(record["mansion"]) == _rooms_of(tells["mansion"]):  # its narrator can name them
            return list(habits(Replay(say, record).narrator(), tells))
    return [say("tells.none")]


async def _studied() -> Tells:
    with tempfile.TemporaryDirectory() as folder:
        async with running(
            Settings(Path(folder), LOOPBACK, 0, replays=replays_against_the_computer)
        ) as server:
            with await Connection.dial(Address(LOOPBACK, server.port)) as connection:
                await connection.say_hello(
                    {"type": "hello", "key": secrets.token_hex(16), "name": "?", "new": True}
                )
                return await connection.ask_for(Tells, {"type": "tells"})


def _rooms_of(mansion: Mansion) -> list[str]:
    return [room.id for room in mansion.rooms]
