"""Train the engine by self-play. Give the same command again to resume."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from revolver_server.bots.engine.weights import load_weights, save_weights
from training.command import run
from training.settings import SelfPlaySettings


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.train", description=__doc__)
    parser.add_argument("--run", type=Path, default="runs/engine", help="the run's folder (%(default)s)")
    parser.add_argument("--start", type=Path, help="go on from this weights file, with its widths and depth")
    SelfPlaySettings.add_flags(parser)
    flags = parser.parse_args(arguments)
    settings = SelfPlaySettings.from_flags(flags)
    start = load_weights(flags.start) if flags.start else None

    from training.runs import learn  # torch is slow to load, so flags are checked first
    from training.self_play import SelfPlay

    learn(learner := SelfPlay(settings, flags.device, start), flags.run)
    save_weights(weights := flags.run / "weights.npz", learner.weights())
    print(f"The weights are in {weights}")


if __name__ == "__main__":
    run(main)
