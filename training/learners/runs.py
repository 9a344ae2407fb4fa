"""Takes a learner through its run, with a progress bar, a log and a checkpoint."""

import hashlib
import json
import pickle
import time
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from tqdm import tqdm

from revolver_server.bots.engine.weights import Layers
from training.learners.networks import Trainee
from training.learners.settings import Settings
from training.refusal import Refusal
from training.simulator.batch import Tallies

SAVE_EVERY = 30  # seconds


class Learner(ABC):
    """One of the algorithms. It learns in rounds, and its rate and entropy bonus change only between them."""

    settings: Settings
    given: Sequence[Layers]  # the networks that it began from, or plays against
    trainees: Sequence[Trainee]
    memory: Sequence[Tensor]  # all else that one round leaves for the next
    done = 0  # of `total`: updates, or a best response's decisions
    total: int

    @abstractmethod
    def learn_round(self) -> dict[str, float]:
        """Learns one round, adds it to `done`, and returns figures for the log."""

    def learn(self, folder: Path) -> None:
        """Begins or resumes the run in this folder, and takes it to its end."""
        folder.mkdir(parents=True, exist_ok=True)
        checkpoint = folder / "checkpoint.pt"
        if checkpoint.exists():
            _resume(self, checkpoint)
        due = time.monotonic() + SAVE_EVERY
        with tqdm(
            desc=str(folder), total=self.total, initial=self.done, unit_scale=True, disable=None
        ) as bar:
            while self.done < self.total:
                figures = {name: round(figure, 5) for name, figure in self.learn_round().items()}
                with (folder / "log.jsonl").open("a") as log:
                    print(json.dumps({"done": self.done, **figures}), file=log)
                bar.set_postfix(figures, refresh=False)
                bar.update(min(self.done, self.total) - bar.n)
                if self.done >= self.total or time.monotonic() >= due:
                    _save(self, checkpoint)
                    due = time.monotonic() + SAVE_EVERY


def game_figures(tallies: Tallies) -> dict[str, float]:
    """Figures for the log about the games that ended, if any did."""
    if not tallies.games:
        return {}
    return {"rival_score": tallies.rival_points / tallies.games, "turns": tallies.turns / tallies.games}


def _identity(learner: Learner) -> dict[str, Any]:
    """What must be the same for a run to be resumed."""
    arrays = (array.tobytes() for layers in learner.given for layer in layers for array in layer)
    return {**asdict(learner.settings), "weights file": hashlib.sha256(b"".join(arrays)).hexdigest()}


def _parts(learner: Learner) -> list[Any]:
    return [part for trainee in learner.trainees for part in trainee.parts()]


def _save(learner: Learner, checkpoint: Path) -> None:
    """Saves enough for a run on a processor to go on exactly as if it had never stopped."""
    state = {
        "identity": _identity(learner),
        "done": learner.done,
        "parts": [part.state_dict() for part in _parts(learner)],
        "memory": list(learner.memory),
        "dice": torch.get_rng_state(),
    }
    torch.save(state, partial := checkpoint.with_suffix(".part"))
    partial.replace(checkpoint)


def _resume(learner: Learner, checkpoint: Path) -> None:
    try:
        with zipfile.ZipFile(checkpoint) as archive:
            if archive.testzip():  # torch does not look at the checksums
                raise zipfile.BadZipFile
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        if changed := [
            name for name, value in _identity(learner).items() if state["identity"].get(name) != value
        ]:
            raise Refusal(f"{checkpoint} is of a run with another {', '.join(changed)}; choose another --run")
        learner.done = state["done"]
        for part, saved in zip(_parts(learner), state["parts"], strict=True):
            part.load_state_dict(saved)
        for tensor, saved in zip(learner.memory, state["memory"], strict=True):
            tensor.copy_(saved)
        torch.set_rng_state(state["dice"])
    except (zipfile.BadZipFile, pickle.UnpicklingError, LookupError, RuntimeError, TypeError, ValueError):
        raise Refusal(f"{checkpoint} is damaged; delete it to start again") from None
