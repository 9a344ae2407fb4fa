import os
from contextlib import suppress

import psutil
import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import Processes
from tests.support.servers import servers

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin beside the other workers

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_process_is_left():
    """A test that fails or runs out of time may not have stopped what it started."""
    yield
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.terminate()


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
    async with servers(tmp_path, monkeypatch) as start:
        yield start


@pytest.fixture
async def wire(serve):
    """A server on which seat 0 wins every toss."""
    return await serve(coin=0)


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started
