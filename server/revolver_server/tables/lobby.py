"""The tables that are shown to whoever asks. It reads the store only after one of them has changed.

When more want a place in a list than it has, those go first whose address has opened only a few tables
lately. Next come those at which someone is connected, and then the newest. So nobody can push the others out.
"""

import asyncio
import heapq
import time
from collections.abc import Iterable

import msgspec

from revolver_server.game.summary import Summary
from revolver_server.game.table import Table
from revolver_server.store import Store
from revolver_server.store.games import UNJOINED_LASTS
from revolver_server.tables.feed import Feed
from revolver_shared.wire.messages import OpenTable, PlayedTable, Tables

MOST_SHOWN = 50  # in each list
MINUTE = 60


class Lobby(Feed):
    """Answers `tables`, and tells mDNS what to list. It never loads a game, so it can tell nothing of one."""

    def __init__(self, store: Store, may_announce: bool) -> None:
        super().__init__()
        self.announced_changed = asyncio.Event()
        self._store, self._may_announce = store, may_announce
        # By code, and only while a player is connected.
        self._attended: dict[str, Summary] = {}
        self._announced: dict[str, Summary] = {}
        self._on_lan: dict[str, Summary] = {}
        self._stored: list[Summary] = []  # the best of each list
        self._is_stale = True  # the stored ones have changed since they were read
        self._reading = asyncio.Lock()

    def note_change(self) -> None:
        self._is_stale = True
        super().note_change()

    def relist(self, table: Table, is_attended: bool) -> None:
        """Brings the lists up to date with a table that has changed, or whose players have come or gone."""
        terms, code, is_waiting = table.terms, table.code, table.match.is_waiting
        if not (terms.lobby or is_waiting or code in self._announced):
            return
        was_attended, was_announced = code in self._attended, code in self._announced
        is_shown = is_attended and not table.match.game.over and not table.invitee
        is_announced = is_shown and is_waiting and terms.listed and self._may_announce
        for listings, belongs in (
            (self._attended, is_shown and terms.lobby == "anyone"),
            (self._announced, is_announced),
            (self._on_lan, is_announced and terms.lobby == "lan"),
        ):
            if belongs:
                listings[code] = table.summary()
            else:
                listings.pop(code, None)
        if was_attended and code in self._attended and table.match.game.seq:
            super().note_change()  # it is told from memory, so the store need not be read
        elif terms.lobby:
            self.note_change()
        if is_announced != was_announced:
            self.announced_changed.set()

    def announced(self) -> dict[str, str]:
        """The code and the host's name of each table that mDNS should list."""
        return {listing.code: listing.name0 for listing in self._best(self._announced.values())}

    async def frame(self, is_neighbour: bool) -> bytes:
        """The `tables` frame. A neighbour is a client whom mDNS would tell of the LAN's tables anyway."""
        now = time.time()
        shown = {
            listing.code: listing
            for listing in await self._read()
            if listing.name1 or now - listing.seated_at < UNJOINED_LASTS
        }
        shown |= self._attended | (self._on_lan if is_neighbour else {})
        free = [listing for listing in shown.values() if not listing.name1]
        playing = [listing for listing in shown.values() if listing.name1]
        frame: Tables = {
            "type": "tables",
            "open": [self._open_table(listing, now) for listing in self._best(free)],
            "playing": [_played_table(listing) for listing in self._best(playing)],
        }
        if max(len(free), len(playing)) > MOST_SHOWN:
            frame["more"] = True
        return msgspec.json.encode(frame)

    def _best(self, listings: Iterable[Summary]) -> list[Summary]:
        """The tables that get a place. They are shown with the attended ones first, and then by age."""

        def order(listing: Summary) -> tuple[bool, int, int]:
            return not self._is_attended(listing), -listing.seated_at, -listing.id

        chosen = heapq.nsmallest(MOST_SHOWN, listings, key=lambda each: (each.gives_way, order(each)))
        return sorted(chosen, key=order)

    def _is_attended(self, listing: Summary) -> bool:
        return listing.code in self._attended or listing.code in self._announced

    async def _read(self) -> list[Summary]:
        async with self._reading:
            if self._is_stale:
                self._is_stale = False
                try:
                    most = MOST_SHOWN + 1  # to learn whether there are more
                    self._stored = await asyncio.to_thread(self._store.lists.lobby, most)
                except BaseException:
                    self._is_stale = True
                    raise
        return self._stored

    def _open_table(self, listing: Summary, now: float) -> OpenTable:
        table: OpenTable = {
            "code": listing.code,
            "name": listing.name0,
            "clock": listing.clock,
            "notebook": bool(listing.notebook),
            "age": max(0, int(now - listing.seated_at) // MINUTE * MINUTE),
            "here": self._is_attended(listing),
        }
        if listing.days:
            table["days"] = listing.days
        if listing.player0:
            table["player"] = listing.player0
        return table


def _played_table(listing: Summary) -> PlayedTable:
    (host, guest), progress = listing.names, listing.progress
    table: PlayedTable = {
        "code": listing.code,
        "names": (host, guest or ""),
        "clock": listing.clock,
        "notebook": bool(listing.notebook),
        "turn": progress.turn,
        "hits_taken": (progress.hits_taken0, progress.hits_taken1),
    }
    if listing.days:
        table["days"] = listing.days
    if listing.strength:
        table["strength"] = listing.strength
    return table
