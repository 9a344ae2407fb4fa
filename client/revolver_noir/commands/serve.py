"""`serve`: runs the server alone, until it is stopped."""

import asyncio
import gc
import logging
import sys

from revolver_client.language.words import Words
from revolver_client.net.address import Address
from revolver_noir.options import Options
from revolver_noir.server_log import logging_to_stderr
from revolver_server.app import running
from revolver_server.settings import Limits, Settings
from revolver_shared.environment import own_command
from revolver_shared.network import host_and_port, reachable_addresses
from revolver_shared.qr import qr_blocks
from revolver_web.site import site

log = logging.getLogger("revolver_server")


async def run(options: Options, say: Words) -> None:
    with logging_to_stderr():
        await _serve(options)


async def _serve(options: Options) -> None:
    log.setLevel(logging.INFO)
    settings = Settings(
        options.server_data,
        host=options.host,
        port=options.server_port,
        mansion=options.mansion,
        password=options.password,
        discovery=not options.no_discovery,
        public_address=options.public_address,
        trusted_proxies=options.trusted_proxies,
        allowed_origins=options.allowed_origins,
        site=site,
        limits=Limits.lifted() if options.no_rate_limits else Limits(),
    )
    async with running(settings) as server:
        gc.freeze()  # what is loaded by now stays, so the collector need not walk it again
        # Each connection keeps replacing a few young objects. Short, frequent passes keep those from piling
        # up into a long pause; full passes, which walk every connection, are made rare.
        gc.set_threshold(400, 1, 2000)
        best = [*reachable_addresses(server.host), Address.own(server.host, server.port).host][0]
        log.info("a password is set" if settings.password else "no password is set: anyone may open a table")
        if options.no_rate_limits:
            log.warning("the limits are off: one client can take the whole server")
        log.info("listening on port %d; games are kept in %s", server.port, settings.data)
        log.info(
            "to play: %s host --server %s",
            own_command(),
            settings.public_address or host_and_port(best, server.port),
        )
        page = (
            Address.parse(settings.public_address) if settings.public_address else Address(best, server.port)
        ).page
        log.info("in a browser: %s%s", page, _qr_under(page))
        await asyncio.Event().wait()


def _qr_under(link: str) -> str:
    """Only on a terminal that can draw it. A log file has no use for one."""
    can_draw = sys.stderr.isatty() and (sys.stderr.encoding or "").lower().startswith("utf")
    return "".join(f"\n{row}" for row in qr_blocks(link)) if can_draw else ""
