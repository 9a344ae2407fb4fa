"""What the commands share: checked flags, and failures in one line."""

import argparse
import sys
from collections.abc import Callable

from revolver_server.bots.engine.weights import BadWeights
from training.simulator.library import BuildError


class Refusal(Exception):
    """A command cannot go on, for a cause that its user can put right."""


def at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not least <= int(text) < 2**63:
            raise argparse.ArgumentTypeError(f"must be at least {least}, and below 2**63")
        return int(text)

    return whole_number


def add_jobs_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=at_least(1), default=1, help="processes that play games (%(default)s)")


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except (Refusal, BadWeights, BuildError, OSError) as error:
        sys.exit(f"error: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f"error: {error.name} is missing; install it with: pip install -e '.[training]'")
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
