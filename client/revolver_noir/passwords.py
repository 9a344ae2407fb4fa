"""The passwords that the player has typed since the program started. They are never written anywhere."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_client.net.connection import Connection


class Passwords:
    """Each goes only to the same id at the same address: an id can be claimed, and an address inherited."""

    def __init__(self) -> None:
        self._typed: dict[tuple[str, str | None], str | None] = {}

    def of(self, server: "Connection") -> str | None:
        return self._typed.get((server.address.url, server.server_id))

    def keep(self, server: "Connection", password: str | None) -> None:
        """None forgets it."""
        self._typed[server.address.url, server.server_id] = password
