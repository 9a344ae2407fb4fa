"""The players that are trained to beat the engine, as they play on the real rules."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from revolver_server.bots.engine import Engine
from revolver_server.bots.engine.actions import ACTIONS, Floats
from revolver_server.bots.engine.encoding import FEATURES
from revolver_server.bots.engine.secrets import number_in
from revolver_server.bots.engine.weights import Layers, Weights, through
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View
from training.released import features as released
from training.released.player import Released

RESPONSE_FEATURES = FEATURES + released.FEATURES + ACTIONS
RAREST = (
    0.002  # added to the target's chances, so that a response which begins as the target can try anything
)


class Judge:
    """Always takes the action that its values put highest."""

    def __init__(self, mansion: Mansion, seat: int, seed: int, weights: Weights) -> None:
        self._seat = seat
        self._engine = Engine(weights)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._engine.read(events)
        values = self._engine.action_values(self._seat, view)
        return max(values, key=values.__getitem__)


class Response(NamedTuple):
    """A network that reads the target's features, the released player's, and the target's policy."""

    layers: Layers
    target: Weights
    adds_to_target: bool  # its outputs are added to the target's own logits


class Responder(Released):
    """Draws each action from a best response."""

    def __init__(self, mansion: Mansion, seat: int, seed: int, response: Response) -> None:
        super().__init__(mansion, seat, seed)
        self._response = response
        self._engine = Engine(response.target)

    def _logits(self, view: View, events: Sequence[Event]) -> Floats:
        self._engine.read(events)
        position = self._engine.position(self._seat)
        chances = position.policy[number_in(view["you"])]
        seen = np.concatenate([position.features, self._features(view, events), chances])
        logits = through(self._response.layers, seen)
        return logits + np.log(chances + RAREST) if self._response.adds_to_target else logits
