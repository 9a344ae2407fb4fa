"""Learns the policy and the values together, on the public belief state."""

from functools import partial

import torch

from revolver_server.bots.engine.encoding import FEATURES, LOGITS, VALUES
from revolver_server.bots.engine.weights import Weights
from training.device import TorchBatch, prepare, repeat, side_by_side
from training.judging import fit_judge
from training.networks import Trainee, untrained
from training.runs import Learner, game_figures
from training.settings import JudgeSettings, SelfPlaySettings, by_ratio

ROUNDS, LONGEST_ROUND = 50, 1000  # at least so many rounds, of at most so many updates


class SelfPlay(Learner):
    """Both seats follow the one policy, except that one of them, the rival, explores or plays as a judge."""

    settings: SelfPlaySettings

    def __init__(self, settings: SelfPlaySettings, device: str, start: Weights | None = None) -> None:
        prepare(device, settings.seed)
        policy = start.policy if start else untrained(FEATURES, settings.policy_width, settings.depth, LOGITS)
        value = start.value if start else untrained(FEATURES, settings.value_width, settings.depth, VALUES)
        self._policy = Trainee(policy, device, settings.averaging)
        self._value = Trainee(value, device, settings.averaging)
        self._judge = Trainee(value, device)  # it only chooses which positions are met
        self._batch = TorchBatch(
            device,
            settings.tables,
            settings.seed,
            floor=settings.floor,
            revival=settings.revival,
            waste=settings.waste,
            exploration=settings.exploration,
            shake=settings.shake,
            judged=settings.judged,
        )
        self.settings, self.total = settings, settings.updates
        self.given = (policy, value) if start else ()
        self.trainees = self._policy, self._value, self._judge
        self.memory = self._batch.tables, self._batch.features

    def update(self, rate: float, entropy: float) -> None:
        batch, policy, value = self._batch, self._policy, self._value

        # Look one announcement ahead of every table, and value each position there.
        logits, values = policy.network(batch.features), value.network(batch.features)
        batch.set_policy(logits.detach())
        batch.list_outcomes()
        with torch.no_grad():
            batch.values[:] = values
            batch.row_values[:] = value.network(batch.row_features)

        # Back up each action's value for each secret. Values move to their mean, and logits to the better.
        batch.configure(discount=self.settings.discount, focus=self.settings.focus, entropy=entropy)
        batch.run("back_up_average")
        torch.autograd.backward((logits, values), (batch.logit_gradients, batch.value_gradients))
        steps = [partial(policy.step, rate), partial(value.step, rate)]
        if self.settings.judged:
            steps.append(partial(fit_judge, batch, self._judge, JudgeSettings(), rate))
        side_by_side(steps, batch.device)

        # Go on to one outcome, by the real secrets.
        batch.run("choose")
        batch.run("advance")

    def learn_round(self) -> dict[str, float]:
        settings, progress = self.settings, self.done / self.total
        rate = settings.rate * (1 - progress)
        entropy = by_ratio(settings.first_entropy, settings.last_entropy, progress)
        updates = min(self.total // ROUNDS + 1, LONGEST_ROUND, self.total - self.done)
        repeat(partial(self.update, rate, entropy), updates, self._batch.device)
        self.done += updates
        tallies = self._batch.take_tallies()
        return {
            "positions": tallies.positions,
            "value_loss": tallies.value_loss / tallies.positions,
            "regret": tallies.regret / tallies.positions,
            "entropy": tallies.entropy / tallies.positions,
            **game_figures(tallies),
        }

    def weights(self) -> Weights:
        policy, value = self._policy.average.export(), self._value.average.export()
        return Weights(policy, value, self.settings.floor, self.settings.discount)
