"""Games on disk, in SQLite. A game is its log: the mansion, the coin, the rules' version and the actions."""

from revolver_server.store.games import Store
from revolver_server.store.writer import NotSaved

__all__ = ["NotSaved", "Store"]
