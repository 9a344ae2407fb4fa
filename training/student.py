"""A network that is learning."""

import torch

from training.networks import Network


class Student:
    """Muon moves the hidden layers, and Adam the rest."""

    def __init__(self, network: Network) -> None:
        self.network = network
        *hidden, last = network.weights
        self.optimisers = (
            torch.optim.Muon(
                hidden, weight_decay=0.01, momentum=0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.Adam([last, *network.biases], fused=True),
        )

    def descend(self, loss: torch.Tensor, rate: float) -> None:
        torch.autograd.backward(loss)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
