"""What one connection to a server has told of the player's games."""

import asyncio
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from revolver_shared.failure import Failure

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_shared.wire.players import GameEntry, Games

PATIENCE = 2.0  # seconds to wait for a connection, where no list is on show to be filled in later

Contact = Literal["asking", "answered", "unknown", "older_server"]


class Report:
    """It is filled in as the server answers, and emptied when the server is lost."""

    def __init__(self, on_change: Callable[[], None], is_live: bool) -> None:
        self.is_live = is_live  # if not, it is filled in once, and the connection is closed
        self.patience = None if is_live else PATIENCE
        self.contact: Contact = "asking"
        self.games: Games | None = None  # a player's list, as last pushed
        self.entries: dict[tuple[str, int], GameEntry] = {}  # by code and seat, with the older finished ones
        self.peeks: dict[str, GameEntry] = {}  # by token
        self.replays_fetched = 0
        self.is_settled = asyncio.Event()  # the files are true to what has been told so far
        self._on_change = on_change
        self._answered_at = time.monotonic()

    def as_of_now(self, entry: "GameEntry") -> "GameEntry":
        """A server pushes nothing as the days to move run down."""
        if "time_left" not in entry:
            return entry
        return {**entry, "time_left": max(0, entry["time_left"] - int(time.monotonic() - self._answered_at))}

    def answered(self) -> None:
        self.contact, self._answered_at = "answered", time.monotonic()
        self._on_change()

    def failed(self, failure: Failure) -> None:
        self.contact = "older_server" if failure.cause == "older_server" else "unknown"
        self.games, self.entries, self.peeks = None, {}, {}
        self.settle()

    def settle(self) -> None:
        self.is_settled.set()
        self._on_change()
