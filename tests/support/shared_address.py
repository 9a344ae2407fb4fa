"""Servers that take turns at one address, as after a restore or an upgrade."""

import sqlite3
from contextlib import closing
from itertools import count

from revolver_web.site import site


class SharedAddress:
    """A relay before a server, whose games are in `folder / "games"`, or before a copy of it."""

    def __init__(self, serve, folder, wire, relay):
        self._serve, self._folder, self._relay, self._copies = serve, folder, relay, count()
        self.wire, self.port = wire, relay.port

    async def back_up(self, site=site):
        """Returns a running server with the games as they are now."""
        folder = self._folder / f"backup{next(self._copies)}"
        folder.mkdir()
        with (
            closing(sqlite3.connect(self._folder / "games/games.sqlite3")) as games,
            closing(sqlite3.connect(folder / "games.sqlite3")) as copy,
        ):
            games.backup(copy)
        return await self._serve(site=site, coin=0, data=folder)

    def give_to(self, wire):
        self._relay.target_port = wire.port
        self._relay.cut()
