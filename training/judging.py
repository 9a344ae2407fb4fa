"""The quick judge: values that suppose one seat takes its best action against a frozen policy."""

from functools import partial

import torch

from revolver_server.bots.engine.weights import Weights
from training.device import TorchBatch, prepare, repeat
from training.networks import Network, Trainee
from training.runs import Learner, game_figures
from training.settings import JudgeSettings

ROUNDS = 20


def fit_judge(batch: TorchBatch, judge: Trainee, settings: JudgeSettings, rate: float) -> None:
    """One update on the outcomes that are listed. It leaves the judge's best actions to be played."""
    values = judge.network(batch.features)
    with torch.no_grad():
        batch.values[:] = values
        batch.row_values[:] = judge.network(batch.row_features)
    batch.configure(discount=settings.discount, focus=settings.focus)
    batch.run("back_up_best")
    torch.autograd.backward(values, batch.value_gradients)
    judge.step(rate)


class Judging(Learner):
    """The judge begins as the target's own value network, and is the rival in every game."""

    settings: JudgeSettings

    def __init__(self, settings: JudgeSettings, device: str, target: Weights) -> None:
        prepare(device, settings.seed)
        self._target = target
        self._policy = Network(target.policy, device)
        self._judge = Trainee(target.value, device, settings.averaging)
        self._batch = TorchBatch(device, settings.tables, settings.seed, floor=target.floor, judged=1)
        self.settings, self.total = settings, settings.updates
        self.given = target.policy, target.value
        self.trainees = (self._judge,)
        self.memory = self._batch.tables, self._batch.features

    def update(self, rate: float) -> None:
        batch = self._batch
        with torch.no_grad():
            batch.set_policy(self._policy(batch.features))
        batch.list_outcomes()
        fit_judge(batch, self._judge, self.settings, rate)
        batch.run("choose")
        batch.run("advance")

    def learn_round(self) -> dict[str, float]:
        rate = self.settings.rate * (1 - self.done / self.total)
        updates = min(self.total // ROUNDS + 1, self.total - self.done)
        repeat(partial(self.update, rate), updates, self._batch.device)
        self.done += updates
        tallies = self._batch.take_tallies()
        return {"judge_loss": tallies.judge_loss / tallies.positions, **game_figures(tallies)}

    def weights(self) -> Weights:
        """The target's policy, which its odds need, with the judge's values."""
        return self._target._replace(value=self._judge.average.export(), discount=self.settings.discount)
