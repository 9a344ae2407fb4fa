"""Play two players against each other on the real rules, and report the first one's score."""

import argparse
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter
from tqdm import tqdm

from revolver_server.bots import make_bot
from revolver_server.bots.engine.weights import load_weights
from revolver_shared.levels import STRENGTH_OF, STRENGTHS, STRONGEST
from training.command import Refusal, add_jobs_flag, at_least, run
from training.duel import Entrant, Result, duels, summary
from training.habits import Bomber, Camper, Looper, Shooter
from training.ismcts import Ismcts
from training.obedient import Obedient
from training.player import EnginePlayer
from training.released.player import Released
from training.sparring import Hider, Novice, Still, Uniform

ENTRANTS: dict[str, Entrant] = {
    **{str(strength): partial(make_bot, strength) for strength in STRENGTHS},
    **{name: partial(make_bot, strength) for name, strength in STRENGTH_OF.items()},
    "planner": partial(make_bot, STRONGEST, use_engine=False),
    "hints": Obedient,
    "shooter": Shooter,
    "camper": Camper,
    "bomber": Bomber,
    "looper": Looper,
    "released": Released,
    "random": Uniform,
    "hider": Hider,
    "still": Still,
    "novice": Novice,
    "ismcts": Ismcts,
}


def entrant(name: str) -> Entrant:
    if name in ENTRANTS:
        return ENTRANTS[name]
    if name.endswith(".npz"):
        return partial(EnginePlayer, weights=load_weights(Path(name)))
    raise Refusal(
        f"no player is called {name!r}; choose from {', '.join(ENTRANTS)}, or give a .npz weights file"
    )


def series(
    names: Sequence[str], games: int, seed: int, log: Path | None = None, jobs: int = 1
) -> list[Result]:
    entrants = [entrant(name) for name in names]
    results = _resume(log, json.dumps({"players": names, "seed": seed}))[:games] if log else []
    played = duels(entrants, seed, range(len(results), games), jobs)
    for result in tqdm(played, initial=len(results), total=games, unit="game", disable=None):
        results.append(result)
        if log:
            with log.open("a") as file:
                print(json.dumps(result), file=file)
    return results


def _resume(log: Path, heading: str) -> list[Result]:
    """The log is a heading, then a line a game. A last line that was cut short is dropped."""
    if not log.exists():
        log.write_text(heading + "\n")
    first, *lines = log.read_bytes().split(b"\n")
    if first.strip() != heading.encode() or not lines:
        raise Refusal(f"{log} is not a log of these players and this seed")
    try:
        results = list(map(TypeAdapter(Result).validate_json, lines[:-1]))
    except ValueError:
        raise Refusal(f"{log} is damaged; delete it to start again") from None
    if lines[-1]:
        log.write_bytes(b"\n".join([first, *lines[:-1], b""]))
    return results


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.arena", description=__doc__)
    parser.add_argument("players", nargs=2, metavar="PLAYER", help=f"{', '.join(ENTRANTS)}, or a .npz file")
    parser.add_argument("--games", type=at_least(1), default=2000, help="default: %(default)s")
    parser.add_argument("--seed", type=at_least(0), default=1, help="default: %(default)s")
    parser.add_argument("--log", type=Path, help="keep each game's result here, and resume from it")
    add_jobs_flag(parser)
    flags = parser.parse_args(arguments)
    print(summary(flags.players, series(flags.players, flags.games, flags.seed, flags.log, flags.jobs)))


if __name__ == "__main__":
    run(main)
