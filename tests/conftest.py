import os
from contextlib import AsyncExitStack

import pytest
from hypothesis import HealthCheck, settings

from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_server.tables import dealer
from tests.support.processes import Processes
from tests.support.wire import PATIENCE, Wire

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads the user's files or settings, or speaks to the real network."""
    for name in list(os.environ):
        is_ours = name.startswith("REVOLVER_") or name.lower().endswith("_proxy")
        if is_ours or name in ("NO_COLOR", "COLUMNS", "LINES", "LC_ALL"):
            monkeypatch.delenv(name)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # it would double each program's start
    monkeypatch.setenv("REVOLVER_NO_DISCOVERY", "1")
    monkeypatch.setenv("REVOLVER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("REVOLVER_COMMAND", "revolver-noir")
    monkeypatch.setenv("LANG", "C.UTF-8")
    return tmp_path / "home"


@pytest.fixture
async def serve(tmp_path, monkeypatch):
    """Starts real servers in this process, each on a free loopback port and in its own folder."""
    monkeypatch.setattr(dealer, "WAKE_SECONDS", PATIENCE)  # a busy machine is no sleeping phone
    async with AsyncExitStack() as stack:

        async def start(**options):
            options.setdefault("data", tmp_path / f"data{len(started)}")
            server = await stack.enter_async_context(running(Settings(host="127.0.0.1", port=0, **options)))
            started.append(await stack.enter_async_context(Wire(server.port, server)))
            return started[-1]

        started = []
        yield start


@pytest.fixture
async def wire(serve):
    """A server on which seat 0 wins every toss."""
    return await serve(coin=0)


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started
