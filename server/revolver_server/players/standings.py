"""The league table of a server: who has beaten whom, in the games that its lobby showed."""

import asyncio
from collections import deque
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

import msgspec

from revolver_server.game.summary import Summary
from revolver_server.players.roster import identity_of
from revolver_server.tables.dealer import Client
from revolver_server.tables.feed import Feed
from revolver_server.tables.registry import Registry
from revolver_shared.names import name_key
from revolver_shared.wire.players import Standings
from revolver_shared.wire.view import Phase

MOST_PLAYERS = 100
MOST_RESULTS = 20
MOST_KEPT = 16  # frames, for different dates
MOST_HEARD = 256  # beginnings and ends of games; hearing of an older one again only costs a new count

_thread = ThreadPoolExecutor(1, "standings")  # so that long queries never fill the default pool


class League(Feed):
    """Answers `standings`. SQLite does the counting, on a connection and a thread of its own."""

    def __init__(self, registry: Registry) -> None:
        super().__init__()
        self._store = registry.store
        self._frames: dict[int, bytes] = {}  # by `since`, until the next change
        self._heard: deque[tuple[int, Phase]] = deque(maxlen=MOST_HEARD)
        registry.on_change.append(self._note_table)
        registry.on_removal.append(lambda codes: self.note_change())
        registry.on_rewrite.append(self._note_rewrite)

    def note_change(self) -> None:
        self._frames = {}
        super().note_change()

    async def enter(self, client: Client) -> None:
        await self._store.players.change_player(identity_of(client).player, listed_at=self._store.now().date)
        self.note_change()

    async def frame(self, client: Client, since: int) -> bytes:
        async with client.allowance.reviewing.job():
            frames = self._frames
            if since not in frames:
                frame = await asyncio.get_running_loop().run_in_executor(_thread, self._count, since)
                if len(frames) >= MOST_KEPT:
                    frames.clear()
                frames[since] = frame
            return frames[since]

    def _note_table(self, summary: Summary) -> None:
        """A game changes the standings as it begins and as it ends, but not with each line of chat."""
        news = (summary.id, summary.phase)
        if summary.is_in_standings and summary.phase in ("setup", "over") and news not in self._heard:
            self._heard.append(news)
            self.note_change()

    async def _note_rewrite(self, players: Collection[str]) -> None:
        self.note_change()

    def _count(self, since: int) -> bytes:
        lists = self._store.lists
        with lists.at_one_moment():
            rows = lists.standings(since, MOST_PLAYERS + 1)
            players = sorted(
                rows[:MOST_PLAYERS], key=lambda row: (-row["won"], row["lost"], name_key(row["name"]))
            )
            frame: Standings = {
                "type": "standings",
                "since": since,
                "players": players,
                "pairs": lists.pairs(since, [row["id"] for row in players]),
                "results": lists.results(since, MOST_RESULTS),
            }
        if len(rows) > MOST_PLAYERS:
            frame["more"] = True
        return msgspec.json.encode(frame)
