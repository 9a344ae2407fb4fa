"""Many simulated games, stepped together. `batch.h` says what each array holds."""

import ctypes
from typing import Any, Literal, NamedTuple

import numpy as np

from revolver_server.bots.engine.actions import ACTIONS
from revolver_server.bots.engine.encoding import FEATURES, HAS_LOGIT, LOGITS, VALUES
from training.simulator.library import library

SECRETS = 1568
OBSERVED = 322  # `rough_features.h` lists them
ROWS_A_TABLE = 16  # a little over the mean number of outcomes

Array = Any  # of numpy, or of torch in a subclass
Kernel = Literal[
    "open_tables", "set_policy", "choose", "advance",
    "claim_rows", "fill_rows", "back_up_average", "back_up_best",
    "observe", "follow",
]  # fmt: skip


class Tallies(NamedTuple):
    """Sums over all the tables."""

    positions: float
    value_loss: float
    judge_loss: float
    entropy: float
    regret: float  # how much the best action gains on the policy
    games: float
    rival_points: float
    turns: float


_ARRAYS = (
    "columns", "tables", "rough_beliefs", "features", "logits", "values", "policy", "logit_gradients",
    "value_gradients", "actions", "results", "lengths", "tallies", "observations",
    "rows", "row_features", "row_values", "rows_used",
)  # fmt: skip
_NUMBERS = (
    "floor", "discount", "entropy", "revival", "waste", "focus", "exploration", "shake", "judged",
)  # fmt: skip


class _Arguments(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in _ARRAYS),
        ("row_count", ctypes.c_int32),
        *((name, ctypes.c_float) for name in _NUMBERS),
    )


class Batch:
    """The kernels and their memory, in numpy arrays."""

    cuda = False

    def __init__(self, count: int, seed: int, rows_a_table: int = ROWS_A_TABLE, **numbers: float) -> None:
        """Opens `count` tables. `numbers` are for `configure`."""
        rows = count * rows_a_table
        sizes = (ctypes.c_int32 * 3)()
        library(self.cuda).sizes(sizes)
        table_size, rough_size, row_size = sizes
        columns = np.where(HAS_LOGIT.ravel(), HAS_LOGIT.cumsum() - 1, -1).astype(np.int32)

        self.count = count
        self.columns = self._array(columns)
        self.tables = self._zeros("uint8", count, table_size)
        self.rough_beliefs = self._zeros("uint8", count, rough_size)
        self.features = self._zeros("float32", count, FEATURES)
        self.logits = self._zeros("float32", count, LOGITS)
        self.values = self._zeros("float32", count, VALUES)
        self.policy = self._zeros("float32", count, ACTIONS * SECRETS)
        self.logit_gradients = self._zeros("float32", count, LOGITS)
        self.value_gradients = self._zeros("float32", count, VALUES)
        self.actions = self._array(np.random.default_rng(seed).integers(2**31, size=count, dtype=np.int32))
        self.results = self._zeros("float32", count)
        self.lengths = self._zeros("int32", count)
        self.tallies = self._zeros("float32", count, len(Tallies._fields))
        self.observations = self._zeros("float32", count, OBSERVED)
        self.rows = self._zeros("uint8", rows, row_size)
        self.row_features = self._zeros("float32", rows, FEATURES)
        self.row_values = self._zeros("float32", rows, VALUES)
        self.rows_used = self._zeros("int32", 1)

        self._arguments = _Arguments(*(self._address(getattr(self, name)) for name in _ARRAYS), rows)
        self.configure(**numbers)
        self.run("open_tables")

    def configure(self, **numbers: float) -> None:
        """Set the numbers that the kernels read. Each begins as 0."""
        for name, number in numbers.items():
            if name not in _NUMBERS:
                raise TypeError(f"the kernels read no number called {name}")
            setattr(self._arguments, name, number)

    def run(self, kernel: Kernel) -> None:
        count = len(self.rows) if kernel == "fill_rows" else self.count
        launch = getattr(library(self.cuda), kernel)
        if error := launch(ctypes.byref(self._arguments), count, ctypes.c_void_p(self._stream())):
            raise RuntimeError(f"CUDA error {error} in {kernel}")

    def set_policy(self, logits: Array) -> None:
        self.logits[:] = logits
        self.run("set_policy")

    def list_outcomes(self) -> None:
        """Fills `row_features` with every position that can come next, given the policy."""
        self.rows_used *= 0
        self.run("claim_rows")
        self.run("fill_rows")

    def take_tallies(self) -> Tallies:
        """Returns the tallies, and sets them back to 0."""
        tallies = Tallies(*self.tallies.sum(0).tolist())
        self.tallies[:] = 0
        return tallies

    def _zeros(self, kind: str, *shape: int) -> Array:
        return np.zeros(shape, kind)

    def _array(self, array: Array) -> Array:
        return array

    def _address(self, array: Array) -> int:
        return int(array.ctypes.data)

    def _stream(self) -> int:
        return 0
