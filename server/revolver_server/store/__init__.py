"""What is on disk: games and players in SQLite, and mansion files.

A stored game is its log: the mansion, the coin, the rules' version and the actions. Beside the log is its
summary, which is all that a list reads. A method that returns an awaitable is one commit. The others block on
the disk, so call them on a thread.
"""

from pathlib import Path

from revolver_server.store.alerts import StoredAlerts
from revolver_server.store.database import Database
from revolver_server.store.games import StoredGames
from revolver_server.store.lists import StoredLists
from revolver_server.store.past import StoredPast
from revolver_server.store.players import StoredPlayers
from revolver_server.store.writer import NotSaved

__all__ = ["NotSaved", "Store"]


class Store:
    """All that a data folder holds."""

    def __init__(self, data: Path, has_alerts: bool = False) -> None:
        self.database = Database(data)
        self.now, self.close = self.database.now, self.database.close
        self.alerts = StoredAlerts(self.database, has_alerts)
        self.games = StoredGames(self.database, self.alerts)
        self.lists = StoredLists(self.database)
        self.past = StoredPast(self.database, self.games)
        self.players = StoredPlayers(self.database)
