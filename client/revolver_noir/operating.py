"""The commands of whoever runs a server: serve, health, backup and restore."""

import asyncio
import gc
import logging
import os
import sys
import tempfile
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from revolver_client.address import Address
from revolver_client.home import home
from revolver_client.words import Words
from revolver_shared.errors import Failure
from revolver_shared.network import host_and_port, parse_ip, reachable_addresses
from revolver_shared.protocol import DEFAULT_PORT

log = logging.getLogger("revolver_server")


async def run(options: Namespace, say: Words) -> None:
    data = options.data or home() / "server"
    port = DEFAULT_PORT if options.port is None else options.port
    match options.command:
        case "serve":
            await _serve(options, data, port)
        case "health":
            await _check_health(own_address(options.host or "", port))
        case "backup":
            _back_up(data, options.file)
            print(say("operator.backed_up"), file=sys.stderr)
        case "restore":
            aside = _restore(data, options.file)
            print(
                say("operator.replaced", path=aside) if aside else say("operator.restored"), file=sys.stderr
            )


def own_address(bound_to: str, port: int) -> Address:
    """Where this machine reaches a server of its own."""
    ip = parse_ip(bound_to)
    return Address(bound_to.strip("[]") if bound_to and not (ip and ip.is_unspecified) else "127.0.0.1", port)


async def _serve(options: Namespace, data: Path, port: int) -> None:
    from revolver_server.app import running
    from revolver_server.settings import Limits, Settings

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    _allow_many_sockets()
    settings = Settings(
        data,
        host=options.host or "",
        port=port,
        mansion=options.mansion,
        password=options.password,
        discovery=not options.no_discovery,
        public_address=options.public_address,
        trusted_proxies=options.trusted_proxies or (),
        allowed_origins=options.allowed_origins or (),
        limits=Limits.lifted() if options.no_rate_limits else Limits(),
    )
    async with running(settings) as server:
        gc.freeze()  # what is loaded by now stays, so the collector need not walk it again
        # Each connection keeps replacing a few young objects. Short, frequent passes keep those from piling
        # up into a long pause; full passes, which walk every connection, are made rare.
        gc.set_threshold(400, 1, 2000)
        best = [*reachable_addresses(server.host), own_address(server.host, server.port).host][0]
        log.info("listening on port %d; games are kept in %s", server.port, data)
        log.info(
            "to play: revolver-noir host --server %s",
            settings.public_address or host_and_port(best, server.port),
        )
        await asyncio.Event().wait()


def _allow_many_sockets() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65536 if hard < 0 else min(hard, 65536)), hard))


async def _check_health(address: Address) -> None:
    try:
        async with asyncio.timeout(3):
            reader, writer = await asyncio.open_connection(address.host, address.port)
            writer.write(f"GET /healthz HTTP/1.1\r\nHost: {address}\r\n\r\n".encode())
            status = (await reader.read(64)).split()[1:2]
            writer.close()
    except OSError as error:
        raise Failure(
            "refused" if isinstance(error, ConnectionRefusedError) else "no_answer", address=address
        ) from None
    if status != [b"200"]:
        raise Failure("not_this_game", address=address)


def _back_up(data: Path, file: Path) -> None:
    from revolver_server.store.backup import back_up

    if str(file) == "-":
        return back_up(data, sys.stdout.buffer)
    if file.exists():
        raise Failure("file_exists", path=file)
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, "backup")
            draft.touch(0o600)
            with draft.open("wb") as out:
                back_up(data, out)
                out.flush()
                os.fsync(out.fileno())
            draft.replace(file)
    except OSError as error:
        raise Failure("unwritable_file", path=file, detail=error.strerror) from None


def _restore(data: Path, file: Path) -> Path | None:
    from revolver_server.store.backup import restore

    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as backup:
            return restore(data, backup)
    except OSError as error:
        raise Failure("unreadable_file", path=file, detail=error.strerror) from None
