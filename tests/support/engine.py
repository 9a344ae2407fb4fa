"""Weights and games for the tests of the engine and its simulator."""

import numpy as np

from revolver_server.bots.engine.encoding import FEATURES, LOGITS, VALUES
from revolver_server.bots.engine.weights import Weights


def random_weights(seed):
    """Small networks with strong and arbitrary opinions."""
    chance = np.random.default_rng(seed)

    def layer(inputs, outputs, size):
        weight = chance.normal(0, size / inputs**0.5, (outputs, inputs))
        return weight.astype(np.float32), chance.normal(0, 0.1, outputs).astype(np.float32)

    policy = [layer(FEATURES, 16, 1), layer(16, LOGITS, 2)]
    value = [layer(FEATURES, 16, 1), layer(16, VALUES, 0.3)]
    return Weights(policy, value, floor=0.0025, discount=0.9)


def fond_of_effects(chance, legal):
    """A random action, such that the rare effects meet."""
    liking = {("resign", None): 0, ("effect", None): 5}
    return chance.choices(legal, [liking.get(action, 1) for action in legal])[0]
