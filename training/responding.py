"""Learns a best response to a frozen policy, by actor-critic on the games that it plays against it.

The critic sees both seats' secrets and values every legal action, so each position teaches the response about
all of them. The response sees only what its seat may know.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from revolver_server.bots.engine.actions import ACTIONS
from revolver_server.bots.engine.encoding import FEATURES
from revolver_server.bots.engine.weights import Layers, Weights
from training.device import TorchBatch, prepare, repeat
from training.networks import Network, Trainee, untrained
from training.rivals import RAREST, RESPONSE_FEATURES, Response
from training.runs import Learner, game_figures
from training.settings import ResponseSettings, by_ratio
from training.simulator.batch import OBSERVED

DEPTH = 3  # hidden layers
STEPS = 12  # in a rollout, forced actions included
ROUNDS = 50
DISCOUNT = 0.998  # a decision, so that a win is better sooner
NEVER = -1e4  # the logit of an illegal action


class Step(NamedTuple):
    """One row a table. In a rollout each field is stacked, by step."""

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


class Responding(Learner):
    """The response begins as the target, or as the `start` layers of the released player."""

    settings: ResponseSettings

    def __init__(
        self, settings: ResponseSettings, device: str, target: Weights, start: Layers | None
    ) -> None:
        prepare(device, settings.seed)
        self._target, self._adds_to_target = target, start is None
        self._target_policy = Network(target.policy, device)
        layers = _widened(start) if start else untrained(RESPONSE_FEATURES, settings.width, DEPTH, ACTIONS)
        self._policy = Trainee(layers, device, settings.averaging)
        self._critic = Trainee(untrained(FEATURES + OBSERVED, settings.width, DEPTH, ACTIONS + 1), device)
        self._batch = TorchBatch(device, settings.tables, settings.seed, floor=target.floor)
        self._sums = torch.zeros(3, dtype=torch.float64, device=device)  # decisions, critic's loss, entropy
        self.settings, self.total = settings, settings.decisions
        self.given = target.policy, start or ()
        self.trainees = self._policy, self._critic
        self.memory = self._batch.tables, self._batch.features, self._batch.trails

    def update(self, rate: float, entropy: float) -> None:
        steps, moves = self._rollout()  # there is one step more than moves
        outputs = self._critic.network(steps.seen).float()
        values = outputs[..., :-1] + outputs[..., -1:]  # each action's own output, and one that all share
        errors = _returns(steps, moves, values.detach(), self.settings.trace) - _pick(
            values[:-1], moves.actions
        )
        critic_loss = errors.square().mean()

        # The policy gradient, over all legal actions at once.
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

    def response(self) -> Response:
        return Response(self._policy.average.export(), self._target, self._adds_to_target)

    @torch.no_grad()
    def _rollout(self) -> tuple[Step, Move]:
        batch, steps, moves = self._batch, [self._look()], []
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
            steps.append(self._look())
        return Step(*map(torch.stack, zip(*steps, strict=True))), Move(
            *map(torch.stack, zip(*moves, strict=True))
        )

    def _look(self) -> Step:
        batch = self._batch
        batch.set_policy(self._target_policy(batch.features))
        batch.run("observe")
        seen = torch.cat([batch.features, batch.observations], 1)
        legal, responds = _target_chances(seen) > 0, seen[:, -2] > 0
        chances = torch.where(responds[:, None], self._log_chances(seen, legal).exp(), _target_chances(seen))
        return Step(seen, legal, responds, chances)

    def _log_chances(self, seen: Tensor, legal: Tensor) -> Tensor:
        logits = self._policy.network(seen[..., :RESPONSE_FEATURES]).float()
        if self._adds_to_target:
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


def _widened(released: Layers) -> Layers:
    """It gives no weight yet to the features that the released player lacked."""
    (weight, bias), *rest = released
    return [(np.pad(weight, ((0, 0), (FEATURES, ACTIONS))), bias), *rest]
