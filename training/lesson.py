"""The policy gradient, taken over all legal actions at once."""

from typing import NamedTuple

import torch
from torch import Tensor

from revolver_server.bots.features import FEATURES
from training.experience import Experience
from training.networks import BLOCK, Network


class Lesson(NamedTuple):
    """One row a decision."""

    features: Tensor
    barriers: Tensor
    values: Tensor  # of each action, by the critic
    actions: Tensor
    surprises: Tensor  # how much better the action taken turned out than the critic said

    @classmethod
    def of(cls, played: Experience, values: Tensor, errors: Tensor) -> "Lesson":
        positions = played.positions
        columns = (
            positions.rows[..., :FEATURES],
            positions.barriers,
            values,
            played.actions,
            errors * played.ratios,
        )
        return cls(*(column.detach().flatten(0, 1) for column in columns))

    def where(self, wanted: Tensor) -> "Lesson":
        rows = wanted.nonzero().squeeze(1)
        rows = rows[len(rows) % BLOCK :] if len(rows) >= BLOCK else rows
        return Lesson(*(column.index_select(0, rows) for column in self))

    def loss(
        self,
        policy: Network,
        entropy: float,
        floor: float = 0,
        magnet: float = 0,
        anchor: Network | None = None,
    ) -> Tensor:
        """`entropy` pulls the policy towards uniform play, and `magnet` towards the anchor.

        Both fade with an action's chance, so a bluff that has become rare would never come back.
        `floor` adds a pull that does not fade.
        """
        log_chances = self._log_chances(policy)
        with torch.no_grad():
            gains = self.values - entropy * log_chances
            if magnet and anchor:
                gains -= magnet * (log_chances - self._log_chances(anchor))
            chances = log_chances.softmax(1)
            pull = chances * (gains - (chances * gains).sum(1, keepdim=True))
            pull += floor * entropy * (self.barriers.softmax(1) - chances)
            pull.scatter_add_(
                1, self.actions[:, None], self.surprises[:, None]
            )  # makes up for the critic's bias
        return -(pull * log_chances).sum(1).mean()

    def _log_chances(self, policy: Network) -> Tensor:
        logits: Tensor = policy(self.features)
        return (logits + self.barriers).log_softmax(1)
