"""Computer players, hints and the review. Each gets only what a seat gets: its own views and events."""

from revolver_server.bots.analyst import Analyst
from revolver_server.bots.bot import Bot
from revolver_server.bots.fingerprint import TRAINED_FOR, fingerprint
from revolver_server.bots.levels import HANDICAPS, LevelBot
from revolver_server.bots.memory import Memory
from revolver_server.bots.planner import Planner
from revolver_shared.wire.mansion import Mansion

__all__ = ["Analyst", "Bot", "has_engine", "make_analyst", "make_bot", "remembers"]


def has_engine(mansion: Mansion) -> bool:
    """Whether the engine was trained for this mansion."""
    return fingerprint(mansion) == TRAINED_FOR


def make_analyst(mansion: Mansion, use_engine: bool = True) -> Analyst:
    """The engine on the mansion that it was trained for, and otherwise the planner."""
    if not (use_engine and has_engine(mansion)):
        return Planner(mansion)
    from revolver_server.bots.engine import Engine  # it loads numpy

    return Engine()


def remembers(strength: int, mansion: Mansion) -> bool:
    """Whether that level makes use of a memory of its opponent. Only the engine can."""
    return HANDICAPS[strength].remembers and has_engine(mansion)


def make_bot(
    strength: int,
    mansion: Mansion,
    seat: int,
    seed: int,
    use_engine: bool = True,
    memory: Memory | None = None,
) -> Bot:
    """The computer player of that level. One that is always a beginner does not load the engine."""
    handicap = HANDICAPS[strength]
    analyst: Analyst
    if memory and use_engine and remembers(strength, mansion):
        from revolver_server.bots.engine import Engine, Expectation

        analyst = Engine(expectation=Expectation(mansion, memory, 1 - seat))
    else:
        analyst = make_analyst(mansion, use_engine and handicap.expert_turns > 0)
    return LevelBot(handicap, analyst, mansion, seat, seed)
