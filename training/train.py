"""Train a player by self-play. Give the same command again to resume."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from training.command import run
from training.recipe import Recipe


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.train", description=__doc__)
    parser.add_argument("--run", type=Path, default="runs/hard", help="the run's folder (%(default)s)")
    Recipe().add_flags(parser)
    flags = parser.parse_args(arguments)
    recipe = Recipe().with_flags(flags)

    from training.course import learn  # torch is slow to load, so flags are checked first

    print(f"The weights are in {learn(flags.run, recipe)}")


if __name__ == "__main__":
    run(main)
