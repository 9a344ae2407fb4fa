"""The weights file: a NumPy `.npz` of plain arrays, read with pickling off.

It holds `format`, then `weight0`, `bias0`, `weight1`... of dense layers, at half precision.
"""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from revolver_server.bots.features import ACTIONS, FEATURES

FORMAT = 1  # changes with the features or the actions' numbers
SHIPPED = Path(__file__).with_name("hard.npz")

Floats = NDArray[np.float32]
Layers = Sequence[tuple[Floats, Floats]]


class BadWeights(Exception):
    """Its message names the file and the cause."""


def save_weights(path: Path, layers: Layers) -> None:
    arrays = {"format": np.array(FORMAT)}
    for index, (weight, bias) in enumerate(layers):
        arrays |= {f"weight{index}": weight.astype(np.float16), f"bias{index}": bias.astype(np.float16)}
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)  # type: ignore[arg-type]


def load_weights(path: Path) -> Layers:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as arrays:
            if (found := int(arrays["format"])) != FORMAT:
                raise BadWeights(f"{path}: its format is {found}, and this release reads format {FORMAT}")
            layers = [
                (
                    np.asarray(arrays[f"weight{index}"], np.float32),
                    np.asarray(arrays[f"bias{index}"], np.float32),
                )
                for index in range(len(arrays) // 2)
            ]
    except OSError as error:
        raise BadWeights(f"{path}: {error.strerror or 'it cannot be read'}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError) as error:
        raise BadWeights(f"{path}: it is damaged, or not a weights file") from error
    if not _fit(layers):
        raise BadWeights(f"{path}: its layers do not lead from {FEATURES} features to {ACTIONS} actions")
    if not all(np.isfinite(array).all() for layer in layers for array in layer):
        raise BadWeights(f"{path}: some weights are not finite numbers")
    return layers


def _fit(layers: Layers) -> bool:
    width = FEATURES
    for weight, bias in layers:
        if bias.ndim != 1 or weight.shape != (len(bias), width):
            return False
        width = len(bias)
    return width == ACTIONS
