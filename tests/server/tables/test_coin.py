import asyncio
import random

from revolver_server.settings import Limits
from revolver_server.tables import registry

TOSSES = 2000
MARGIN = 112  # five standard deviations: a fair coin fails once in two million runs


async def is_fair(serve):
    wire = await serve(limits=Limits.lifted())

    async def open_tables(client):
        for _ in range(TOSSES // 20):
            await client.enter(type="create", name="Ada")

    await asyncio.gather(*[open_tables(await wire.connect()) for _ in range(20)])
    coins = [dealer.table.match.game.coin for dealer in wire.server.registry.dealers.values()]
    assert len(coins) == TOSSES
    return abs(sum(coins) - TOSSES / 2) <= MARGIN


async def test_the_coin_is_fair(serve):
    assert await is_fair(serve)


async def test_the_check_finds_a_coin_of_60_to_40(serve, monkeypatch):
    chance = random.Random(0)
    monkeypatch.setattr(registry.secrets, "randbelow", lambda _: int(chance.random() < 0.6))
    assert not await is_fair(serve)
