"""The public belief state: the facts, and the odds of each seat's secrets."""

from functools import cached_property

import numpy as np

from revolver_server.bots.engine.actions import ACTIONS, ROOMS, Flags, Floats
from revolver_server.bots.engine.encoding import HAS_LOGIT, features
from revolver_server.bots.engine.facts import Facts
from revolver_server.bots.engine.outcomes import Outcome, outcomes
from revolver_server.bots.engine.secrets import CELLS, Numbers
from revolver_server.bots.engine.weights import Weights, run_network

FAINTEST = 1e-12  # what is possible never rounds down to impossible
TILT = 0.02  # in a tilted policy, so much more value makes an action e times as likely
RAREST_WEIGHED = 0.02  # and an action with less chance than this is left out, as its value is seldom tested


class Position:
    """One moment of a game, as everybody knows it. It never changes: each announcement gives a new one.

    Values run from -1, a loss, to 1, a win.
    """

    def __init__(self, weights: Weights, facts: Facts, odds: tuple[Floats, Floats]) -> None:
        self.weights = weights
        self.facts = facts
        self.odds = odds  # by seat, then by the secret's number

    @classmethod
    def opening(cls, weights: Weights) -> "Position":
        unplaced = np.eye(len(ROOMS), dtype=np.float32)[0]
        return cls(weights, Facts(), (unplaced, unplaced))

    @cached_property
    def features(self) -> Floats:
        return features(self.facts, self.odds)

    @cached_property
    def legal(self) -> Flags:
        return self.facts.legal()

    @cached_property
    def policy(self) -> Floats:
        """The chance of each action, for each secret of the mover."""
        by_cell = np.zeros((CELLS, ACTIONS), np.float32)
        by_cell[HAS_LOGIT] = run_network(self.weights.policy, self.features)
        logits = np.where(self.legal, self.facts.seats[self.facts.mover].secrets.cells @ by_cell, -np.inf)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        policy: Floats = chances / chances.sum(axis=1, keepdims=True)
        return policy

    def room_odds(self, seat: int) -> Floats:
        rooms: Floats = self.odds[seat].reshape(-1, len(ROOMS)).sum(axis=0)
        return rooms

    def after(self, outcome: Outcome, expected: Floats | None = None) -> "Position | None":
        """The position after the outcome, by Bayes' rule. None if the outcome is impossible.

        The mover is supposed to follow the policy, unless other chances of the outcome's actions are given.
        """
        me, other = self.facts.mover, 1 - self.facts.mover
        secrets = self.facts.seats[me].secrets
        chances = self.policy[:, outcome.actions] if expected is None else expected
        # The floor keeps every legal action possible.
        joint = self.odds[me][:, None] * (chances + self.weights.floor) * self.legal[:, outcome.actions]
        mine = joint * outcome.mine[secrets.room, None]
        theirs = self._other_odds(outcome)
        if not mine.any() or not theirs.any():
            return None
        odds = {
            me: _gathered(mine, secrets.after[:, outcome.actions], outcome.facts.seats[me].secrets.count),
            other: _gathered(theirs, self._others_after(outcome), outcome.facts.seats[other].secrets.count),
        }
        return Position(self.weights, outcome.facts, (odds[0], odds[1]))

    def value(self, seat: int, secret: int) -> float:
        """The worth of that secret to the seat, by the value network alone."""
        return self._read_value(run_network(self.weights.value, self.features), seat, secret)

    def tilted_policy(self, secret: int) -> Floats:
        """The policy for a secret of the mover, leaning towards the actions that are worth most."""
        chances: Floats = self.policy[secret]
        weighed = chances >= RAREST_WEIGHED
        if weighed.sum() == 1:
            return chances
        values = np.where(weighed, self.action_values(secret, weighed), -np.inf)
        shares = chances * np.exp((values - values.max()) / TILT)
        tilted: Floats = shares / shares.sum()
        return tilted

    def action_values(self, secret: int, among: Flags | None = None) -> Floats:
        """The worth of each action to a secret of the mover: the mean value of where its outcomes lead.

        To save time, `among` can name some of the legal actions. The rest are then left at 0.
        """
        me = self.facts.mover
        secrets, wanted = self.facts.seats[me].secrets, self.legal[secret] if among is None else among
        ahead = [
            (outcome, position)
            for outcome in outcomes(self.facts).values()
            if outcome.mine[secrets.room[secret]] and wanted[outcome.actions].any()
            if (position := self.after(outcome))
        ]
        outputs = run_network(self.weights.value, np.stack([position.features for _, position in ahead]))
        values = np.zeros(ACTIONS, np.float32)
        for (outcome, position), output in zip(ahead, outputs, strict=True):
            share = 0.5 if outcome.event.kind == "toss" else self._other_odds(outcome).sum()
            if outcome.event.kind in ("end_turn", "blast") and position.facts.winner is None:
                share *= self.weights.discount
            for action in outcome.actions.start + np.flatnonzero(wanted[outcome.actions]):
                values[action] += share * position._read_value(output, me, secrets.after[secret, action])
        return values

    def _other_odds(self, outcome: Outcome) -> Floats:
        """The odds of those secrets of the other seat that fit the outcome."""
        other = 1 - self.facts.mover
        secrets = self.facts.seats[other].secrets
        fits = outcome.theirs[secrets.room]
        if outcome.blast is not None:
            fits &= secrets.charge == outcome.blast
        odds: Floats = self.odds[other] * fits
        return odds

    def _others_after(self, outcome: Outcome) -> Numbers:
        secrets = self.facts.seats[1 - self.facts.mover].secrets
        if outcome.blast is not None:
            return secrets.discharged
        return secrets.fallen if outcome.opens_trapdoor else np.arange(secrets.count)

    def _read_value(self, output: Floats, seat: int, secret: int) -> float:
        if (winner := self.facts.winner) is not None:
            return 1 if winner == seat else -1
        by_cell = output[:CELLS] if seat == self.facts.mover else output[CELLS:]
        return min(max(float(self.facts.seats[seat].secrets.cells[secret] @ by_cell), -1), 1)


def _gathered(shares: Floats, destinations: Numbers, count: int) -> Floats:
    """Odds that sum to 1, from the shares that go to each of `count` secrets."""
    possible = shares > 0
    odds = np.bincount(destinations[possible], shares[possible], count)
    return np.where(odds > 0, np.maximum(odds / odds.sum(), FAINTEST), 0).astype(np.float32)
