"""The two networks, and their file: a NumPy `.npz` of plain arrays, read with pickling off.

It holds `format`, `floor` and `discount`, then `policy_weight0`, `policy_bias0`, `policy_weight1`... of dense
layers at half precision, and the same for `value_`.
"""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.npyio import NpzFile

from revolver_server.bots.engine.actions import Floats
from revolver_server.bots.engine.encoding import FEATURES, LOGITS, VALUES

FORMAT = 2  # changes with the encoding
SHIPPED = Path(__file__).with_name("weights.npz")

Layers = Sequence[tuple[Floats, Floats]]


class Weights(NamedTuple):
    """The networks, and the two numbers that they were trained for."""

    policy: Layers
    value: Layers
    floor: float  # added to the chance of each legal action in Bayes' rule
    discount: float  # a turn


class BadWeights(Exception):
    """Its message names the file and the cause."""


def run_network(layers: Layers, signal: Floats) -> Floats:
    """Runs dense layers, with ReLU between them, on one row of features or on many."""
    for weight, bias in layers[:-1]:
        signal = np.maximum(signal @ weight.T + bias, 0)
    weight, bias = layers[-1]
    return signal @ weight.T + bias


@cache
def shipped_weights() -> Weights:
    return load_weights(SHIPPED)


def save_weights(path: Path, weights: Weights) -> None:
    arrays: dict[str, Any] = {"format": FORMAT, "floor": weights.floor, "discount": weights.discount}
    for prefix, layers in ("policy_", weights.policy), ("value_", weights.value):
        for index, (weight, bias) in enumerate(layers):
            arrays[f"{prefix}weight{index}"] = weight.astype(np.float16)
            arrays[f"{prefix}bias{index}"] = bias.astype(np.float16)
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)


def load_weights(path: Path) -> Weights:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as arrays:
            if (found := int(arrays["format"])) != FORMAT:
                raise BadWeights(f"{path}: its format is {found}, and this release reads format {FORMAT}")
            policy, value = _read_layers(arrays, "policy_"), _read_layers(arrays, "value_")
            weights = Weights(policy, value, float(arrays["floor"]), float(arrays["discount"]))
    except OSError as error:
        raise BadWeights(f"{path}: {error.strerror or 'it cannot be read'}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError) as error:
        raise BadWeights(f"{path}: it is damaged, or not a weights file") from error
    if not _lead_to(policy, LOGITS) or not _lead_to(value, VALUES):
        raise BadWeights(f"{path}: its layers do not lead from the features to the logits and the values")
    if not all(np.isfinite(array).all() for layer in (*policy, *value) for array in layer):
        raise BadWeights(f"{path}: some weights are not finite numbers")
    if not (0 < weights.floor <= 1 and 0 < weights.discount <= 1):
        raise BadWeights(f"{path}: its floor and its discount must be above 0, and at most 1")
    return weights


def _read_layers(arrays: Mapping[str, Any], prefix: str) -> Layers:
    return [
        (
            np.asarray(arrays[f"{prefix}weight{index}"], np.float32),
            np.asarray(arrays[f"{prefix}bias{index}"], np.float32),
        )
        for index in range(sum(name.startswith(f"{prefix}weight") for name in arrays))
    ]


def _lead_to(layers: Layers, outputs: int) -> bool:
    width = FEATURES
    for weight, bias in layers:
        if bias.ndim != 1 or weight.shape != (len(bias), width):
            return False
        width = len(bias)
    return width == outputs
