import asyncio

from revolver_client.net import session as session_module
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_shared.address import Address
from tests.support.relay import Relay
from tests.support.wire import eventually


async def test_the_wait_between_tries_doubles_up_to_a_cap(wire, monkeypatch):
    waits, sleep = [], asyncio.sleep

    class Hurried:
        def __getattr__(self, name):
            return getattr(asyncio, name)

        async def sleep(self, seconds):
            waits.append(seconds)
            await sleep(0)

    async with Relay(wire.port) as relay:
        session = await Session.open(
            await Connection.dial(Address("127.0.0.1", relay.port)), {"type": "create", "name": "Ada"}
        )
        monkeypatch.setattr(session_module, "asyncio", Hurried())
        session.start(lambda event: None)
    await eventually(lambda: len(waits) >= 8)
    await session.close()
    for wait, most in zip(waits, [0.25, 0.5, 1, 2, 4, 4, 4, 4], strict=False):
        assert 0.7 * most <= wait <= most
