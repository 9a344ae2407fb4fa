"""Dense networks as torch trains them, each with its optimisers and its moving average."""

import itertools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from revolver_server.bots.engine.weights import Layers

# A processor without it has to imitate it, which is some ten times slower than float32.
HAS_BFLOAT16 = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


class Network(nn.Module):
    """Dense layers with ReLU between."""

    def __init__(self, layers: Layers, device: str) -> None:
        super().__init__()
        self.weights = nn.ParameterList(torch.tensor(weight, device=device) for weight, _ in layers)
        self.biases = nn.ParameterList(torch.tensor(bias, device=device) for _, bias in layers)

    def forward(self, rows: Tensor) -> Tensor:
        precision = _precision(rows)
        *hidden, last = (
            (w.to(precision), b.to(precision)) for w, b in zip(self.weights, self.biases, strict=True)
        )
        rows = rows.to(precision)
        for weight, bias in hidden:
            rows = nn.functional.linear(rows, weight, bias).relu_()
        return nn.functional.linear(rows, *last)

    def export(self) -> Layers:
        return [
            (weight.numpy(force=True), bias.numpy(force=True))
            for weight, bias in zip(self.weights, self.biases, strict=True)
        ]


def _precision(rows: Tensor) -> torch.dtype:
    """The type to multiply in. On a GPU, float16 is finer than bfloat16, but too narrow for gradients."""
    if not rows.is_cuda:
        return torch.bfloat16 if HAS_BFLOAT16 else torch.float32
    return torch.float32 if torch.is_grad_enabled() else torch.float16


class Trainee:
    """A network that is learning. Muon moves its hidden layers, and Adam the rest."""

    def __init__(self, layers: Layers, device: str, averaging: float = 0) -> None:
        self.network = Network(layers, device)
        self.average: Network = Network(layers, device).requires_grad_(False)
        self._averaging = averaging
        *hidden, last = self.network.weights
        self._optimisers = (
            torch.optim.Muon(
                hidden, weight_decay=0.01, momentum=0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.Adam(
                [last, *self.network.biases], betas=(0.9, 0.99), fused=True, capturable=device == "cuda"
            ),
        )

    def step(self, rate: float) -> None:
        """Descend the gradients that have been left in the network."""
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        if self._averaging:
            with torch.no_grad():
                torch._foreach_lerp_(
                    list(self.average.parameters()), list(self.network.parameters()), self._averaging
                )

    def parts(self) -> Sequence[Any]:
        """The networks and the optimisers, for a checkpoint to save."""
        return self.network, self.average, *self._optimisers


def untrained(inputs: int, width: int, depth: int, outputs: int) -> Layers:
    sizes = itertools.pairwise([inputs, *[width] * depth, outputs])
    layers = [
        (torch.randn(after, before) * (2 / before) ** 0.5, torch.zeros(after)) for before, after in sizes
    ]
    layers[-1][0].mul_(0.01)  # begin with no opinion
    return [(weight.numpy(), bias.numpy()) for weight, bias in layers]
