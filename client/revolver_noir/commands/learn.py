"""`learn`: the lesson, on a server of the player's own. Nothing of it is kept."""

import tempfile
from pathlib import Path

from revolver_client.game.live import LiveGame
from revolver_client.net.address import Address
from revolver_noir.context import Context
from revolver_noir.embedded import LOOPBACK
from revolver_server.app import running
from revolver_server.settings import Settings


async def run(context: Context) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with running(Settings(Path(folder), LOOPBACK, 0)) as server:
            session = await context.sit_down(
                [Address(LOOPBACK, server.port)], {**context.create(), "lesson": 1}
            )
            try:
                await context.front.play(await LiveGame.begin(context.front.say, session), ())
            finally:
                await session.close()
