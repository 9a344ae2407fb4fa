"""The tables that are shown to whoever asks. It reads the store only after one of them has changed."""

import asyncio
import time
from collections.abc import Callable, Container
from typing import NamedTuple

from revolver_server.store import Store
from revolver_server.store.games import UNJOINED_LASTS, Listing
from revolver_shared.messages import OpenTable, PlayedTable, Tables
from revolver_shared.names import told_apart

MOST_SHOWN = 50  # in each list
MINUTE = 60


class Listings(NamedTuple):
    open: list[Listing]
    open_on_lan: list[Listing]
    playing: list[Listing]


class Lobby:
    """Answers `tables`. It never loads a game, so it can tell nothing of one."""

    def __init__(self, store: Store, is_host_here: Callable[[str], bool]) -> None:
        self._store, self._is_host_here = store, is_host_here
        self._listings = Listings([], [], [])
        self._changes, self._changes_read = 1, 0
        self._reading = asyncio.Lock()

    def note_change(self) -> None:
        self._changes += 1

    async def tables(self, announced: Container[str]) -> Tables:
        """`announced` has the codes that mDNS would tell this client anyway."""
        listings, now = await self._current(), time.time()
        nearby = [listing for listing in listings.open_on_lan if listing.code in announced]
        free = [listing for listing in listings.open if now - listing.seated_at < UNJOINED_LASTS]
        free = sorted(nearby + free, key=lambda listing: -listing.seated_at)
        frame: Tables = {
            "type": "tables",
            "open": [self._open_table(listing, now) for listing in free[:MOST_SHOWN]],
            "playing": [_played_table(listing) for listing in listings.playing[:MOST_SHOWN]],
        }
        if max(len(free), len(listings.playing)) > MOST_SHOWN:
            frame["more"] = True
        return frame

    async def _current(self) -> Listings:
        changes = self._changes
        async with self._reading:
            if self._changes_read < changes:
                changes = self._changes
                self._listings = await asyncio.to_thread(self._read)
                self._changes_read = changes
        return self._listings

    def _read(self) -> Listings:
        most = MOST_SHOWN + 1  # to learn whether there are more
        return Listings(
            open=self._store.listings("anyone", is_open=True, most=most),
            open_on_lan=self._store.listings("lan", is_open=True, most=most),
            playing=self._store.listings("anyone", is_open=False, most=most),
        )

    def _open_table(self, listing: Listing, now: float) -> OpenTable:
        return {
            "code": listing.code,
            "name": listing.name0,
            "clock": listing.clock,
            "notebook": bool(listing.notebook),
            "age": max(0, int(now - listing.seated_at) // MINUTE * MINUTE),
            "here": self._is_host_here(listing.code),
        }


def _played_table(listing: Listing) -> PlayedTable:
    table: PlayedTable = {
        "code": listing.code,
        "names": (listing.name0, told_apart(listing.name1 or "", listing.name0)),
        "clock": listing.clock,
        "notebook": bool(listing.notebook),
    }
    if listing.strength:
        table["strength"] = listing.strength
    return table
