"""The score against an opponent over all time. The record may be long, so it is read beside the game."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from revolver_client.files.finished_games import Opponent, tally_against
from revolver_shared.view import Score


class Counted(NamedTuple):
    """The player's wins and losses in every game but the one with that code."""

    code: str
    score: Score


def count_other_games(opponent: Opponent, code: str, deliver: Callable[[Counted], None]) -> None:
    """Returns at once. Nor does leaving wait for it."""
    loop = asyncio.get_running_loop()

    def count() -> None:
        tally = tally_against(opponent, without_code=code)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(deliver, Counted(code, (tally.won, tally.lost)))

    threading.Thread(target=count, daemon=True).start()
