"""Time the engine on games of 100 actions: reading every event, and valuing every action at each step."""

import argparse
import random
import statistics
import time
from collections.abc import Sequence
from itertools import count, islice

from revolver_server.bots.bot import choices
from revolver_server.bots.engine import Engine
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.events import Event
from revolver_shared.view import View
from training.command import at_least, run

LENGTH = 100  # actions

Moment = tuple[int, View, list[Event]]  # who is to act, what they see, and the events since the last one


def random_game(seed: int) -> list[Moment] | None:
    """None if it ends too soon. Random play sets many traps, which is the engine's slowest case."""
    chance, match, read_to = random.Random(seed), Match(standard_mansion(), coin=seed % 2), 0
    moments: list[Moment] = []
    while len(moments) < LENGTH:
        if match.game.over:
            return None
        seat = match.to_act()[0]
        moments.append((seat, view := match.view(seat), match.history(None, read_to)))
        read_to = len(match.events)
        match.act(seat, chance.choice(choices(view)))
    return moments


def step_times(game: Sequence[Moment]) -> list[float]:
    """In seconds of processor time."""
    engine, times = Engine(), []
    for seat, view, events in game:
        began = time.process_time()
        engine.read(events)
        engine.strategy(seat, view)
        engine.action_values(seat, view)
        times.append(time.process_time() - began)
    return times


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.speed", description=__doc__)
    parser.add_argument("--games", type=at_least(1), default=30, help="default: %(default)s")
    flags = parser.parse_args(arguments)
    games = [step_times(game) for game in islice(filter(None, map(random_game, count())), flags.games)]
    steps, totals = [each for game in games for each in game], [sum(game) for game in games]
    p99 = statistics.quantiles(steps, n=100)[-1]
    print(f"a step: median {statistics.median(steps) * 1000:.1f} ms, p99 {p99 * 1000:.1f} ms")
    print(
        f"a game of {LENGTH} actions: median {statistics.median(totals):.2f} s, slowest {max(totals):.2f} s"
    )


if __name__ == "__main__":
    run(main)
