"""`learn`: the lesson, against a tutor who follows a script. Nothing of it is kept."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from revolver_client.game.lesson import LESSON, TUTOR
from revolver_client.game.live import LiveGame
from revolver_client.net.address import Address
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_noir.context import Context
from revolver_noir.embedded import LOOPBACK
from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_shared.requests import Create, Join


async def run(context: Context) -> None:
    say = context.front.say
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = await stack.enter_async_context(running(Settings(folder, LOOPBACK, 0, coin=0)))

        async def sit_down(request: Create | Join) -> Session:
            session = await Session.open(await Connection.dial(Address(LOOPBACK, server.port)), request)
            stack.push_async_callback(session.close)
            return session

        pupil = await sit_down({"type": "create", "name": context.preferences.name})
        tutor = await sit_down({"type": "join", "code": pupil.greeting["code"], "name": say("lesson.tutor")})
        tutoring = asyncio.create_task(_follow_the_script(await LiveGame.begin(say, tutor)))
        stack.callback(tutoring.cancel)
        await context.front.play(await LiveGame.begin(say, pupil, lesson=LESSON), ())


async def _follow_the_script(tutor: LiveGame) -> None:
    for action in TUTOR:
        while action not in tutor.state.legal:
            await tutor.next_change()
        tutor.act(action)
