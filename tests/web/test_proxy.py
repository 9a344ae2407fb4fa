"""The page behind real proxies: the documented nginx, and Caddy with a prefix or a sign-in."""

import asyncio
import base64
import shutil

import pytest
from playwright.async_api import expect

from tests.support.browser import OPENING, duel, join, open_table, press, rows, seated
from tests.support.nginx import is_open, needs_nginx, start_nginx
from tests.support.processes import free_port, wait_until
from tests.support.relay import Relay
from tools.browser import PUBLIC_NAME

pytestmark = pytest.mark.asyncio(loop_scope="session")

needs_caddy = pytest.mark.skipif(not shutil.which("caddy"), reason="needs Caddy")

BASIC = base64.b64encode(b"ada:sesame").decode()
SIGN_IN_FORM = """handle /login {
    header Content-Type text/html
    respond `<a href="/signed">Log in</a>`
}
handle /signed {
    header Set-Cookie signed=yes
    redir * /
}
@out not header Cookie *signed=yes*
"""
# What proxies do with a request whose sign-in has lapsed.
REFUSALS = {
    "redirect": "redir * /login",
    "status": "respond 401",
    "form": "header Content-Type text/html\nrespond <p>",
}


async def start_caddy(processes, rules):
    """Returns its port."""
    port = free_port()
    options = "{\nadmin off\nauto_https off\n}"
    (processes.folder / "Caddyfile").write_text(f"{options}\n:{port} {{\nbind 127.0.0.1\n{rules}\n}}\n")
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(processes.folder))
    processes.piped("run", program=("caddy",), **homes)
    await asyncio.to_thread(wait_until, lambda: is_open(port))
    return port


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


@needs_caddy
async def test_a_prefix_that_is_stripped_plays_with_no_last_slash(visit, wire, processes):
    port = await start_caddy(
        processes, f"handle_path /games/noir* {{\nreverse_proxy 127.0.0.1:{wire.port}\n}}"
    )
    ada = await visit(port, "/games/noir")
    code = await open_table(ada)
    await expect(ada.locator("#link")).to_have_value(f"http://den.local:{port}/games/noir/#{code}")
    bo = await visit(port, f"/games/noir?fbclid=1#{code}")
    await join(bo)
    await duel((ada, bo), OPENING)
    await expect(bo.locator("#turn")).to_have_text("Turn 1")


@needs_caddy
async def test_a_password_in_the_address_signs_in_and_stays_out_of_the_invitation(visit, wire, processes):
    rules = f"""@out not header Authorization "Basic {BASIC}"
        header @out WWW-Authenticate Basic
        respond @out 401
        reverse_proxy 127.0.0.1:{wire.port}"""
    port = await start_caddy(processes, rules)
    ada = await visit(port, host="ada:sesame@den.local")
    code = await open_table(ada)
    await expect(ada.locator("#qr")).to_have_attribute("data-link", f"http://den.local:{port}/#{code}")


@needs_caddy
@pytest.mark.parametrize("refusal", REFUSALS)
async def test_a_sign_in_that_lapses_is_asked_for_and_costs_no_seat(visit, wire, processes, refusal):
    rules = f"""{SIGN_IN_FORM}
        handle / {{
            redir @out /login
            reverse_proxy 127.0.0.1:{wire.port}
        }}
        handle {{
            handle @out {{
                {REFUSALS[refusal]}
            }}
            reverse_proxy 127.0.0.1:{wire.port}
        }}"""
    async with Relay(await start_caddy(processes, rules)) as relay:
        signed = {"cookies": [{"name": "signed", "value": "yes", "domain": "den.local", "path": "/"}]}
        ada, _ = await seated(visit, wire, port=relay.port, storage_state=signed)
        await ada.context.clear_cookies()
        relay.cut()
        await expect(ada.get_by_role("dialog")).to_contain_text("This site asks you to sign in again.")
        await press(ada, "Sign in")
        await ada.get_by_role("link", name="Log in").click()
        await expect(ada.locator("#headline:visible").or_(rows(ada, "games"))).to_contain_text("Your move")
