"""`health`: succeeds if this machine's server answers."""

import asyncio
import socket

from revolver_client.language.words import Words
from revolver_client.net.address import Address
from revolver_noir.options import Options
from revolver_shared.failure import Failure


async def run(options: Options, say: Words) -> None:
    address = Address.own(options.host, options.server_port)
    try:
        async with asyncio.timeout(3):
            reader, writer = await asyncio.open_connection(address.host, address.port)
            writer.write(f"GET /healthz HTTP/1.1\r\nHost: {address}\r\n\r\n".encode())
            status = (await reader.read(64)).split()[1:2]
            writer.close()
    except (socket.gaierror, UnicodeError):
        raise Failure("no_such_name", address=address) from None
    except OSError as error:
        raise Failure(
            "refused" if isinstance(error, ConnectionRefusedError) else "no_answer", address=address
        ) from None
    if status not in ([b"200"], [b"429"]):  # one that is refusing a flood from this machine is up
        raise Failure("not_this_game", address=address)
