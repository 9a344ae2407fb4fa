"""Train the quick judge against the engine's weights, and score it in fresh games on the real rules."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from revolver_server.bots.engine.weights import load_weights
from training.command import run
from training.opponents.rivals import Judge
from training.scoring import add_scoring_flags, report_score


def main(arguments: Sequence[str] | None = None) -> None:
    from training.learners.quick_judge import QuickJudge, QuickJudgeSettings

    parser = argparse.ArgumentParser(prog="python -m training.judge", description=__doc__)
    add_scoring_flags(parser)
    parser.add_argument("--run", type=Path, default="runs/judge", help="the run's folder (%(default)s)")
    QuickJudgeSettings.add_flags(parser)
    flags = parser.parse_args(arguments)
    settings, target = QuickJudgeSettings.from_flags(flags), load_weights(flags.target)

    learner = QuickJudge(settings, flags.device, target)
    learner.learn(flags.run)
    report_score("the judge", partial(Judge, weights=learner.weights()), target, settings.seed, flags)


if __name__ == "__main__":
    run(main)
