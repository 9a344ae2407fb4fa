"""`learn`: the lessons, on a server of the player's own. Nothing of them is kept."""

import tempfile
from dataclasses import replace
from pathlib import Path

from revolver_client.live.game import LiveGame
from revolver_noir.commands import practice
from revolver_noir.hosting.embedded import LOOPBACK
from revolver_noir.seating.context import Context
from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_shared.address import Address
from revolver_shared.wire.levels import LAST_LESSON, WEAKEST


async def run(context: Context) -> None:
    """Each lesson leads to the next, and the last to the computer, for as long as the player goes on."""
    with tempfile.TemporaryDirectory() as folder:
        async with running(Settings(Path(folder), LOOPBACK, 0)) as server:
            for lesson in range(context.options.lesson, LAST_LESSON + 1):
                if not await _goes_on_from(context, Address(LOOPBACK, server.port), lesson):
                    return
    context.options = replace(context.options, level=WEAKEST)
    await practice.run(context)


async def _goes_on_from(context: Context, address: Address, lesson: int) -> bool:
    session = await context.sit_down([address], {**context.create(), "lesson": lesson})
    try:
        game = await LiveGame.begin(context.front.say, session)
        await context.front.play(game, ())
    finally:
        await session.close()
    return game.goes_on
