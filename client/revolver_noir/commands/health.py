"""`health`: succeeds if this machine's server answers."""

import socket
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

from revolver_client.language.words import Words
from revolver_noir.process.options import Options
from revolver_noir.process.signals import interruptible
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.protocol import SERVER_HEADER

PATIENCE = 3  # seconds
UP = (HTTPStatus.OK, HTTPStatus.TOO_MANY_REQUESTS)  # one that is refusing a flood from this machine is up


async def run(options: Options, say: Words) -> None:
    address = Address.own(options.host, options.server_port)
    try:
        with interruptible(), closing(HTTPConnection(address.host, address.port, PATIENCE)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
    except (socket.gaierror, UnicodeError):
        raise Failure("no_such_name", address=address) from None
    except ConnectionRefusedError:
        raise Failure("refused", address=address) from None
    except OSError:
        raise Failure("no_answer", address=address) from None
    except HTTPException:
        raise Failure("not_this_game", address=address) from None
    if response.status not in UP or SERVER_HEADER not in response.headers:
        raise Failure("not_this_game", address=address)
