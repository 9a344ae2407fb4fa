"""Which password goes to which server. None is written anywhere."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_client.net.connection import Connection


class Passwords:
    """A server is one id at one address, since an id can be claimed, and an address inherited."""

    def __init__(self) -> None:
        self._typed: dict[tuple[str, str], str | None] = {}  # in answer to a question
        self._first: tuple[str, str] | None = None

    def is_given_for(self, server: "Connection") -> bool:
        """The password of `--password` or of its variable is for the first server that is asked about."""
        self._first = self._first or _identity(server)
        return self._first == _identity(server)

    def typed_for(self, server: "Connection") -> str | None:
        return self._typed.get(_identity(server))

    def keep(self, server: "Connection", password: str | None) -> None:
        """None forgets it."""
        self._typed[_identity(server)] = password


def _identity(server: "Connection") -> tuple[str, str]:
    return server.address.url, server.server_id
