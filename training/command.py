"""What all the commands share: checked flags, and failures told in one line."""

import argparse
import sys
from collections.abc import Callable

from revolver_server.bots.engine.weights import BadWeights
from training.refusal import Refusal

A_SERIES = 8  # games


def at_least(least: int) -> Callable[[str], int]:
    """The type of a flag that takes a whole number."""

    def whole_number(text: str) -> int:
        if not least <= int(text) < 2**63:
            raise argparse.ArgumentTypeError(f"must be at least {least}, and below 2**63")
        return int(text)

    return whole_number


def add_jobs_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=at_least(1), default=1, help="processes that play games (%(default)s)")


def add_size_flags(parser: argparse.ArgumentParser, games: int) -> None:
    parser.add_argument("--games", type=at_least(1), help=f"in all ({games}), or in each series ({A_SERIES})")
    parser.add_argument(
        "--series", type=at_least(1), help="play so many series, in which levels 5 and 6 remember"
    )
    parser.set_defaults(single_games=games)


def size_of(flags: argparse.Namespace) -> tuple[int, int]:
    """How many series to play, and how long each is. Single games are series of one."""
    if flags.series:
        return flags.series, flags.games or A_SERIES
    return flags.games or flags.single_games, 1


def run(main: Callable[[], None]) -> None:
    """Runs a command. A learner is imported inside `main`, so that a missing torch is told in a line too."""
    try:
        main()
    except (Refusal, BadWeights, OSError) as error:
        sys.exit(f"error: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f"error: {error.name} is missing; install it with: pip install -e '.[training]'")
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
