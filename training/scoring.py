"""For `training.exploit` and `training.judge`: a target, and fresh games against it on the real rules."""

import argparse
from functools import partial
from pathlib import Path

from tqdm import tqdm

from revolver_server.bots.engine.weights import SHIPPED, Weights
from training.command import add_jobs_flag, at_least
from training.duel import Entrant, duels, score, summary
from training.player import EnginePlayer


def add_scoring_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=Path, default=SHIPPED, help="a .npz file (the shipped one)")
    parser.add_argument("--games", type=at_least(1), default=4000, help="to score it in (%(default)s)")
    add_jobs_flag(parser)


def report(name: str, rival: Entrant, target: Weights, seed: int, flags: argparse.Namespace) -> float:
    """Prints how the rival fares against the target, and returns its score."""
    entrants = rival, partial(EnginePlayer, weights=target)
    played = duels(entrants, seed, range(flags.games), flags.jobs)
    results = list(tqdm(played, total=flags.games, unit="game", disable=None))
    print(summary([name, flags.target.name], results), flush=True)
    return score(results)
