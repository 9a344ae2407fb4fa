"""Starting Chromium costs as much as a short test. So one serves them all, and they share its event loop."""

from functools import partial

import pytest
import pytest_asyncio

from revolver_web.site import site
from tests.support.browser import Visits
from tests.support.relay import Relay
from tests.support.servers import servers
from tests.support.shared_address import SharedAddress
from tools.browser import chromium, find_chromium

fixture = partial(pytest_asyncio.fixture, loop_scope="session")


@fixture(scope="session")
async def browser():
    if not find_chromium():
        pytest.skip("needs Chromium on the PATH")
    async with chromium() as started:
        yield started


@fixture()
async def visit(browser):
    """Opens pages in a real Chromium. A test fails if any of them throws, or breaks its security policy."""
    visits = Visits(browser)
    yield visits
    for context in browser.contexts:
        await context.close()
    assert visits.faults == []


@fixture()
async def serve(tmp_path, monkeypatch):
    async with servers(tmp_path, monkeypatch) as start:
        yield start


@fixture()
async def wire(serve):
    """A server with the browser client, on which seat 0 wins every toss."""
    return await serve(site=site, coin=0)


@fixture()
async def address(serve, tmp_path):
    """A server like `wire`, at an address that can be given to a copy of it."""
    wire = await serve(site=site, coin=0, data=tmp_path / "games")
    async with Relay(wire.port) as relay:
        yield SharedAddress(serve, tmp_path, wire, relay)
