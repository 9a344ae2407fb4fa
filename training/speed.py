"""Time the engine as it values every action in games of 100, and level 6 with and without a memory."""

import argparse
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from typing import NamedTuple

from revolver_server.bots import make_bot
from revolver_server.bots.bot import choices
from revolver_server.bots.engine import Engine
from revolver_server.bots.memory import Memory, study
from revolver_server.bots.past import GAMES_STUDIED, PastGame
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.events import Event
from revolver_shared.wire.levels import STRONGEST
from revolver_shared.wire.view import View
from training.command import at_least, run

LENGTH = 100  # actions

Moment = tuple[int, View, list[Event]]  # who is to act, what they see, and the events since the last one


class RandomGame(NamedTuple):
    """A game to be timed on."""

    moments: list[Moment]
    past: PastGame  # as seat 0 would be remembered by it


def random_game(seed: int) -> RandomGame | None:
    """A random game, or None if it ends too soon. It has many traps, which is the engine's slowest case."""
    chance, match, read_to = random.Random(seed), Match(standard_mansion(), coin=seed % 2), 0
    moments: list[Moment] = []
    while len(moments) < LENGTH:
        if match.game.over:
            return None
        seat = match.to_act()[0]
        moments.append((seat, view := match.view(seat), match.history(None, read_to)))
        read_to = len(match.events)
        match.act(seat, chance.choice(choices(view)))
    return RandomGame(moments, PastGame.from_events(match.mansion, 0, match.events))


def step_times(game: Sequence[Moment]) -> list[float]:
    """The seconds of processor time that the engine takes at each step."""
    engine, times = Engine(), []
    for seat, view, events in game:
        began = time.process_time()
        engine.read(events)
        engine.strategy(seat, view)
        engine.action_values(seat, view)
        times.append(time.process_time() - began)
    return times


def decision_times(game: Sequence[Moment], memory: Memory) -> Iterator[list[float]]:
    """The seconds that level 6 takes over each decision of seat 1: with no memory, and with this one."""
    players = [make_bot(STRONGEST, standard_mansion(), 1, 0, memory=each) for each in (None, memory)]
    unread: list[Event] = []
    for step, (seat, view, events) in enumerate(game):
        unread += events
        if seat == 1:
            times = [0.0, 0.0]
            for which in step % 2, 1 - step % 2:  # the second finds the caches warm
                began = time.process_time()
                players[which].choose(view, unread)
                times[which] = time.process_time() - began
            yield times
            unread = []


def report_memory(games: Sequence[RandomGame]) -> None:
    """Each game is among those that are remembered, which is the slowest case: every situation is known."""
    studying, decisions = [], list[list[float]]()
    for number, game in enumerate(games):
        past = [each.past for each in islice(cycle(games), number, number + GAMES_STUDIED)]
        began = time.process_time()
        memory = study(standard_mansion(), past)
        studying.append(time.process_time() - began)
        decisions += decision_times(game.moments, memory)
    for name, times in zip(("no memory", "a full memory"), zip(*decisions, strict=True), strict=True):
        print(f"a decision of level {STRONGEST} with {name}: {_median_and_p99(times)}")
    print(f"studying {GAMES_STUDIED} games: median {statistics.median(studying) * 1000:.0f} ms")


def _median_and_p99(seconds: Sequence[float]) -> str:
    p99 = statistics.quantiles(seconds, n=100)[-1]
    return f"median {statistics.median(seconds) * 1000:.2f} ms, p99 {p99 * 1000:.2f} ms"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.speed", description=__doc__)
    parser.add_argument("--games", type=at_least(1), default=30, help="default: %(default)s")
    flags = parser.parse_args(arguments)
    games = list(islice(filter(None, map(random_game, count())), flags.games))
    timed = [step_times(game.moments) for game in games]
    totals = [sum(times) for times in timed]
    print(f"a step: {_median_and_p99([each for times in timed for each in times])}")
    print(
        f"a game of {LENGTH} actions: median {statistics.median(totals):.2f} s, slowest {max(totals):.2f} s"
    )
    report_memory(games)


if __name__ == "__main__":
    run(main)
