"""Train the engine by self-play. Give the same command again to resume."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from revolver_server.bots.engine.weights import load_weights, save_weights
from training.command import run


def main(arguments: Sequence[str] | None = None) -> None:
    from training.learners.self_play import SelfPlay, SelfPlaySettings

    parser = argparse.ArgumentParser(prog="python -m training.train", description=__doc__)
    parser.add_argument("--run", type=Path, default="runs/engine", help="the run's folder (%(default)s)")
    parser.add_argument("--start", type=Path, help="go on from this weights file, with its widths and depth")
    SelfPlaySettings.add_flags(parser)
    flags = parser.parse_args(arguments)
    settings = SelfPlaySettings.from_flags(flags)
    start = load_weights(flags.start) if flags.start else None

    learner = SelfPlay(settings, flags.device, start)
    learner.learn(flags.run)
    weights_file = flags.run / "weights.npz"
    save_weights(weights_file, learner.weights())
    print(f"The weights are in {weights_file}")


if __name__ == "__main__":
    run(main)
