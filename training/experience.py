"""Plays the simulated tables for a few steps, and works out what each action taken was worth."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from revolver_server.bots.features import ACTIONS, FEATURES
from training.networks import BLOCK, FAST, Snapshot, through
from training.recipe import Recipe
from training.simulator.tables import Tables

STEPS = 8
DISCOUNT = 0.998  # a decision, so that a win is better sooner
NEVER = -1e4  # the logit of an illegal action


class Position(NamedTuple):
    rows: Tensor  # the mover's features, then what only the critic sees
    barriers: Tensor  # added to logits, they leave only legal actions a chance
    sides: Tensor  # 1 where seat 0 moves, -1 where seat 1 does
    rivals: Tensor  # true where the mover is the rival
    chances: Tensor  # of each action, by the mover's policy


class Experience(NamedTuple):
    """Indexed by step, then by table."""

    positions: Position
    actions: Tensor
    ratios: Tensor  # an action's chance by the policy, over its chance with trembling
    results: Tensor  # seat 0's
    lengths: Tensor  # of the games that ended, and 0 elsewhere
    last: Position  # where the tables then stood


@torch.no_grad()
def gather(tables: Tables, recipe: Recipe, policy: Snapshot, rival: Snapshot) -> Experience:
    """A rival that is not learning never trembles."""
    positions, outcomes = [_look(tables, policy, rival)], []
    for _ in range(STEPS):
        _, barriers, _, rivals, chances = positions[-1]
        tremble = recipe.tremble if recipe.exploited else recipe.tremble * ~rivals[:, None]
        tried = chances + tremble * (barriers.softmax(1) - chances)
        actions = _draw(tried)
        ratios = pick(chances, actions) / pick(tried, actions)
        outcomes.append((actions, ratios, *map(torch.from_numpy, tables.step(actions.numpy()))))
        positions.append(_look(tables, policy, rival))
    stacked = Position(*map(torch.stack, zip(*positions[:-1], strict=True)))
    actions, ratios, results, lengths = map(torch.stack, zip(*outcomes, strict=True))
    return Experience(stacked, actions, ratios, results, lengths, positions[-1])


@torch.no_grad()
def returns(played: Experience, values: Tensor, last_values: Tensor, trace: float) -> Tensor:
    """Each action's worth to its mover.

    Later choices enter by their expected value, so the players' own dice add almost no noise.
    """
    sides = played.positions.sides
    expected = (played.positions.chances * values).sum(-1) * sides
    foreseen = pick(values, played.actions) * sides
    ahead = (played.last.chances * last_values).sum(-1) * played.last.sides
    worth = torch.empty_like(foreseen)
    for step in reversed(range(len(worth))):
        worth[step] = torch.where(played.lengths[step] > 0, played.results[step], DISCOUNT * ahead)
        ahead = expected[step] + trace * played.ratios[step] * (worth[step] - foreseen[step])
    return worth * sides


def pick(by_action: Tensor, actions: Tensor) -> Tensor:
    return by_action.gather(-1, actions[..., None]).squeeze(-1)


def _look(tables: Tables, policy: Snapshot, rival: Snapshot) -> Position:
    seen = tables.observe()
    rows = torch.from_numpy(seen.rows).to(FAST)
    sides = torch.from_numpy(1 - 2 * seen.movers).float()
    rivals = sides < 0
    rivals[tables.rivalled :] = False
    logits = _logits(rows[:, :FEATURES], rivals, policy, rival)
    barriers = torch.from_numpy(~seen.legal * np.float32(NEVER))
    return Position(rows, barriers, sides, rivals, (logits + barriers).softmax(1))


def _logits(features: Tensor, rivals: Tensor, policy: Snapshot, rival: Snapshot) -> Tensor:
    if not rivals.any():
        return through(policy, features.contiguous())
    logits = torch.empty(len(features), ACTIONS)
    for layers, moving in (policy, ~rivals), (rival, rivals):
        rows = moving.nonzero().squeeze(1)
        padded = torch.nn.functional.pad(rows, (0, -len(rows) % BLOCK))
        logits.index_copy_(0, rows, through(layers, features.index_select(0, padded))[: len(rows)])
    return logits


def _draw(chances: Tensor) -> Tensor:
    """One action a row, from one random number a row."""
    ladder = chances.cumsum(1)
    rung = torch.rand(len(chances), 1) * ladder[:, -1:] * (1 - 1e-6)
    return torch.searchsorted(ladder, rung, right=True).squeeze(1)
