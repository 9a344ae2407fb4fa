"""Plays any weights as the strongest level plays the shipped ones."""

import random
from collections.abc import Sequence

from revolver_server.bots.engine import Engine
from revolver_server.bots.engine.weights import Weights
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View


class EnginePlayer:
    """Draws each action from the engine's strategy, untrimmed: its rare actions keep its odds true."""

    def __init__(self, mansion: Mansion, seat: int, seed: int, weights: Weights) -> None:
        self._seat = seat
        self._engine = Engine(weights)
        self._random = random.Random(seed)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._engine.read(events)
        strategy = self._engine.strategy(self._seat, view)
        return self._random.choices(list(strategy), list(strategy.values()))[0]
