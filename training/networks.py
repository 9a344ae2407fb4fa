"""The policy and its critic, as torch trains them."""

import itertools
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from revolver_server.bots.features import ACTIONS, FEATURES
from revolver_server.bots.weights import Layers
from training.simulator.tables import CRITIC_FEATURES

DEPTH = 3  # hidden layers
FAST = torch.bfloat16  # for the products; the weights themselves are kept at full precision
BLOCK = 64  # rows come in multiples of this, since each new shape compiles a new kernel

Snapshot = Sequence[tuple[Tensor, Tensor]]


class Network(nn.Module):
    """Dense layers with ReLU between."""

    def __init__(self, layers: Snapshot) -> None:
        super().__init__()
        self.weights = nn.ParameterList(weight for weight, _ in layers)
        self.biases = nn.ParameterList(bias for _, bias in layers)

    def forward(self, rows: Tensor) -> Tensor:
        return through(self.cast(FAST), rows)

    def cast(self, precision: torch.dtype) -> Snapshot:
        return [(w.to(precision), b.to(precision)) for w, b in zip(self.weights, self.biases, strict=True)]

    def follow(self, leader: "Network", share: float) -> None:
        """Move this share of the way towards the leader's weights."""
        for own, leading in zip(self.parameters(), leader.parameters(), strict=True):
            own.data.lerp_(leading.data, share)

    def export(self) -> Layers:
        return [(w.detach().numpy(), b.detach().numpy()) for w, b in self.cast(torch.float32)]


def through(layers: Snapshot, rows: Tensor) -> Tensor:
    for weight, bias in layers[:-1]:
        rows = nn.functional.linear(rows, weight, bias).relu_()
    return nn.functional.linear(rows, *layers[-1]).float()


def imported(layers: Layers) -> Network:
    return Network([(torch.tensor(weight), torch.tensor(bias)) for weight, bias in layers])


def new_policy(width: int) -> Network:
    return _untrained(FEATURES, width, ACTIONS)


def new_critic(width: int) -> Network:
    return _untrained(CRITIC_FEATURES, width, ACTIONS + 1)


def action_values(critic: Network, rows: Tensor) -> Tensor:
    """What each action is worth to the mover: its own output, plus one that all of them share."""
    outputs: Tensor = critic(rows)
    return outputs[..., :-1] + outputs[..., -1:]


def _untrained(inputs: int, width: int, outputs: int) -> Network:
    sizes = itertools.pairwise([inputs, *[width] * DEPTH, outputs])
    layers = [
        (torch.randn(after, before) * (2 / before) ** 0.5, torch.zeros(after)) for before, after in sizes
    ]
    layers[-1][0].mul_(0.01)  # begin with no opinion
    return Network(layers)
