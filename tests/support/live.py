"""Following a game as the console does."""

import asyncio

from tests.support.wire import PATIENCE


async def told_until(game, condition):
    told = []
    async with asyncio.timeout(PATIENCE):
        while not condition(told):
            told += [sentence.text for sentence in (await game.next_change()).sentences]
    return told
