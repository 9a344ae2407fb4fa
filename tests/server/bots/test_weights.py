import numpy as np
import pytest

from revolver_server.bots.features import ACTIONS, FEATURES
from revolver_server.bots.weights import SHIPPED, BadWeights, load_weights, save_weights

WEIGHT, BIAS = np.full((ACTIONS, FEATURES), 0.5, np.float32), np.arange(ACTIONS, dtype=np.float32)


def test_the_shipped_weights_are_under_a_megabyte():
    assert SHIPPED.stat().st_size < 1_000_000


def test_saved_weights_load_again(tmp_path):
    save_weights(tmp_path / "w.npz", [(WEIGHT, BIAS)])
    [(weight, bias)] = load_weights(tmp_path / "w.npz")
    assert np.array_equal(weight, WEIGHT)
    assert np.array_equal(bias, BIAS)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "its format is 2"),
        ({"format": "one"}, "damaged"),
        ({"weight0": WEIGHT.T}, "do not lead from"),
        ({"bias0": BIAS * np.nan}, "not finite"),
        ({"weight1": WEIGHT}, "damaged"),
        (
            {"bias0": BIAS.astype(object)},
            "damaged",
        ),  # sound numbers, but it would take unpickling to read them
    ],
)
def test_wrong_contents_are_refused_with_the_cause(tmp_path, change, cause):
    np.savez(tmp_path / "w.npz", **{"format": 1, "weight0": WEIGHT, "bias0": BIAS, **change})
    with pytest.raises(BadWeights, match=cause):
        load_weights(tmp_path / "w.npz")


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
