"""The learners and their commands. They need torch, which `.ci/run` installs."""

import json
import os
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

if not os.environ.get("REQUIRE_TORCH"):
    pytest.importorskip("torch", reason="training needs torch: pip install -e '.[training]'")

import torch

from revolver_server.bots.engine.encoding import FEATURES, VALUES
from revolver_server.bots.engine.weights import load_weights, save_weights
from tests.support.engine import random_weights
from training import exploit, judge, train
from training.command import run
from training.duels import duels, score
from training.learners.best_response import BestResponse, BestResponseSettings
from training.learners.networks import untrained
from training.learners.quick_judge import QuickJudge, QuickJudgeSettings
from training.learners.self_play import SelfPlay, SelfPlaySettings
from training.learners.settings import by_ratio
from training.opponents.engine_player import EnginePlayer
from training.opponents.rivals import Judge, Responder
from training.opponents.sparring import Uniform
from training.refusal import Refusal

TINY = SelfPlaySettings(updates=30, averaging=0.1, tables=16, policy_width=16, value_width=16, depth=2)
WEAK = random_weights(0)
LEARNERS = {
    "self-play": lambda: SelfPlay(TINY, "cpu"),
    "judge": lambda: QuickJudge(QuickJudgeSettings(updates=30, tables=16), "cpu", WEAK),
    "response": lambda: BestResponse(BestResponseSettings(decisions=1000, tables=16, width=16), "cpu", WEAK),
}


def results(first, second, games):
    return list(duels((first, second), 1, range(games), jobs=1))


def learned(learner, folder):
    learner.learn(folder)
    return learner


@pytest.mark.parametrize("kind", LEARNERS)
def test_a_run_that_was_stopped_ends_with_the_same_weights(tmp_path, monkeypatch, kind):
    unbroken, stopped = learned(LEARNERS[kind](), tmp_path / "unbroken"), LEARNERS[kind]()
    learn_round = stopped.learn_round

    def until_half_way():
        if stopped.done > stopped.total / 2:
            raise KeyboardInterrupt
        return learn_round()

    monkeypatch.setattr("training.learners.runs.SAVE_EVERY", 0)
    stopped.learn_round = until_half_way
    with pytest.raises(KeyboardInterrupt):
        stopped.learn(tmp_path / "broken")
    resumed = learned(LEARNERS[kind](), tmp_path / "broken")
    np.testing.assert_equal(resumed.trainees[0].average.export(), unbroken.trainees[0].average.export())
    assert (tmp_path / "broken/log.jsonl").read_text() == (tmp_path / "unbroken/log.jsonl").read_text()


def test_the_checkpoint_of_another_run_or_a_damaged_one_is_refused(tmp_path):
    SelfPlay(TINY, "cpu").learn(tmp_path)
    with pytest.raises(Refusal, match="another seed"):
        SelfPlay(replace(TINY, seed=2), "cpu").learn(tmp_path)
    with pytest.raises(Refusal, match="another weights file"):
        SelfPlay(TINY, "cpu", WEAK).learn(tmp_path)
    checkpoint = tmp_path / "checkpoint.pt"
    whole = checkpoint.read_bytes()
    for damaged in b"", whole[:5000], whole[:-50_000] + b"?" * 500 + whole[-49_500:]:
        checkpoint.write_bytes(damaged)
        with pytest.raises(Refusal, match="damaged"):
            SelfPlay(TINY, "cpu").learn(tmp_path)


def test_self_play_learns_to_beat_random_play_and_logs_its_loss(tmp_path):
    settings = replace(
        TINY, updates=400, tables=64, policy_width=32, value_width=32, rate=0.01, averaging=0.1
    )
    weights = learned(SelfPlay(settings, "cpu"), tmp_path).weights()
    assert score(results(partial(EnginePlayer, weights=weights), Uniform, 50)) > 0.75
    last = json.loads((tmp_path / "log.jsonl").read_text().splitlines()[-1])
    assert last["done"] == 400
    assert min(last["value_loss"], last["entropy"], last["regret"]) > 0


def test_training_goes_on_from_a_weights_file(tmp_path):
    save_weights(start := tmp_path / "start.npz", WEAK)
    train.main(
        ["--run", str(tmp_path), "--start", str(start), "--updates", "2", "--tables", "8", "--averaging", "1"]
    )
    before, after = (load_weights(path).policy[0][0] for path in (start, tmp_path / "weights.npz"))
    assert 0 < np.abs(after - before).max() < 0.01


def test_the_judge_learns_to_beat_an_untrained_player(tmp_path):
    # At the usual discount, so short a run ends well or badly by how the processor rounds.
    settings = QuickJudgeSettings(updates=500, tables=64, rate=0.005, averaging=0.1, discount=0.9)
    torch.manual_seed(0)
    target = WEAK._replace(value=untrained(FEATURES, 48, 2, VALUES))
    weights = learned(QuickJudge(settings, "cpu", target), tmp_path).weights()
    assert score(results(partial(Judge, weights=weights), partial(EnginePlayer, weights=WEAK), 30)) > 0.8


def test_a_best_response_learns_to_beat_an_untrained_player(tmp_path):
    settings = BestResponseSettings(decisions=40_000, width=32, tables=64, averaging=0.2)
    layers = learned(BestResponse(settings, "cpu", WEAK), tmp_path).layers()
    responder = partial(Responder, layers=layers, target=WEAK)
    assert score(results(responder, partial(EnginePlayer, weights=WEAK), 50)) > 0.7


def test_each_seed_of_a_best_response_and_the_judge_are_reported(tmp_path, capsys):
    exploit.main(
        ["--run", str(tmp_path), "--seeds", "2", "--games", "2", "--decisions", "1", "--tables", "8"]
    )
    judge.main(["--run", str(tmp_path), "--games", "2", "--updates", "1", "--tables", "8"])
    report = capsys.readouterr().out
    for rival in "seed 1", "seed 2", "the judge":
        assert f"{rival} against weights.npz" in report
    assert "The strongest best response" in report


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a CUDA device")
def test_a_device_that_is_missing_is_refused():
    with pytest.raises(Refusal, match="no CUDA device"):
        SelfPlay(TINY, "cuda")


@pytest.mark.parametrize("value", ["-0.1", "2", "nan"])
def test_a_flag_out_of_range_ends_the_command_with_one_line(value):
    with pytest.raises(SystemExit, match=r"^error: --rate must be from 0 to 1$"):
        run(lambda: train.main([f"--rate={value}"]))


def test_a_missing_start_ends_the_command_with_one_line(tmp_path):
    with pytest.raises(SystemExit, match=r"^error: .*none\.npz: No such file"):
        run(lambda: train.main(["--start", str(tmp_path / "none.npz")]))


def test_the_entropy_bonus_falls_by_ratio():
    assert [by_ratio(0.4, 0.1, progress) for progress in (0, 0.5, 1)] == pytest.approx([0.4, 0.2, 0.1])
