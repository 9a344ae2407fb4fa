"""A player for any weights file. It plays as the strongest level does with the shipped one."""

import random
from collections.abc import Sequence

from revolver_server.bots.engine import Engine, Expectation
from revolver_server.bots.engine.weights import Weights
from revolver_server.bots.memory import Memory
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View


class EnginePlayer:
    """Draws each action from the engine's strategy."""

    def __init__(
        self,
        mansion: Mansion,
        seat: int,
        seed: int,
        weights: Weights | None = None,
        memory: Memory | None = None,
    ) -> None:
        self._seat = seat
        self._engine = Engine(weights, Expectation(mansion, memory, 1 - seat) if memory else None)
        self._random = random.Random(seed)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._engine.read(events)
        strategy = self._engine.strategy(self._seat, view)
        return self._random.choices(list(strategy), list(strategy.values()))[0]
