"""Scores a trained rival against its target, for `training.exploit` and `training.judge`."""

import argparse
from functools import partial
from pathlib import Path

from revolver_server.bots.engine.weights import SHIPPED, Weights
from training.command import add_jobs_flag, add_size_flags, size_of
from training.duels import Entrant, Studious, duels, score, summary
from training.opponents.engine_player import EnginePlayer


def add_scoring_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=Path, default=SHIPPED, help="a .npz file (the shipped one)")
    add_size_flags(parser, games=4000)
    add_jobs_flag(parser)


def report_score(name: str, rival: Entrant, target: Weights, seed: int, flags: argparse.Namespace) -> float:
    """Prints how the rival fares against the target, and returns its score."""
    entrants = rival, Studious(partial(EnginePlayer, weights=target))
    count, length = size_of(flags)
    results = list(duels(entrants, seed, range(count), flags.jobs, length))
    print(summary([name, flags.target.name], results, length), flush=True)
    return score(results)
