"""Games between two players on the real rules, and the score of many."""

import math
import multiprocessing
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

from tqdm import tqdm

from revolver_server.bots import Bot
from revolver_server.bots.memory import study
from revolver_server.bots.past import PastGame
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion

Entrant = Callable[[Mansion, int, int], Bot]  # from a mansion, a seat and a seed

TURN_LIMIT = 200
GAMES_A_TASK = 25
STUDIED_FROM = 4  # the game of a series by which a memory should tell
Z_95 = 1.96


@dataclass(frozen=True)
class Studious:
    """An entrant that, in a series, is given a `memory` of its opponent's earlier games."""

    make: Callable[..., Bot]

    def __call__(self, mansion: Mansion, seat: int, seed: int) -> Bot:
        return self.make(mansion, seat, seed)


class Result(NamedTuple):
    """How one game went."""

    points: float  # the first entrant's: 1, 0, or a half for a game past the turn limit
    turns: int
    thinking: tuple[list[float], list[float]]  # each entrant's seconds of processor time for each decision
    shots: tuple[int, int]  # each entrant's
    wasted: tuple[int, int]  # those at a room that the notebook had ruled out


def duel(mansion: Mansion, entrants: Sequence[Entrant], seed: int, number: int) -> Result:
    """Game `number` of a contest, in which nobody remembers anything."""
    return series(mansion, entrants, seed, 1, number)[0]


def series(
    mansion: Mansion, entrants: Sequence[Entrant], seed: int, length: int, number: int
) -> list[Result]:
    """Series `number` of a contest. Its players begin as strangers, and the studious ones remember."""
    results: list[Result] = []
    opponents_games: tuple[list[PastGame], list[PastGame]] = [], []  # for each entrant, newest first
    for game in range(length):
        prepared = [
            partial(entrant.make, memory=study(mansion, past)) if isinstance(entrant, Studious) else entrant
            for entrant, past in zip(entrants, opponents_games, strict=True)
        ]
        rotation = number + game
        result, events = _play(mansion, prepared, random.Random(f"{seed}/{number * length + game}"), rotation)
        results.append(result)
        for entrant, past in enumerate(opponents_games):
            past.insert(0, PastGame.from_events(mansion, (rotation + entrant + 1) % 2, events))
    return results


def _play(
    mansion: Mansion, entrants: Sequence[Entrant], chance: random.Random, rotation: int
) -> tuple[Result, list[Event]]:
    """One game. Seats alternate at each `rotation`, and the toss at every second one."""
    entrant_in = (rotation % 2, 1 - rotation % 2)  # each seat
    players = [entrants[entrant_in[seat]](mansion, seat, chance.getrandbits(64)) for seat in (0, 1)]
    match = Match(mansion, coin=rotation // 2 % 2)
    read_to, shots, wasted = [0, 0], [0, 0], [0, 0]
    thinking: tuple[list[float], list[float]] = [], []
    while not match.game.over and match.game.turn <= TURN_LIMIT:
        seat = match.to_act()[0]
        view, events = match.view(seat), match.history(seat, read_to[seat])
        read_to[seat] = len(match.events)
        began = time.process_time()
        action = players[seat].choose(view, events)
        thinking[entrant_in[seat]].append(time.process_time() - began)
        if action.kind == "shoot" and match.notebook:
            shots[entrant_in[seat]] += 1
            wasted[entrant_in[seat]] += action.room not in match.notebook.could_be(1 - seat)
        match.act(seat, action)
    winner = match.game.winner
    points = 0.5 if winner is None else float(entrant_in[winner] == 0)
    result = Result(points, match.game.turn, thinking, (shots[0], shots[1]), (wasted[0], wasted[1]))
    return result, match.events


def duels(
    entrants: Sequence[Entrant], seed: int, numbers: range, jobs: int, length: int = 1
) -> Iterator[Result]:
    """The games of those series of a contest on the standard mansion, in order. `jobs` changes no result."""
    play = partial(_standard_series, entrants, seed, length)
    done, total = numbers.start * length, numbers.stop * length
    with_progress = partial(tqdm, initial=done, total=total, unit="game", disable=None)
    if jobs == 1:
        yield from with_progress(chain.from_iterable(map(play, numbers)))
    else:
        with multiprocessing.get_context("spawn").Pool(jobs) as pool:
            played = pool.imap(play, numbers, math.ceil(GAMES_A_TASK / length))
            yield from with_progress(chain.from_iterable(played))


def _standard_series(entrants: Sequence[Entrant], seed: int, length: int, number: int) -> list[Result]:
    """A mansion cannot be sent to another process, so each loads its own."""
    return series(standard_mansion(), entrants, seed, length, number)


def score(results: Sequence[Result]) -> float:
    """The first entrant's share of the points."""
    return statistics.fmean(result.points for result in results)


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Half wins vary less than whole ones, so with them it errs on the wide side."""
    spread = Z_95**2 / games
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return (share + spread / 2 - margin) / (1 + spread), (share + spread / 2 + margin) / (1 + spread)


def _scored(results: Sequence[Result]) -> str:
    low, high = interval(share := score(results), len(results))
    return f"{share:.1%} (95% interval {low:.1%} to {high:.1%}) in {len(results)} games"


def _through_a_series(results: Sequence[Result], length: int) -> Iterator[str]:
    yield "by game of a series: " + ", ".join(f"{score(results[game::length]):.1%}" for game in range(length))
    if later := [result for number, result in enumerate(results) if number % length + 1 >= STUDIED_FROM]:
        yield f"from game {STUDIED_FROM} on: {_scored(later)}"


def summary(names: Sequence[str], results: Sequence[Result], length: int = 1) -> str:
    """The results are those of whole series of that length."""
    turns = [result.turns for result in results]
    margin = Z_95 * statistics.pstdev(turns) / math.sqrt(len(turns))
    unfinished = sum(result.points == 0.5 for result in results)
    lines = [
        f"{names[0]} against {names[1]}: {_scored(results)}",
        *(_through_a_series(results, length) if length > 1 else ()),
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
