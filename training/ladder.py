"""Measure the six levels against each other and against habits, and the hints against level 6."""

import argparse
import statistics
from collections.abc import Sequence

from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.levels import STRENGTHS, STRONGEST
from revolver_shared.wire.mansion import Mansion
from training.command import add_jobs_flag, at_least, run
from training.duels import TURN_LIMIT, Result, duel, duels, score
from training.opponents.obedient import Obedient
from training.opponents.roster import entrant

HABITS = ("shooter", "camper", "bomber")
PEACEFUL = ("hider", "still", "looper")  # they never attack
BANDS = ((1, 24), (25, 49), (50, 74), (75, 100))  # of stated chances, in per cent


def report_level(strength: int, games: int, seed: int, jobs: int) -> None:
    """Prints how a level fares against the one below, the habits, and players who never attack."""
    played: list[Result] = []

    def against(name: str, count: int = games) -> list[Result]:
        results = list(duels([entrant(str(strength)), entrant(name)], seed, range(count), jobs))
        played.extend(results)
        return results

    print(f"Level {strength}")
    if strength - 1 in STRENGTHS:
        print(f"  wins {score(against(str(strength - 1))):.1%} against level {strength - 1}")
    losses = {habit: 1 - score(against(habit)) for habit in HABITS}
    each = ", ".join(f"{habit} {share:.1%}" for habit, share in losses.items())
    print(f"  habits win {statistics.fmean(losses.values()):.1%}: {each}")
    for name in PEACEFUL:
        results = against(name, games if strength == STRONGEST else max(1, games // 10))
        turns = statistics.fmean(result.turns for result in results)
        print(f"  wins {score(results):.1%} against {name}, in {turns:.1f} turns")
    wasted = sum(result.wasted[0] for result in played) / max(1, sum(result.shots[0] for result in played))
    unfinished = sum(result.turns > TURN_LIMIT for result in played)
    thinking = statistics.quantiles([each for result in played for each in result.thinking[0]], n=100)[-1]
    print(f"  of {len(played)} games, {unfinished} passed {TURN_LIMIT} turns")
    print(
        f"  {wasted:.2%} of shots at a room ruled out; a decision's p99 {thinking * 1000:.1f} ms", flush=True
    )


def report_hints(games: int, seed: int) -> None:
    """Prints how a player who obeys the hints fares, and how true their chances of a hit were."""
    players: list[Obedient] = []

    def noted(mansion: Mansion, seat: int, seed: int) -> Obedient:
        players.append(Obedient(mansion, seat, seed))
        return players[-1]

    results, attacks = [], []
    for number in range(games):
        results.append(duel(standard_mansion(), [noted, entrant(str(STRONGEST))], seed, number))
        player = players.pop()
        player.end(has_won=results[-1].points == 1)
        attacks += player.attacks
    print(f"Obeying hints wins {score(results):.1%} against level {STRONGEST}")
    for least, most in BANDS:
        if band := [(chance, hit) for chance, hit in attacks if least <= chance <= most]:
            stated, hits = (statistics.fmean(column) for column in zip(*band, strict=True))
            print(f"  {len(band)} attacks stated at {least} to {most}%: {stated:.1f}% said, {hits:.1%} hit")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.ladder", description=__doc__)
    parts = [*map(str, STRENGTHS), "hints"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="default: all")
    parser.add_argument("--games", type=at_least(1), default=2000, help="a pairing (%(default)s)")
    parser.add_argument("--seed", type=at_least(0), default=1, help="default: %(default)s")
    add_jobs_flag(parser)
    flags = parser.parse_args(arguments)
    for part in flags.only:
        if part == "hints":
            report_hints(flags.games, flags.seed)
        else:
            report_level(int(part), flags.games, flags.seed, flags.jobs)


if __name__ == "__main__":
    run(main)
