import pytest

from tests.support.consoles import Console


@pytest.fixture
async def sit(wire):
    """Opens a console at a client's seat, or with any other request."""
    consoles = []

    async def begin(client, port=None, lang="en"):
        request = client if isinstance(client, dict) else client.resume
        consoles.append(await Console().sit(port or wire.port, request, lang))
        return consoles[-1]

    yield begin
    for console in consoles:
        await console.leave()
