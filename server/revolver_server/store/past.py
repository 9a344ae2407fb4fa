"""Reads someone's latest finished games against the computer, for it to study."""

from typing import NamedTuple

from revolver_server.game.table import Entry
from revolver_server.store.database import Database
from revolver_server.store.games import CALL_OFF, StoredGames, unpacked
from revolver_shared.wire.mansion import Mansion

# Only its log tells whether a game from version 3 of the database or earlier was called off.
_LATEST = """
    SELECT id, coin, json FROM games JOIN mansions ON digest = mansion
    WHERE {whose} = ? AND ended_at NOT NULL AND strength NOT NULL
        AND (SELECT kind FROM actions WHERE game = id ORDER BY seq DESC LIMIT 1) != ?
    ORDER BY ended_at DESC, id DESC LIMIT ?
"""


class StoredGame(NamedTuple):
    """A finished game against the computer, or the start of one that is long."""

    mansion: Mansion
    coin: int
    log: list[Entry]


class StoredPast:
    """It never reads a game that is still being played."""

    def __init__(self, database: Database, games: StoredGames) -> None:
        self._read, self._log = database.read, games.log

    def latest(self, player: str | None, series: int | None, games: int, actions: int) -> list[StoredGame]:
        """So many of the player's games, newest first, or of the series' if there is no player."""
        rows = self._read(
            _LATEST.format(whose="player0" if player else "series"), player or series, CALL_OFF, games
        )
        return [StoredGame(unpacked(json), coin, self._log(game, actions)) for game, coin, json in rows]
