"""The players that a command can ask for by name."""

from functools import partial
from pathlib import Path

from revolver_server.bots import make_bot
from revolver_server.bots.engine.weights import load_weights
from revolver_shared.wire.levels import STRENGTH_OF, STRENGTHS, STRONGEST
from training.duels import Entrant, Studious
from training.opponents.engine_player import EnginePlayer
from training.opponents.habits import Bomber, Camper, Looper, Shooter
from training.opponents.loops import Diner, Echoer, Sniper
from training.opponents.obedient import Obedient
from training.opponents.sparring import Hider, Novice, Still, Uniform
from training.refusal import Refusal


def _level(strength: int) -> Entrant:
    return Studious(partial(make_bot, strength))


ENTRANTS: dict[str, Entrant] = {
    **{str(strength): _level(strength) for strength in STRENGTHS},
    **{name: _level(strength) for name, strength in STRENGTH_OF.items()},
    "engine": EnginePlayer,  # level 6 with no memory
    "planner": partial(make_bot, STRONGEST, use_engine=False),
    "hints": Obedient,
    "shooter": Shooter,
    "camper": Camper,
    "bomber": Bomber,
    "looper": Looper,
    "echoer": Echoer,
    "sniper": Sniper,
    "diner": Diner,
    "random": Uniform,
    "hider": Hider,
    "still": Still,
    "novice": Novice,
}


def entrant(name: str) -> Entrant:
    """The player of that name, or one who plays by that weights file."""
    if name in ENTRANTS:
        return ENTRANTS[name]
    if name.endswith(".npz"):
        return partial(EnginePlayer, weights=load_weights(Path(name)))
    raise Refusal(
        f"no player is called {name!r}; choose from {', '.join(ENTRANTS)}, or give a .npz weights file"
    )
