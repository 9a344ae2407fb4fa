import numpy as np
import pytest

from revolver_server.bots.engine.weights import SHIPPED, BadWeights, load_weights, save_weights
from tests.support.engine import random_weights

WEIGHTS = random_weights(0)
WEIGHT, BIAS = WEIGHTS.value[0]


def test_the_shipped_weights_are_under_five_megabytes():
    assert SHIPPED.stat().st_size < 5_000_000


def test_saved_weights_load_again_at_half_precision(tmp_path):
    save_weights(tmp_path / "w.npz", WEIGHTS)
    loaded = load_weights(tmp_path / "w.npz")
    halved = [[array.astype(np.float16) for array in layer] for layer in (*WEIGHTS.policy, *WEIGHTS.value)]
    np.testing.assert_equal([list(layer) for layer in (*loaded.policy, *loaded.value)], halved)
    assert (loaded.floor, loaded.discount) == (WEIGHTS.floor, WEIGHTS.discount)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 1}, "its format is 1"),
        ({"format": "one"}, "damaged"),
        ({"value_weight0": WEIGHT.T}, "do not lead from"),
        ({"policy_bias1": BIAS}, "do not lead from"),
        ({"value_bias0": BIAS * np.nan}, "not finite"),
        ({"floor": 0}, "must be above 0"),
        ({"discount": np.nan}, "must be above 0"),
        ({"value_weight99": WEIGHT}, "damaged"),
        ({"value_bias0": BIAS.astype(object)}, "damaged"),  # sound, but only unpickling could read it
    ],
)
def test_wrong_contents_are_refused_with_the_cause(tmp_path, change, cause):
    save_weights(path := tmp_path / "w.npz", WEIGHTS)
    with np.load(path) as saved:
        arrays = {**saved, **change}
    np.savez(path, **arrays)
    with pytest.raises(BadWeights, match=cause):
        load_weights(path)


@pytest.mark.parametrize(
    "damage", [lambda whole: b"", lambda whole: whole[:9000], lambda whole: whole[:900] + whole[950:]]
)
def test_a_damaged_file_is_refused_by_name(tmp_path, damage):
    (tmp_path / "w.npz").write_bytes(damage(SHIPPED.read_bytes()))
    with pytest.raises(BadWeights, match=r"w\.npz: "):
        load_weights(tmp_path / "w.npz")


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(BadWeights, match=r"w\.npz: No such file"):
        load_weights(tmp_path / "w.npz")
