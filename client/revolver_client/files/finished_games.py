"""The player's record: their finished games, and the tally against each opponent."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from revolver_client.files.home import LATEST_DATE, replays_folder, saved_as
from revolver_client.files.replay_index import Summary, entries
from revolver_client.language.folding import fold

Opponent = str | int  # a person's name, or the computer's strength


class FinishedGame(NamedTuple):
    """A replay file, as the record lists it."""

    file_name: str
    code: str  # empty if the file has been renamed
    date: float
    summary: Summary

    @property
    def path(self) -> Path:
        return replays_folder() / self.file_name

    @property
    def opponent(self) -> Opponent | None:
        """None unless the player is known to have played."""
        game = self.summary
        return None if game.seat is None else game.strength or game.names[1 - game.seat]

    @property
    def is_won(self) -> bool | None:
        """None for a game that counts for nobody."""
        game = self.summary
        return None if game.seat is None or game.winner is None else game.winner == game.seat


@dataclass
class Tally:
    """The score against one opponent. Games with hints have one of their own."""

    opponent: Opponent
    is_hinted: bool = False
    won: int = 0
    lost: int = 0
    run: int = 0  # the latest games that ended alike: above 0 if they were won, below if lost
    games: list[FinishedGame] = field(default_factory=list, repr=False)  # newest first

    def count_earlier(self, game: FinishedGame) -> None:
        self.games.append(game)
        is_won = bool(game.is_won)
        step = 1 if is_won else -1
        if self.run == step * (self.won + self.lost):
            self.run += step
        self.won, self.lost = self.won + is_won, self.lost + (not is_won)


def finished_games() -> list[FinishedGame]:
    """Newest first. A game with two files, as the first release could save it, is there once."""
    games: dict[object, FinishedGame] = {}
    for name, entry in sorted(entries().items()):
        if summary := entry.summary:
            day, code, suffix = saved_as(name)
            date = summary.ended_at or _date_of(day, entry.changed_ns / 1e9)
            games.setdefault((code or name, suffix, summary), FinishedGame(name, code, date, summary))
    return sorted(games.values(), key=lambda game: game.date, reverse=True)


def tallies(newest_first: Iterable[FinishedGame]) -> list[Tally]:
    """Friends first, the latest played at the top, and then the levels in their order."""
    found: dict[tuple[Opponent, bool], Tally] = {}
    for game in newest_first:
        opponent, is_won, is_hinted = game.opponent, game.is_won, game.summary.is_hinted
        if opponent is not None and is_won is not None:
            key = _identity(opponent), is_hinted
            if key not in found:
                found[key] = Tally(opponent, is_hinted)
            found[key].count_earlier(game)
    return sorted(found.values(), key=_place)


def tally_against(opponent: Opponent, without_code: str = "") -> Tally:
    """Of the games without hints. `without_code` leaves out a game that the caller counts itself."""
    games = (game for game in finished_games() if not (without_code and game.code == without_code))
    plain = (tally for tally in tallies(games) if not tally.is_hinted)
    return next((each for each in plain if _identity(each.opponent) == _identity(opponent)), Tally(opponent))


def _place(tally: Tally) -> tuple[int, bool]:
    return (tally.opponent, tally.is_hinted) if isinstance(tally.opponent, int) else (0, False)


@cache
def _identity(opponent: Opponent) -> Opponent:
    """A friend is the same friend whichever keyboard they typed their name on."""
    return " ".join(fold(opponent).split()) or opponent if isinstance(opponent, str) else opponent


def _date_of(day: str, changed_at: float) -> float:
    """Copying a file changes its time but not its name, so the time only orders the games of one day."""
    start, end = _bounds_of(day)
    return min(max(changed_at, start), end)


@cache
def _bounds_of(day: str) -> tuple[float, float]:
    try:
        year, month, number = map(int, day.split("-"))
        start = time.mktime((year, month, number, 0, 0, 0, 0, 0, -1))
        end = time.mktime((year, month, number, 23, 59, 59, 0, 0, -1))
    except (ValueError, OverflowError):
        return 0, LATEST_DATE
    return (start, end) if 0 <= start < end <= LATEST_DATE else (0, LATEST_DATE)
