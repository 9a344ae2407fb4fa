import pytest

from revolver_web.site import site
from tests.support.browser import Visits
from tools.browser import chromium, find_chromium


@pytest.fixture
async def visit():
    """Opens pages in a real Chromium. A test fails if any of them throws, or breaks its security policy."""
    if not find_chromium():
        pytest.skip("needs Chromium on the PATH")
    async with chromium() as browser:
        visits = Visits(browser)
        yield visits
    assert visits.faults == []


@pytest.fixture
async def wire(serve):
    """A server with the browser client, on which seat 0 wins every toss."""
    return await serve(site=site, coin=0)
