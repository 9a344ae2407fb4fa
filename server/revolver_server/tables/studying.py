"""Turns a player's finished games against the computer into its memory of them, and into their tells.

`bots` is imported on first use, so a server with no computer player does not pay for it.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from revolver_server.allowance import Lane
from revolver_server.game.table import PLAYER_SEAT, Table
from revolver_server.store import Store
from revolver_server.tables.failures import log_failure
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.record import Record
from revolver_shared.wire.tells import Tells

if TYPE_CHECKING:
    from revolver_server.bots.memory import Memory
    from revolver_server.bots.past import PastGame
    from revolver_server.bots.tells import Occasion

MOST_GAMES_KEPT = 500  # whose occasions for a tell have been worked out

# Apart from the default pool, so that study never delays the loading of a game.
_threads = ThreadPoolExecutor(2, "study")


class Subject(NamedTuple):
    """Whose games are studied: a player's or, at a seat that is nobody's, those of a series."""

    mansion: Mansion  # games on any other are passed over
    player: str | None
    series: int | None = None

    @classmethod
    def at(cls, table: Table) -> "Subject":
        return cls(table.terms.mansion, table.owners[PLAYER_SEAT], table.series)


class Studied(NamedTuple):
    """What a computer that remembers brings to a game."""

    games: int
    memory: "Memory"


class Study:
    """It is never handed a game in play: all that it knows comes from the disk, once a game is over."""

    def __init__(self, store: Store, replays: Callable[[], Iterable[Record]]) -> None:
        self._store, self._replays = store, replays

    async def prepare(self, table: Table, lane: Lane | None = None) -> Studied | None:
        """None unless a computer that remembers has yet to play. A game goes ahead even if this fails."""
        if not table.terms.strength or table.match.game.over:
            return None
        from revolver_server import bots

        if not bots.remembers(table.terms.strength, table.terms.mansion):
            return None
        try:
            async with lane.job() if lane else nullcontext():
                return await asyncio.wrap_future(_threads.submit(self._studied, Subject.at(table)))
        except Exception as error:
            log_failure(f"the memory for table {table.id}", error)
            return Studied(0, {})

    async def tells(self, subject: Subject, lane: Lane) -> Tells:
        async with lane.job():
            return await asyncio.wrap_future(_threads.submit(self._tells, subject))

    def _studied(self, subject: Subject) -> Studied:
        from revolver_server.bots.memory import study

        games = self._games(subject)
        return Studied(len(games), study(subject.mansion, games))

    def _tells(self, subject: Subject) -> Tells:
        from revolver_server.bots.tells import find_tells

        mansion, games = subject.mansion, self._games(subject)
        tells = find_tells(mansion, [_occasions(mansion, game) for game in games])
        return {"type": "tells", "games": len(games), "tells": tells, "mansion": mansion}

    def _games(self, subject: Subject) -> list["PastGame"]:
        """Newest first. A stored game that has no replay yet has only just ended."""
        from revolver_server.bots.fingerprint import fingerprint
        from revolver_server.bots.past import ACTIONS_STUDIED, GAMES_STUDIED, PastGame, Play

        wanted = fingerprint(subject.mansion)
        replayed = [
            PastGame.from_events(subject.mansion, PLAYER_SEAT, _events_of(record))
            for record in islice(self._replays(), GAMES_STUDIED)
            if fingerprint(record["mansion"]) == wanted
        ]
        with_replays = Counter(game.plays for game in replayed)
        stored = self._store.past.latest(subject.player, subject.series, GAMES_STUDIED, ACTIONS_STUDIED)
        fresh = []
        for mansion, coin, log in stored:
            plays = tuple(Play(entry.seat, entry.action, entry.by_clock) for entry in log if entry.action)
            if with_replays[plays]:
                with_replays[plays] -= 1
            elif fingerprint(mansion) == wanted:
                fresh.append(PastGame(PLAYER_SEAT, coin, plays))
        return [*fresh, *replayed][:GAMES_STUDIED]


def _events_of(record: Record) -> list[Event]:
    return [Event.from_json(event) for step in record["steps"] for event in step["events"]]


@lru_cache(MOST_GAMES_KEPT)
def _occasions(mansion: Mansion, game: "PastGame") -> list["Occasion"]:
    from revolver_server import bots
    from revolver_server.bots.tells import occasions_in

    try:
        return occasions_in(mansion, bots.make_analyst(mansion), game)
    except Exception as error:
        log_failure("the search for tells", error)
    return occasions_in(mansion, bots.make_analyst(mansion, use_engine=False), game)
