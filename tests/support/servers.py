"""Real servers in the test's own process."""

from contextlib import AsyncExitStack, asynccontextmanager

from revolver_server.app import running
from revolver_server.net import websocket
from revolver_server.settings import Settings
from revolver_server.tables import timekeeper
from tests.support.wire import PATIENCE, Wire


@asynccontextmanager
async def servers(folder, monkeypatch):
    """Gives a function that starts one, on a free loopback port and in its own folder."""
    monkeypatch.setattr(timekeeper, "WAKE_SECONDS", PATIENCE)  # a busy machine is no sleeping phone
    monkeypatch.setattr(websocket, "REQUEST_SECONDS", PATIENCE)  # nor is a busy browser an idle socket
    async with AsyncExitStack() as stack:

        async def start(**options):
            options.setdefault("data", folder / f"data{len(started)}")
            server = await stack.enter_async_context(running(Settings(host="127.0.0.1", port=0, **options)))
            started.append(await stack.enter_async_context(Wire(server.port, server)))
            return started[-1]

        started = []
        yield start
