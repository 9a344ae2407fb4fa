"""Play two players against each other on the real rules, and report the first one's score."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter

from training.command import add_jobs_flag, add_size_flags, at_least, run, size_of
from training.duels import Result, duels, summary
from training.opponents.roster import ENTRANTS, entrant
from training.refusal import Refusal


def contest(
    names: Sequence[str], count: int, seed: int, log: Path | None = None, jobs: int = 1, length: int = 1
) -> list[Result]:
    """Plays so many series of that length between the named players, but for those that the log has."""
    entrants = [entrant(name) for name in names]
    heading = {"players": names, "seed": seed} | ({"length": length} if length > 1 else {})
    results = _resume(log, json.dumps(heading), length)[: count * length] if log else []
    for result in duels(entrants, seed, range(len(results) // length, count), jobs, length):
        results.append(result)
        if log:
            with log.open("a") as file:
                print(json.dumps(result), file=file)
    return results


def _resume(log: Path, heading: str, length: int) -> list[Result]:
    """Reads a log: a heading, then a line for each game. A last series that was cut short is dropped."""
    if not log.exists():
        log.write_text(heading + "\n")
    first, *lines = log.read_bytes().split(b"\n")
    if first.strip() != heading.encode() or not lines:
        raise Refusal(f"{log} is not a log of these players and this seed, in series of this length")
    whole = lines[: (len(lines) - 1) // length * length]
    try:
        results = list(map(TypeAdapter(Result).validate_json, whole))
    except ValueError:
        raise Refusal(f"{log} is damaged; delete it to start again") from None
    if lines != [*whole, b""]:
        log.write_bytes(b"\n".join([first, *whole, b""]))
    return results


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.arena", description=__doc__)
    parser.add_argument("players", nargs=2, metavar="PLAYER", help=f"{', '.join(ENTRANTS)}, or a .npz file")
    add_size_flags(parser, games=2000)
    parser.add_argument("--seed", type=at_least(0), default=1, help="default: %(default)s")
    parser.add_argument("--log", type=Path, help="keep each game's result here, and resume from it")
    add_jobs_flag(parser)
    flags = parser.parse_args(arguments)
    count, length = size_of(flags)
    results = contest(flags.players, count, flags.seed, flags.log, flags.jobs, length)
    print(summary(flags.players, results, length))


if __name__ == "__main__":
    run(main)
