"""Many simulated games, stepped together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from revolver_server.bots.features import ACTIONS, FEATURES, ROOMS
from training.simulator.library import library

CRITIC_FEATURES = FEATURES + 3 * len(ROOMS) + 2


class Decisions(NamedTuple):
    """One row a table."""

    rows: NDArray[np.float32]
    legal: NDArray[np.bool_]
    movers: NDArray[np.int32]


class Endings(NamedTuple):
    """Seat 0's result (1, 0 or -1) and the game's turns; both are 0 where the game goes on."""

    results: NDArray[np.float32]
    lengths: NDArray[np.int32]


class Tables:
    """Every table waits at a real choice: forced actions are played, and a finished game is dealt anew."""

    def __init__(self, count: int, seed: int, rivalled: int = 0, random_openings: int = 0) -> None:
        """At the first `rivalled` tables seat 1 is a rival's.

        `random_openings` games in a hundred begin with up to 25 random actions.
        """
        self.count, self.rivalled = count, rivalled
        self.memory = np.zeros((self.count, library().table_size()), np.uint8)
        seeds = np.random.SeedSequence(seed).generate_state(self.count, np.uint64)
        library().open_tables(self.memory.ctypes, self.count, seeds.ctypes, random_openings)

    def observe(self) -> Decisions:
        decisions = Decisions(
            np.empty((self.count, CRITIC_FEATURES), np.float32),
            np.empty((self.count, ACTIONS), np.bool_),
            np.empty(self.count, np.int32),
        )
        library().observe(
            self.memory.ctypes, self.count, self.rivalled, *(array.ctypes for array in decisions)
        )
        return decisions

    def step(self, actions: NDArray[np.int64]) -> Endings:
        actions = np.ascontiguousarray(actions, np.int64).reshape(self.count)
        endings = Endings(np.empty(self.count, np.float32), np.empty(self.count, np.int32))
        refused = library().step(
            self.memory.ctypes, self.count, actions.ctypes, *(array.ctypes for array in endings)
        )
        if refused >= 0:
            raise ValueError(f"action {actions[refused]} is illegal at table {refused}")
        return endings
