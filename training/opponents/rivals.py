"""The two players that are trained to beat the engine, as they play on the real rules."""

import random
from collections.abc import Sequence

import numpy as np

from revolver_server.bots.bot import choices
from revolver_server.bots.engine import Engine
from revolver_server.bots.engine.actions import ACTIONS, number_of
from revolver_server.bots.engine.encoding import FEATURES
from revolver_server.bots.engine.secrets import number_in
from revolver_server.bots.engine.weights import Layers, Weights, run_network
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View
from training.opponents.rough_features import ROUGH_FEATURES, RoughFeatures

# A best response reads the target's features, the rough ones, and the target's chance of each action.
RESPONSE_FEATURES = FEATURES + ROUGH_FEATURES + ACTIONS
# Added to the target's chances, so that a response can learn an action that the target never takes.
RAREST = 0.002


class Judge:
    """Plays as the quick judge: it always takes the action that its values put highest."""

    def __init__(self, mansion: Mansion, seat: int, seed: int, weights: Weights) -> None:
        self._seat = seat
        self._engine = Engine(weights)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._engine.read(events)
        values = self._engine.action_values(self._seat, view)
        return max(values, key=values.__getitem__)


class Responder:
    """Plays as a best response: the outputs of its layers are added to the target's own logits."""

    def __init__(self, mansion: Mansion, seat: int, seed: int, layers: Layers, target: Weights) -> None:
        self._seat, self._layers = seat, layers
        self._target = Engine(target)
        self._rough = RoughFeatures(mansion)
        self._random = random.Random(seed)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._target.read(events)
        self._rough.read(events)
        position = self._target.position(self._seat)
        target_chances = position.policy[number_in(view["you"])]
        seen = np.concatenate(
            [position.features, self._rough.of(self._seat, view), target_chances], dtype=np.float32
        )
        logits = run_network(self._layers, seen) + np.log(target_chances + RAREST)
        legal = choices(view)
        legal_logits = logits[[number_of(action) for action in legal]]
        return self._random.choices(legal, np.exp(legal_logits - legal_logits.max()).tolist())[0]
