"""`serve`: runs the server alone, until it is stopped."""

import asyncio
import gc
import logging
import sys
from contextlib import suppress

from revolver_client.language.words import Words
from revolver_noir.process import container
from revolver_noir.process.options import Options
from revolver_noir.process.server_log import logging_to_stderr
from revolver_noir.process.streams import qr_under
from revolver_server.app import running
from revolver_server.settings import Limits, Settings
from revolver_server.store import NotSaved
from revolver_shared import __version__
from revolver_shared.address import Address
from revolver_shared.environment import own_command
from revolver_shared.network import is_loopback, parse_ip, reachable_addresses
from revolver_web.site import site

log = logging.getLogger("revolver_server")


async def run(options: Options, say: Words) -> None:
    with logging_to_stderr():
        await _serve(options)


async def _serve(options: Options) -> None:
    log.setLevel(logging.INFO)
    password = (
        options.password if "password" in options.typed else container.checked_password(options.password)
    )
    settings = Settings(
        options.server_data,
        host=options.host,
        port=options.server_port,
        mansion=options.mansion,
        password=password,
        discovery=not options.no_discovery,
        public_address=options.public_address,
        trusted_proxies=container.trusted_proxies(options.trusted_proxies),
        allowed_origins=options.allowed_origins,
        alerts_url=options.alerts_url,
        alerts_public_url=options.alerts_public_url,
        site=site,
        limits=Limits.lifted() if options.no_rate_limits else Limits(),
    )
    async with running(settings) as server:
        gc.freeze()  # what is loaded by now stays, so the collector need not walk it again
        # Each connection keeps replacing a few young objects. Short, frequent passes keep those from piling
        # up into a long pause; full passes, which walk every connection, are made rare.
        gc.set_threshold(400, 1, 2000)
        sys.setswitchinterval(0.0005)  # an action waits for a busy thread several times, by default for 5 ms
        log.info("revolver-noir %s", __version__)
        log.info("a password is set" if settings.password else "no password is set: anyone may open a table")
        if options.no_rate_limits:
            log.warning("the limits are off: one client can take the whole server")
        _log_alerts(settings)
        address = _address(settings.public_address, server.host, server.port)
        with suppress(NotSaved):
            await server.registry.store.database.save_address(address.page)
        log.info("listening on port %d; games are kept in %s", server.port, settings.data)
        _log_the_way_in(address, settings.public_address)
        await asyncio.Event().wait()


def _log_alerts(settings: Settings) -> None:
    if settings.alerts_url:
        ntfy = Address.parse(settings.alerts_url)
        public = Address.parse(settings.alerts_public_url or settings.alerts_url)
        log.info("alerts go through %s, and phones subscribe at %s", ntfy.page, public.page)
        if is_loopback(public.host):
            log.warning("no phone can reach that address: give one that it can as --alerts-public-url")
    elif settings.alerts_public_url:
        log.warning("alerts are off: --alerts-public-url does nothing without --alerts-url")


def _address(public_address: str | None, host: str, port: int) -> Address:
    """An address that works. A container's own does not, and it cannot know its machine's."""
    if public_address:
        return Address.parse(public_address)
    if published := parse_ip(container.published_on()):
        return Address("localhost" if published.is_unspecified else str(published), port)
    return Address([*reachable_addresses(host), Address.own(host, port).host][0], port)


def _log_the_way_in(address: Address, public_address: str | None) -> None:
    qr_code = "" if is_loopback(address.host) else qr_under(address.page, sys.stderr)
    log.info("to play: %s host --server %s", own_command(), address)
    log.info("for a game night, put the wall on a television: %s#wall", address.page)
    log.info("in a browser: %s%s", address.page, qr_code)
    published = parse_ip(container.published_on())
    if published and published.is_unspecified and not public_address:
        log.info(
            "on other devices, put this machine's address in place of localhost. Outside the container,"
            " `hostname -I` shows it on Linux, `ipconfig` on Windows, and `ipconfig getifaddr en0` on macOS"
        )
