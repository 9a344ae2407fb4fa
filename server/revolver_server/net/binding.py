"""Opens the server's listening socket."""

import errno
import socket
import sys
from contextlib import suppress

from revolver_server.settings import Settings
from revolver_shared.failure import Failure

BACKLOG = 1024
SEND_BUFFER = 64 * 1024  # the system's own would grow to megabytes for each stalled client
MOST_SOCKETS = 65_536

_EVERY_INTERFACE = ("", "::", "0.0.0.0")
_IN_USE = (errno.EADDRINUSE, errno.EACCES) if sys.platform == "win32" else (errno.EADDRINUSE,)


def bind_first_free(settings: Settings) -> socket.socket:
    """Listens on the first port that is free, of those that the settings allow."""
    _allow_many_sockets()
    host, last = settings.host.strip("[]"), min(settings.port + settings.spare_ports, 65535)
    for port in range(settings.port, last + 1):
        try:
            if port and host in _EVERY_INTERFACE:
                _check_wholly_free(port)
            return bind(host, port)
        except (OSError, TypeError) as error:  # the second is for a name that DNS cannot spell
            if getattr(error, "errno", None) not in _IN_USE:
                raise Failure("cannot_listen", host=settings.host or "*", port=port, detail=error) from None
    raise Failure("port_in_use", port=settings.port)


def bind(host: str, port: int) -> socket.socket:
    if host in ("", "::") and socket.has_dualstack_ipv6():
        listening = socket.create_server(
            ("::", port), family=socket.AF_INET6, backlog=BACKLOG, dualstack_ipv6=True
        )
    else:
        listening = socket.create_server((host, port), family=_family_of(host), backlog=BACKLOG)
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # each client's socket inherits these
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    return listening


def _check_wholly_free(port: int) -> None:
    """Windows and macOS let a server take every interface while another program still answers on one."""
    for host in ("127.0.0.1", "::1", "0.0.0.0"):
        try:
            socket.create_server((host, port), family=_family_of(host)).close()
        except OSError as error:
            if error.errno in _IN_USE:
                raise


def _family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_SOCKETS if hard < 0 else min(hard, MOST_SOCKETS)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
