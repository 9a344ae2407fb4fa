"""Games between two players on the real rules, and the score of many."""

import math
import multiprocessing
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from revolver_server.bots import Bot
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.mansion import Mansion

Entrant = Callable[[Mansion, int, int], Bot]  # from a mansion, a seat and a seed

TURN_LIMIT = 200
GAMES_A_TASK = 25
Z_95 = 1.96


class Result(NamedTuple):
    points: float  # the first entrant's: 1, 0, or a half for a game past the turn limit
    turns: int
    thinking: tuple[list[float], list[float]]  # each entrant's seconds for each decision
    shots: tuple[int, int]  # each entrant's
    wasted: tuple[int, int]  # those at a room that the notebook had ruled out


def duel(mansion: Mansion, entrants: Sequence[Entrant], seed: int, number: int) -> Result:
    """Game `number` of a series. Seats alternate from game to game, and the toss every second game."""
    chance = random.Random(f"{seed}/{number}")
    holder = (number % 2, 1 - number % 2)  # the entrant in each seat
    players = [entrants[holder[seat]](mansion, seat, chance.getrandbits(64)) for seat in (0, 1)]
    match = Match(mansion, coin=number // 2 % 2)
    read_to, shots, wasted = [0, 0], [0, 0], [0, 0]
    thinking: tuple[list[float], list[float]] = [], []
    while not match.game.over and match.game.turn <= TURN_LIMIT:
        seat = match.to_act()[0]
        view, events = match.view(seat), match.history(seat, read_to[seat])
        read_to[seat] = len(match.events)
        began = time.perf_counter()
        action = players[seat].choose(view, events)
        thinking[holder[seat]].append(time.perf_counter() - began)
        if action.kind == "shoot" and match.notebook:
            shots[holder[seat]] += 1
            wasted[holder[seat]] += action.room not in match.notebook.could_be(1 - seat)
        match.act(seat, action)
    winner = match.game.winner
    points = 0.5 if winner is None else float(holder[winner] == 0)
    return Result(points, match.game.turn, thinking, (shots[0], shots[1]), (wasted[0], wasted[1]))


def duels(entrants: Sequence[Entrant], seed: int, numbers: range, jobs: int) -> Iterator[Result]:
    """On the standard mansion, in order, and with the same results however many processes play them."""
    play = partial(_standard_duel, entrants, seed)
    if jobs == 1:
        yield from map(play, numbers)
    else:
        with multiprocessing.get_context("spawn").Pool(jobs) as pool:
            yield from pool.imap(play, numbers, GAMES_A_TASK)


def _standard_duel(entrants: Sequence[Entrant], seed: int, number: int) -> Result:
    return duel(standard_mansion(), entrants, seed, number)  # a mansion cannot be sent to another process


def score(results: Sequence[Result]) -> float:
    return statistics.fmean(result.points for result in results)


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Half wins vary less than whole ones, so with them it errs on the wide side."""
    spread = Z_95**2 / games
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return (share + spread / 2 - margin) / (1 + spread), (share + spread / 2 + margin) / (1 + spread)


def summary(names: Sequence[str], results: Sequence[Result]) -> str:
    share, turns = score(results), [result.turns for result in results]
    low, high = interval(share, len(results))
    margin = Z_95 * statistics.pstdev(turns) / math.sqrt(len(turns))
    unfinished = sum(result.points == 0.5 for result in results)
    lines = [
        f"{names[0]} against {names[1]}: {share:.1%}"
        f" (95% interval {low:.1%} to {high:.1%}) in {len(results)} games",
        f"turns a game: {statistics.fmean(turns):.1f} ± {margin:.1f}",
        f"games past {TURN_LIMIT} turns: {unfinished}",
    ]
    for entrant, name in enumerate(names):
        seconds = sorted(each for result in results for each in result.thinking[entrant])
        median, p99 = seconds[len(seconds) // 2], seconds[len(seconds) * 99 // 100]
        lines.append(f"a decision of {name}: median {median * 1000:.2f} ms, p99 {p99 * 1000:.2f} ms")
        if shots := sum(result.shots[entrant] for result in results):
            wasted = sum(result.wasted[entrant] for result in results)
            lines.append(f"shots of {name} at a room that was ruled out: {wasted / shots:.1%} of {shots}")
    return "\n".join(lines)
