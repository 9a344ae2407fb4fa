"""`hard`: draws each action from the odds that a network learned by self-play."""

import random
from collections.abc import Sequence
from functools import cache

import numpy as np

from revolver_server.bots.beliefs import Beliefs
from revolver_server.bots.bot import choices
from revolver_server.bots.features import features, number_of
from revolver_server.bots.weights import SHIPPED, Layers, load_weights
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View


class Hard:
    def __init__(self, mansion: Mansion, seat: int, seed: int, layers: Layers | None = None) -> None:
        self._seat = seat
        self._beliefs = Beliefs(mansion)
        self._random = random.Random(seed)
        self._layers = layers or _shipped()

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        strategy = self.strategy(view, events)
        return self._random.choices(list(strategy), list(strategy.values()))[0]

    def strategy(self, view: View, events: Sequence[Event]) -> dict[Action, float]:
        """The chance that it gives each legal action."""
        self._beliefs.read(events)
        signal = np.array(features(self._beliefs, self._seat, view), np.float32)
        for weight, bias in self._layers[:-1]:
            signal = np.maximum(weight @ signal + bias, 0)
        weight, bias = self._layers[-1]
        actions = choices(view)
        logits = (weight @ signal + bias)[[number_of(action) for action in actions]]
        odds = np.exp(logits - logits.max())
        return dict(zip(actions, (odds / odds.sum()).tolist(), strict=True))


@cache
def _shipped() -> Layers:
    return load_weights(SHIPPED)
