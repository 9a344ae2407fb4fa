"""Computer players. Each gets only what a seat gets: its own views and events."""

from collections.abc import Sequence

from revolver_server.bots.bot import Bot
from revolver_server.bots.easy import Easy
from revolver_server.bots.fingerprint import TRAINED_FOR, fingerprint
from revolver_server.bots.normal import Normal
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.messages import Advice
from revolver_shared.protocol import Level
from revolver_shared.view import View

__all__ = ["Bot", "advise", "level_for", "make_bot"]


def level_for(level: Level, mansion: Mansion) -> Level:
    """The level that really plays on this mansion."""
    return "normal" if level == "hard" and fingerprint(mansion) != TRAINED_FOR else level


def make_bot(level: Level, mansion: Mansion, seat: int, seed: int) -> Bot:
    match level_for(level, mansion):
        case "easy":
            return Easy(mansion, seat, seed)
        case "normal":
            return Normal(mansion, seat, seed)
        case "hard":
            from revolver_server.bots.engine import EnginePlayer  # only this level pays for numpy

            return EnginePlayer(mansion, seat, seed)


def advise(mansion: Mansion, seat: int, view: View, history: Sequence[Event]) -> Advice:
    """A hint for a seat that has an action to choose. The same position gets the same hint."""
    return Normal(mansion, seat, seed=0).advise(view, history)
