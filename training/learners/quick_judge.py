"""The quick judge: a fast measure of how far a frozen policy, the target, can be exploited.

It retrains a copy of the target's value network, supposing that one seat always takes its best action while
the other follows the policy. The judge then plays that best action.
"""

from dataclasses import dataclass
from functools import partial

import torch

from revolver_server.bots.engine.weights import Weights
from training.learners.device import TorchBatch, prepare, repeat
from training.learners.networks import Network, Trainee
from training.learners.runs import Learner, game_figures
from training.learners.settings import Settings, setting

ROUNDS = 20


@dataclass(frozen=True)
class QuickJudgeSettings(Settings):
    """The flags of `training.judge`. The default rate finds more than others from 0.0002 to 0.0015."""

    updates: int = setting(7000, 1, 10**9, "each on one position of every table")
    tables: int = setting(512, 8, 32768, "games played at once")
    rate: float = setting(0.0005, 0, 1, "the learning rate falls in a line from this to 0")
    averaging: float = setting(0.01, 1e-6, 1, "how far the moving average follows at each update")
    discount: float = setting(0.99, 0.5, 1, "a turn, or the judge would wait for ever")
    focus: float = setting(0.5, 0, 1, "the share of the loss that goes to the secret that it holds")


class QuickJudge(Learner):
    """The judge begins as the target's own value network, and is the rival in every game."""

    settings: QuickJudgeSettings

    def __init__(self, settings: QuickJudgeSettings, device: str, target: Weights) -> None:
        prepare(device, settings.seed)
        self._target = target
        self._policy = Network(target.policy, device)
        self._judge = Trainee(target.value, device, settings.averaging)
        self._batch = TorchBatch(device, settings.tables, settings.seed, floor=target.floor, judged=1)
        self.settings, self.total = settings, settings.updates
        self.given = target.policy, target.value
        self.trainees = (self._judge,)
        self.memory = self._batch.tables, self._batch.features

    def learn_round(self) -> dict[str, float]:
        rate = self.settings.rate * (1 - self.done / self.total)
        updates = min(self.total // ROUNDS + 1, self.total - self.done)
        repeat(partial(self.update, rate), updates, self._batch.device)
        self.done += updates
        tallies = self._batch.take_tallies()
        return {"judge_loss": tallies.judge_loss / tallies.positions, **game_figures(tallies)}

    def update(self, rate: float) -> None:
        batch = self._batch

        # Look one announcement ahead of every table, by the target's policy.
        with torch.no_grad():
            batch.set_policy(self._policy(batch.features))
        batch.list_outcomes()

        fit_judge(batch, self._judge, self.settings, rate)

        # Go on to one outcome, by the real secrets.
        batch.run("choose")
        batch.run("advance")

    def weights(self) -> Weights:
        """The target's policy, which its odds need, with the judge's values."""
        return self._target._replace(value=self._judge.average.export(), discount=self.settings.discount)


def fit_judge(batch: TorchBatch, judge: Trainee, settings: QuickJudgeSettings, rate: float) -> None:
    """Fits the judge to the batch's listed outcomes, and leaves its best actions there to be played."""
    values = judge.network(batch.features)
    with torch.no_grad():
        batch.values[:] = values
        batch.row_values[:] = judge.network(batch.row_features)
    batch.configure(discount=settings.discount, focus=settings.focus)
    batch.run("back_up_best")
    torch.autograd.backward(values, batch.value_gradients)
    judge.step(rate)
