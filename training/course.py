"""Takes a learner through its recipe, with a progress bar and a checkpoint."""

import ctypes
import hashlib
import pickle
import sys
import time
import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from revolver_server.bots.weights import Layers, save_weights
from training.command import Refusal
from training.learner import Learner
from training.recipe import Recipe

SAVE_EVERY = 30  # seconds


def learn(folder: Path, recipe: Recipe, target: Layers | None = None, start: Layers | None = None) -> Path:
    """Begin or resume the run in this folder. Returns the file of its averaged weights."""
    _use_one_core_well()
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, weights = folder / "checkpoint.pt", folder / "weights.npz"
    learner = Learner(recipe, target, start)
    identity = {**asdict(recipe), "target": _digest(target), "start": _digest(start)}
    if checkpoint.exists():
        _resume(learner, checkpoint, identity)
    with tqdm(
        desc=str(folder), total=recipe.decisions, initial=learner.decisions, unit_scale=True, mininterval=1
    ) as bar:
        while learner.decisions < recipe.decisions:
            tallies, due = [learner.improve()], time.monotonic() + SAVE_EVERY
            while learner.decisions < recipe.decisions and time.monotonic() < due:
                bar.update(learner.decisions - bar.n)
                tallies.append(learner.improve())
            bar.update(min(learner.decisions, recipe.decisions) - bar.n)
            games, points, turns = np.sum(tallies, axis=0)
            if games:
                bar.set_postfix(score=f"{points / games:.1%}", turns=f"{turns / games:.1f}")
            torch.save({"identity": identity, **learner.state()}, partial := checkpoint.with_suffix(".part"))
            partial.replace(checkpoint)
    save_weights(weights, learner.average.export())
    return weights


def _resume(learner: Learner, checkpoint: Path, identity: dict[str, object]) -> None:
    try:
        with zipfile.ZipFile(checkpoint) as archive:
            if archive.testzip():  # torch does not look at the checksums
                raise zipfile.BadZipFile
        state = torch.load(checkpoint, weights_only=True)
        if changed := [name for name, value in identity.items() if state["identity"][name] != value]:
            raise Refusal(f"{checkpoint} is of a run with another {', '.join(changed)}; choose another --run")
        learner.restore(state)
    except (zipfile.BadZipFile, pickle.UnpicklingError, LookupError, RuntimeError, TypeError, ValueError):
        raise Refusal(f"{checkpoint} is damaged; delete it to start again") from None


def _digest(layers: Layers | None) -> str:
    return hashlib.sha256(b"".join(array.tobytes() for layer in layers or () for array in layer)).hexdigest()


def _use_one_core_well() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    # By default glibc hands each batch's memory back to the system, and faults it in again.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, mmap_threshold = -1, -3
        mallopt(trim_threshold, 2**30)
        mallopt(mmap_threshold, 2**25)
