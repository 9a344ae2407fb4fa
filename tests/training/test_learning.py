"""The parts that need torch."""

from dataclasses import replace

import numpy as np
import pytest

from revolver_server.bots.features import MEMORY_FEATURES
from revolver_server.bots.weights import load_weights, save_weights
from training import exploit, train
from training.arena import series
from training.command import Refusal
from training.duel import score
from training.recipe import BEST_RESPONSE, Recipe

torch = pytest.importorskip("torch")

from training.course import learn  # noqa: E402
from training.learner import Learner  # noqa: E402
from training.networks import new_policy  # noqa: E402

TINY = Recipe(decisions=2000, width=16, tables=64, exploited=50)


def test_a_run_that_was_stopped_ends_with_the_same_weights(tmp_path, monkeypatch):
    unbroken = load_weights(learn(tmp_path / "unbroken", TINY))
    improve = Learner.improve

    def until_half_way(learner):
        if learner.decisions > TINY.decisions / 2:
            raise KeyboardInterrupt
        return improve(learner)

    def from_half_way(learner):
        assert learner.decisions > TINY.decisions / 2
        return improve(learner)

    monkeypatch.setattr("training.course.SAVE_EVERY", 0)
    monkeypatch.setattr(Learner, "improve", until_half_way)
    with pytest.raises(KeyboardInterrupt):
        learn(tmp_path / "broken", TINY)
    monkeypatch.setattr(Learner, "improve", from_half_way)
    np.testing.assert_equal(load_weights(learn(tmp_path / "broken", TINY)), unbroken)


def test_the_checkpoint_of_another_recipe_or_a_damaged_one_is_refused(tmp_path):
    learn(tmp_path, TINY)
    with pytest.raises(Refusal, match="another seed"):
        learn(tmp_path, replace(TINY, seed=2))
    checkpoint = tmp_path / "checkpoint.pt"
    whole = checkpoint.read_bytes()
    for damaged in b"", whole[:5000], whole[:-50_000] + b"?" * 500 + whole[-49_500:]:
        checkpoint.write_bytes(damaged)
        with pytest.raises(Refusal, match="damaged"):
            learn(tmp_path, TINY)


@pytest.mark.parametrize("memory", [0, 1])
def test_only_a_policy_with_memory_reads_recent_actions(tmp_path, memory):
    train.main(["--run", str(tmp_path), "--decisions", "1000", "--tables", "64", "--memory", str(memory)])
    first_weight, _ = load_weights(tmp_path / "weights.npz")[0]
    assert first_weight[:, -MEMORY_FEATURES:].any() == bool(memory)


def test_a_best_response_learns_to_beat_an_untrained_player(tmp_path):
    torch.manual_seed(0)
    save_weights(weak := tmp_path / "weak.npz", new_policy(16).export())
    recipe = replace(BEST_RESPONSE, decisions=50_000, width=32, tables=64, averaging=0.2)
    response = learn(tmp_path, recipe, load_weights(weak))
    assert score(series([str(response), str(weak)], 50, seed=1)) > 0.7


def test_each_seed_of_a_best_response_is_reported(tmp_path, capsys):
    exploit.main(
        ["--run", str(tmp_path), "--seeds", "2", "--games", "2", "--decisions", "1", "--tables", "64"]
    )
    report = capsys.readouterr().out
    assert "seed 1 against hard.npz" in report
    assert "seed 2 against hard.npz" in report
    assert "The strongest best response" in report
