"""Learns by self-play, or against a rival: a fixed target, or an exploiter that learns to beat it.

One critic serves all. It sees both seats' secrets and values every legal action, so each position
teaches a policy about all of them. A policy sees only what its seat may know.
"""

import copy
from typing import Any, NamedTuple

import torch

from revolver_server.bots.features import MEMORY_FEATURES
from revolver_server.bots.weights import Layers
from training.experience import Experience, gather, pick, returns
from training.lesson import Lesson
from training.networks import FAST, action_values, imported, new_critic, new_policy
from training.recipe import Recipe
from training.simulator.tables import Tables
from training.student import Student

# An exploiter must stay quick as the policy settles: its rate is this many times the policy's, up to a cap.
EXPLOITER_PACE, EXPLOITER_CAP = 4, 6e-3


class Tally(NamedTuple):
    """Of the games that ended during an update; where there is a rival, only those against it."""

    games: int
    points: float  # seat 0's
    turns: int


class Learner:
    def __init__(self, recipe: Recipe, target: Layers | None = None, start: Layers | None = None) -> None:
        torch.manual_seed(recipe.seed)
        self.recipe = recipe
        self.decisions = 0
        self._policy = Student(imported(start) if start else new_policy(recipe.width))
        self._critic = Student(new_critic(recipe.width))
        if not recipe.memory:
            self._policy.network.weights[0].data[:, -MEMORY_FEATURES:] = 0
        self.average = copy.deepcopy(self._policy.network).requires_grad_(False)
        self._rival = Student(imported(target or self.average.export()))
        rivalled = recipe.tables if target else recipe.tables * recipe.exploited // 100
        self._tables = Tables(recipe.tables, recipe.seed, rivalled, recipe.random_openings)

    def improve(self) -> Tally:
        """Play a few steps at every table, and learn from them once."""
        progress = self.decisions / self.recipe.decisions
        rate, entropy = self.recipe.rate(progress), self.recipe.entropy(progress)
        played = gather(
            self._tables, self.recipe, self._policy.network.cast(FAST), self._rival.network.cast(FAST)
        )
        lesson = self._teach_critic(played, rate)
        rivals = played.positions.rivals.flatten()
        self._teach_policy(lesson.where(~rivals), rate, entropy)
        if self.recipe.exploited:
            self._teach_exploiter(lesson.where(rivals), rate)
        self.decisions += int((~rivals).sum())
        return self._tally(played)

    def _teach_critic(self, played: Experience, rate: float) -> Lesson:
        critic = self._critic.network
        values = action_values(critic, played.positions.rows)
        worth = returns(played, values, action_values(critic, played.last.rows), self.recipe.trace)
        errors = worth - pick(values, played.actions)
        self._critic.descend(errors.square().mean(), rate)
        return Lesson.of(played, values, errors)

    def _teach_policy(self, lesson: Lesson, rate: float, entropy: float) -> None:
        recipe, policy = self.recipe, self._policy.network
        if not recipe.memory:
            lesson.features[:, -MEMORY_FEATURES:] = 0  # so their weights stay at zero
        self._policy.descend(lesson.loss(policy, entropy, recipe.floor, recipe.magnet, self.average), rate)
        self.average.follow(policy, recipe.averaging)

    def _teach_exploiter(self, lesson: Lesson, rate: float) -> None:
        loss = lesson.loss(self._rival.network, self.recipe.exploiter_entropy, self.recipe.floor)
        self._rival.descend(loss, min(EXPLOITER_PACE * rate, EXPLOITER_CAP))

    def _tally(self, played: Experience) -> Tally:
        shown = self._tables.rivalled or None
        results, lengths = played.results[:, :shown], played.lengths[:, :shown]
        games = int(lengths.count_nonzero())
        return Tally(games, (games + float(results.sum())) / 2, int(lengths.sum()))

    def state(self) -> dict[str, Any]:
        """Enough to go on exactly as if the run had never stopped."""
        return {
            "decisions": self.decisions,
            "parts": [part.state_dict() for part in self._parts()],
            "tables": torch.from_numpy(self._tables.memory),
            "dice": torch.get_rng_state(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.decisions = state["decisions"]
        for part, saved in zip(self._parts(), state["parts"], strict=True):
            part.load_state_dict(saved)
        self._tables.memory[:] = state["tables"].numpy()
        torch.set_rng_state(state["dice"])

    def _parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        parts: list[torch.nn.Module | torch.optim.Optimizer] = [self.average]
        for student in self._policy, self._critic, self._rival:
            parts += student.network, *student.optimisers
        return parts
