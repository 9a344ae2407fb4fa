"""The page behind the documented nginx."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import OPENING, duel, join, open_table
from tests.support.nginx import needs_nginx, start_nginx
from tests.support.processes import free_port
from tools.browser import PUBLIC_NAME

pytestmark = pytest.mark.asyncio(loop_scope="session")


@needs_nginx
async def test_two_browsers_meet_over_tls_under_a_prefix(visit, processes):
    port = free_port()
    url = f"https://{PUBLIC_NAME}:{port}/games/noir/"
    server = await asyncio.to_thread(
        processes.server, "--public-address", url, "--trusted-proxies", "127.0.0.1"
    )
    await asyncio.to_thread(start_nginx, processes, port, server)
    ada = await visit(port, "/games/noir", PUBLIC_NAME, ignore_https_errors=True)
    code = await open_table(ada)
    await expect(ada.locator("#qr[data-link]")).to_have_attribute("data-link", f"{url}#{code}")
    bo = await visit(port, f"/games/noir/#{code}", PUBLIC_NAME, ignore_https_errors=True)
    await join(bo)
    await duel((ada, bo), OPENING)
    await bo.reload()
    await expect(bo.locator("#turn")).to_have_text("Turn 1")
