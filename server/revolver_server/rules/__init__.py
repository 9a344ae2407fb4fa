"""The rules, as pure functions over frozen state.

- The coin is an input, so a game is fixed by its mansion, its coin and its actions.
- Whether an action is legal depends on an `Outlook` alone, which holds no secret of the opponent's.
- Events here are whole. Only `projection` decides who may see what.
"""

from revolver_server.rules.legal import Outlook, legal, open_actions, outlook, refusal
from revolver_server.rules.state import Game, awaited, new_game
from revolver_server.rules.transition import call_off, can_call_off, play

# For new games; a stored one keeps its own. To change a rule, raise this and branch on `Game.version`.
RULES_VERSION = 2

__all__ = [
    "RULES_VERSION",
    "Game",
    "Outlook",
    "awaited",
    "call_off",
    "can_call_off",
    "legal",
    "new_game",
    "open_actions",
    "outlook",
    "play",
    "refusal",
]
