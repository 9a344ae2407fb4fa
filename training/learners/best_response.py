"""A best response: learns to beat a frozen policy, the target, by actor-critic on their games.

The critic sees both seats' secrets and values every legal action, so each position teaches the response about
all of them. The response sees only what its seat may know.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from revolver_server.bots.engine.actions import ACTIONS
from revolver_server.bots.engine.encoding import FEATURES
from revolver_server.bots.engine.weights import Layers, Weights
from training.learners.device import TorchBatch, prepare, repeat
from training.learners.networks import Network, Trainee, untrained
from training.learners.runs import Learner, game_figures
from training.learners.settings import Settings, by_ratio, setting
from training.opponents.rivals import RAREST, RESPONSE_FEATURES
from training.simulator.batch import OBSERVED

DEPTH = 3  # hidden layers
STEPS = 12  # in a rollout, forced actions included
ROUNDS = 50
DISCOUNT = 0.998  # a decision, so that a win is better sooner
NEVER = -1e4  # the logit of an illegal action


@dataclass(frozen=True)
class BestResponseSettings(Settings):
    """The flags of `training.exploit`."""

    decisions: int = setting(20_000_000, 1, 10**12, "its own, not counting forced actions")
    tables: int = setting(1024, 8, 32768, "games played at once")
    width: int = setting(256, 8, 2048, "of the hidden layers of the response and of its critic")
    first_rate: float = setting(8e-3, 0, 1, "the learning rate falls in a line from this")
    last_rate: float = setting(1e-4, 0, 1, "to this")
    first_entropy: float = setting(0.06, 1e-6, 1, "the entropy bonus falls by ratio from this")
    last_entropy: float = setting(0.002, 1e-6, 1, "to this")
    averaging: float = setting(0.02, 1e-6, 1, "how far the moving average follows at each update")
    trace: float = setting(0.6, 0, 1, "how much the critic learns from what came later (lambda)")
    tremble: float = setting(0.03, 0, 1, "the share of its actions that it tries at random")


class Step(NamedTuple):
    """A position at every table, one to a row. In a rollout each field is stacked, by step."""

    seen: Tensor  # what the mover knows, then what only the critic sees
    legal: Tensor
    responds: Tensor  # true where the response moves, and false where the target does
    chances: Tensor  # of each action, by the mover's policy


class Move(NamedTuple):
    """What was done at a step, and what came of it."""

    actions: Tensor
    ratios: Tensor  # an action's chance by the policy, over its chance with trembling
    results: Tensor  # the response's
    ended: Tensor


class BestResponse(Learner):
    """Its outputs are added to the target's logits, so it begins by playing as the target does."""

    settings: BestResponseSettings

    def __init__(self, settings: BestResponseSettings, device: str, target: Weights) -> None:
        prepare(device, settings.seed)
        self._target_policy = Network(target.policy, device)
        layers = untrained(RESPONSE_FEATURES, settings.width, DEPTH, ACTIONS)
        self._policy = Trainee(layers, device, settings.averaging)
        self._critic = Trainee(untrained(FEATURES + OBSERVED, settings.width, DEPTH, ACTIONS + 1), device)
        self._batch = TorchBatch(device, settings.tables, settings.seed, floor=target.floor)
        self._sums = torch.zeros(3, dtype=torch.float64, device=device)  # decisions, critic's loss, entropy
        self.settings, self.total = settings, settings.decisions
        self.given = (target.policy,)
        self.trainees = self._policy, self._critic
        self.memory = self._batch.tables, self._batch.features, self._batch.rough_beliefs

    def learn_round(self) -> dict[str, float]:
        settings, progress = self.settings, self.done / self.total
        rate = settings.first_rate + (settings.last_rate - settings.first_rate) * progress
        entropy = by_ratio(settings.first_entropy, settings.last_entropy, progress)
        most_an_update = STEPS * settings.tables
        updates = min(self.total // ROUNDS, self.total - self.done) // most_an_update + 1
        repeat(partial(self.update, rate, entropy), updates, self._batch.device)
        decisions, loss, entropies = self._sums.tolist()
        self._sums.zero_()
        self.done += int(decisions)
        figures = game_figures(self._batch.take_tallies())
        return {"critic_loss": loss / decisions, "entropy": entropies / decisions, **figures}

    def update(self, rate: float, entropy: float) -> None:
        steps, moves = self._rollout()  # there is one step more than moves

        # The critic learns what each action that was played turned out to be worth.
        outputs = self._critic.network(steps.seen).float()
        values = outputs[..., :-1] + outputs[..., -1:]  # each action's own output, and one that all share
        returns = _returns(steps, moves, values.detach(), self.settings.trace)
        errors = returns - _pick(values[:-1], moves.actions)
        critic_loss = errors.square().mean()

        # The response follows the policy gradient, over all its legal actions at once.
        played = Step(*(field[:-1] for field in steps))
        decisions = played.responds & (played.legal.sum(-1) > 1)
        log_chances = self._log_chances(played.seen, played.legal)
        with torch.no_grad():
            chances, gains = log_chances.exp(), values[:-1] - entropy * log_chances
            pull = chances * (gains - (chances * gains).sum(-1, keepdim=True))
            surprises = errors * moves.ratios  # they make up for the critic's bias
            pull.scatter_add_(-1, moves.actions[..., None], surprises[..., None])
            count, entropies = decisions.sum(), -(chances * log_chances).sum(-1)
            self._sums += torch.stack([count, count * critic_loss, (entropies * decisions).sum()])
        policy_loss = -((pull * log_chances).sum(-1) * decisions).sum() / count.clamp(min=1)

        torch.autograd.backward(critic_loss + policy_loss)
        self._critic.step(rate)
        self._policy.step(rate)

    def layers(self) -> Layers:
        """The response's network, for a `Responder` to play."""
        return self._policy.average.export()

    @torch.no_grad()
    def _rollout(self) -> tuple[Step, Move]:
        """Plays some steps at every table. The response trembles: now and then it tries any action."""
        batch, steps, moves = self._batch, [self._observe()], []
        for _ in range(STEPS):
            _, legal, responds, chances = steps[-1]
            uniform = legal / legal.sum(1, keepdim=True)
            tried = chances + self.settings.tremble * responds[:, None] * (uniform - chances)
            noise = torch.empty_like(tried).exponential_()
            actions = torch.where(legal, tried / noise.clamp(min=1e-20), -1).argmax(1)  # a draw from `tried`
            batch.actions[:] = actions
            batch.run("follow")
            batch.run("advance")
            ratios = _pick(chances, actions) / _pick(tried, actions)
            moves.append(Move(actions, ratios, batch.results.clone(), batch.lengths > 0))
            steps.append(self._observe())
        stacked_steps = Step(*map(torch.stack, zip(*steps, strict=True)))
        stacked_moves = Move(*map(torch.stack, zip(*moves, strict=True)))
        return stacked_steps, stacked_moves

    def _observe(self) -> Step:
        batch = self._batch
        batch.set_policy(self._target_policy(batch.features))
        batch.run("observe")
        seen = torch.cat([batch.features, batch.observations], 1)
        legal, responds = _target_chances(seen) > 0, seen[:, -2] > 0
        chances = torch.where(responds[:, None], self._log_chances(seen, legal).exp(), _target_chances(seen))
        return Step(seen, legal, responds, chances)

    def _log_chances(self, seen: Tensor, legal: Tensor) -> Tensor:
        logits = self._policy.network(seen[..., :RESPONSE_FEATURES]).float()
        logits = logits + (_target_chances(seen) + RAREST).log()
        return torch.where(legal, logits, NEVER).log_softmax(-1)


def _returns(steps: Step, moves: Move, values: Tensor, trace: float) -> Tensor:
    """Each move's worth to the response.

    Later choices enter by their expected value, so the players' own dice add almost no noise.
    """
    expected, foreseen = (steps.chances * values).sum(-1), _pick(values[:-1], moves.actions)
    forced = steps.legal.sum(-1) == 1
    discounts, traces = torch.where(forced, 1, DISCOUNT), torch.where(forced[:-1], 1, trace * moves.ratios)
    worth, ahead = torch.empty_like(foreseen), expected[-1]
    for step in reversed(range(STEPS)):
        worth[step] = torch.where(moves.ended[step], moves.results[step], discounts[step] * ahead)
        ahead = expected[step] + traces[step] * (worth[step] - foreseen[step])
    return worth


def _pick(by_action: Tensor, actions: Tensor) -> Tensor:
    return by_action.gather(-1, actions[..., None]).squeeze(-1)


def _target_chances(seen: Tensor) -> Tensor:
    return seen[..., RESPONSE_FEATURES - ACTIONS : RESPONSE_FEATURES]
