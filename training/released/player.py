"""Plays as the released `hard` did."""

import io
import random
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.npyio import NpzFile

from revolver_server.bots.bot import choices
from revolver_server.bots.engine.actions import Floats, number_of
from revolver_server.bots.engine.weights import Layers, read_layers, through
from revolver_server.bots.planner.beliefs import Beliefs
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View
from training.command import Refusal
from training.released.features import features

COMMIT, FILE = "9aa97dc", "server/revolver_server/bots/hard.npz"


@cache
def released_layers() -> Layers:
    try:
        shown = subprocess.run(
            ["git", "show", f"{COMMIT}:{FILE}"], cwd=Path(__file__).parent, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        raise Refusal(
            f"the released player needs git, and a clone whose history has commit {COMMIT}"
        ) from None
    with NpzFile(io.BytesIO(shown.stdout), allow_pickle=False) as arrays:
        return read_layers(arrays)


class Released:
    """Draws each action from a network that reads odds which suppose random play."""

    def __init__(self, mansion: Mansion, seat: int, seed: int) -> None:
        self._seat = seat
        self._beliefs = Beliefs(mansion)
        self._random = random.Random(seed)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        actions = choices(view)
        logits = self._logits(view, events)[[number_of(action) for action in actions]]
        return self._random.choices(actions, np.exp(logits - logits.max()).tolist())[0]

    def _features(self, view: View, events: Sequence[Event]) -> Floats:
        self._beliefs.read(events)
        return np.array(features(self._beliefs, self._seat, view), np.float32)

    def _logits(self, view: View, events: Sequence[Event]) -> Floats:
        return through(released_layers(), self._features(view, events))
