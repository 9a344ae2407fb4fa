"""The player's finished games, and the tally against each opponent."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from revolver_client.files import saved_players
from revolver_client.files.home import LATEST_DATE, replays_folder
from revolver_client.files.replay_index import Summary, indexed_files
from revolver_client.files.replay_names import saved_as
from revolver_shared.failure import Failure
from revolver_shared.names import as_given, name_key

if TYPE_CHECKING:
    from revolver_shared.wire.record import Record

Opponent = str | int  # a person's name, or the computer's strength


class FinishedGame(NamedTuple):
    """A replay file, as it is listed."""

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
        if game.seat is None:
            return None
        return game.strength or as_given(game.names[1 - game.seat], game.names[game.seat])

    @property
    def player(self) -> str:
        """The player's own name in this game. Empty unless they are known to have played."""
        game = self.summary
        return "" if game.seat is None else as_given(game.names[game.seat], game.names[1 - game.seat])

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
    player: str = ""  # whose it is, in a home that several people share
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


def finished_games(on_problem: Callable[[Failure], None] = lambda _: None) -> list[FinishedGame]:
    """Newest first. A game with two files is there once. `on_problem` hears of each unreadable file."""
    games: dict[object, FinishedGame] = {}
    for name, entry in sorted(indexed_files(on_problem).items()):
        if summary := entry.summary:
            day, code, suffix = saved_as(name)
            date = summary.ended_at or _date_of(day, entry.changed_ns / 1e9)
            games.setdefault((code or name, suffix, summary), FinishedGame(name, code, date, summary))
    return sorted(games.values(), key=lambda game: game.date, reverse=True)


def replays_against_the_computer(name: str) -> Iterator["Record"]:
    """That player's own, newest first, for the computer to study. Each is read only when it is asked for."""
    from revolver_client.files.replays import load_record  # slow to load, and the first screen needs none

    games = finished_games()
    people = housemates(games)
    player = people.get(_identity(name))
    for game in games:
        if isinstance(game.opponent, int) and people.get(_identity(game.player)) == player:
            with suppress(Failure):
                yield load_record(game.path)


def tallies(newest_first: Sequence[FinishedGame]) -> list[Tally]:
    """Friends first, the latest played at the top, and then the levels in their order."""
    people, found = housemates(newest_first), dict[tuple[str, Opponent, bool], Tally]()
    for game in newest_first:
        opponent, is_won, is_hinted = game.opponent, game.is_won, game.summary.is_hinted
        if opponent is not None and is_won is not None:
            player = people.get(_identity(game.player), "")
            key = player, _identity(opponent), is_hinted
            if key not in found:
                found[key] = Tally(opponent, is_hinted, player)
            found[key].count_earlier(game)
    return sorted(found.values(), key=_place)


def tally_against(opponent: Opponent, without_code: str = "", player: str = "") -> Tally:
    """Of the games without hints. `without_code` leaves out a game that the caller counts itself."""
    games = [game for game in finished_games() if not (without_code and game.code == without_code)]
    wanted = housemates(games).get(_identity(player), ""), _identity(opponent), False
    matching = (
        each for each in tallies(games) if (each.player, _identity(each.opponent), each.is_hinted) == wanted
    )
    return next(matching, Tally(opponent))


def housemates(games: Iterable[FinishedGame] = ()) -> dict[Opponent, str]:
    """Who each name stands for, in a home of several people. Otherwise it is empty, whatever names were used.

    Two names are two people if they are players under different names here, or have played each other here.
    """
    players = saved_players.saved_players()
    called = {_identity(player.called): player.called for player in reversed(players)}
    seats: dict[tuple[str, tuple[str, str]], dict[int, str]] = {}
    for game in games:
        if game.code and game.summary.seat is not None:
            seats.setdefault((game.code, game.summary.names), {})[game.summary.seat] = game.player
    for names in seats.values():
        if len(names) == 2:
            called = {_identity(name): name for name in names.values()} | called
    aliases = {_identity(player.name): called[_identity(player.called)] for player in players}
    return aliases | called if len(called) > 1 else {}


def _place(tally: Tally) -> tuple[int, bool]:
    return (tally.opponent, tally.is_hinted) if isinstance(tally.opponent, int) else (0, False)


@cache
def _identity(opponent: Opponent) -> Opponent:
    """A friend is the same friend whichever keyboard they typed their name on."""
    return name_key(opponent) if isinstance(opponent, str) else opponent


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
