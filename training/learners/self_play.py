"""Self-play: learns the engine's policy and values together, on the public belief state.

Each update takes one position from every table, looks one announcement ahead, and moves both networks
towards what it finds there. Both seats follow the one policy, except that one of them, the rival, sometimes
explores or plays as a quick judge, so that the networks also meet the positions where the policy is weak.
"""

from dataclasses import dataclass
from functools import partial

import torch

from revolver_server.bots.engine.encoding import FEATURES, LOGITS, VALUES
from revolver_server.bots.engine.weights import Weights
from training.learners.device import TorchBatch, prepare, repeat, side_by_side
from training.learners.networks import Trainee, untrained
from training.learners.quick_judge import QuickJudgeSettings, fit_judge
from training.learners.runs import Learner, game_figures
from training.learners.settings import Settings, by_ratio, setting

FEWEST_ROUNDS = 50
LONGEST_ROUND = 1000  # in updates


@dataclass(frozen=True)
class SelfPlaySettings(Settings):
    """The flags of `training.train`. The defaults trained the shipped weights."""

    updates: int = setting(170_000, 1, 10**9, "each on one position of every table")
    tables: int = setting(4096, 8, 32768, "games played at once")
    policy_width: int = setting(400, 8, 2048, "of the policy network's hidden layers")
    value_width: int = setting(560, 8, 2048, "of the value network's hidden layers")
    depth: int = setting(4, 1, 16, "hidden layers in each network")
    rate: float = setting(0.001, 0, 1, "the learning rate falls in a line from this to 0")
    first_entropy: float = setting(0.025, 1e-6, 1, "the entropy bonus falls by ratio from this")
    last_entropy: float = setting(0.004, 1e-6, 1, "to this")
    averaging: float = setting(0.001, 1e-6, 1, "how far the moving average follows at each update")
    floor: float = setting(0.0025, 1e-6, 1, "added to the chance of each legal action in Bayes' rule")
    discount: float = setting(0.997, 0.5, 1, "a turn, so that a win is better sooner")
    revival: float = setting(0.05, 0, 1, "a pull towards a better action that does not fade as it grows rare")
    waste: float = setting(0.05, 0, 1, "the cost of a shot at a ruled-out room, or of listening for nothing")
    focus: float = setting(0.25, 0, 1, "the share of the rival's loss that goes to the secret that it holds")
    exploration: float = setting(0.45, 0, 1, "the rival acts at random this often, or 4/9 or 1/9 as often")
    shake: float = setting(0.02, 0, 1, "the chance at each step that a seat's odds are shaken")
    judged: float = setting(
        0.35, 0, 1, "the share of games in which the rival is a judge that learns alongside"
    )


class SelfPlay(Learner):
    """Begins from untrained networks, or from the `start` weights."""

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

    def learn_round(self) -> dict[str, float]:
        settings, progress = self.settings, self.done / self.total
        rate = settings.rate * (1 - progress)
        entropy = by_ratio(settings.first_entropy, settings.last_entropy, progress)
        updates = min(self.total // FEWEST_ROUNDS + 1, LONGEST_ROUND, self.total - self.done)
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
            steps.append(partial(fit_judge, batch, self._judge, QuickJudgeSettings(), rate))
        side_by_side(steps, batch.device)

        # Go on to one outcome, by the real secrets.
        batch.run("choose")
        batch.run("advance")

    def weights(self) -> Weights:
        policy, value = self._policy.average.export(), self._value.average.export()
        return Weights(policy, value, self.settings.floor, self.settings.discount)
