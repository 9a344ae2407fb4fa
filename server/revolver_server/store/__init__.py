"""What is on disk: games in SQLite, and mansion files.

A stored game is its log: the mansion, the coin, the rules' version and the actions.
"""

from revolver_server.store.games import Store
from revolver_server.store.writer import NotSaved

__all__ = ["NotSaved", "Store"]
