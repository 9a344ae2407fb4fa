"""Computer players, hints and the review. Each gets only what a seat gets: its own views and events."""

from revolver_server.bots.analyst import Analyst
from revolver_server.bots.bot import Bot
from revolver_server.bots.fingerprint import TRAINED_FOR, fingerprint
from revolver_server.bots.levels import LEVELS, LevelBot
from revolver_server.bots.planner import Planner
from revolver_shared.mansion import Mansion

__all__ = ["Analyst", "Bot", "has_engine", "make_analyst", "make_bot"]


def has_engine(mansion: Mansion) -> bool:
    return fingerprint(mansion) == TRAINED_FOR


def make_analyst(mansion: Mansion, use_engine: bool = True) -> Analyst:
    """The engine on the mansion that it was trained for, and otherwise the planner."""
    if not (use_engine and has_engine(mansion)):
        return Planner(mansion)
    from revolver_server.bots.engine import Engine  # it loads numpy

    return Engine()


def make_bot(strength: int, mansion: Mansion, seat: int, seed: int, use_engine: bool = True) -> Bot:
    faults = LEVELS[strength]
    return LevelBot(faults, make_analyst(mansion, use_engine and faults.focus > 0), mansion, seat, seed)
