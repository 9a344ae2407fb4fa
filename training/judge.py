"""Train the quick judge against the engine's weights, and score it in fresh games on the real rules."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from revolver_server.bots.engine.weights import load_weights
from training.command import run
from training.rivals import Judge
from training.scoring import add_scoring_flags, report
from training.settings import JudgeSettings


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.judge", description=__doc__)
    add_scoring_flags(parser)
    parser.add_argument("--run", type=Path, default="runs/judge", help="the run's folder (%(default)s)")
    JudgeSettings.add_flags(parser)
    flags = parser.parse_args(arguments)
    settings, target = JudgeSettings.from_flags(flags), load_weights(flags.target)

    from training.judging import Judging  # torch is slow to load, so flags are checked first
    from training.runs import learn

    learn(learner := Judging(settings, flags.device, target), flags.run)
    report("the judge", partial(Judge, weights=learner.weights()), target, settings.seed, flags)


if __name__ == "__main__":
    run(main)
