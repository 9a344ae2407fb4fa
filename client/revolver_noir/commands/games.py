"""`games`: the unfinished games with whose move it is, the finished ones, and the tallies."""

import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from revolver_client.files import saved_players, saved_seats
from revolver_client.files.finished_games import FinishedGame, Opponent, finished_games, housemates, tallies
from revolver_client.files.home import replays_folder
from revolver_client.files.preferences import Preferences
from revolver_client.language.words import Words
from revolver_client.plain.lines import shown
from revolver_client.plain.menus import line_of
from revolver_noir.process.options import Options
from revolver_noir.your_games.game_list import GameList
from revolver_noir.your_games.game_row import GameRow
from revolver_noir.your_games.news import take_link_notices
from revolver_noir.your_games.results import game_choice, game_name, opponent_name, tally_choice

MOST_ON_A_TERMINAL = 10  # finished games


async def run(options: Options, say: Words) -> None:
    """Seats that cannot be read fail the command, but only once the rest has been told."""
    preferences = Preferences()
    bidi = options.bidi_for(sys.stdout, preferences.bidi)
    async with GameList(preferences) as listed:
        listed.refresh()
        await listed.settled()
        rows = [row for row in listed.rows if row.state != "finished"]
        notices = [] if options.json else take_link_notices(say, listed)
    games = finished_games(lambda problem: print(shown(say.failure(problem), bidi, say.rtl), file=sys.stderr))
    problem = next(chain(saved_seats.problems(), saved_players.problems()), None)
    if options.json:
        print(json.dumps(_as_data(rows, games)))
    else:
        for line in (*notices, *_as_lines(say, rows, games, may_lack_seats=bool(problem))):
            print(shown(line, bidi, say.rtl))
    if problem:
        raise problem


def _as_data(rows: Sequence[GameRow], games: Sequence[FinishedGame]) -> dict[str, object]:
    """In English whatever the player's language, so that a script can rely on it."""
    say, folder = Words("en"), f"{replays_folder()}{os.sep}"
    people = housemates(games)
    return {
        "unfinished": [
            {"code": each.code, "opponent": each.opponent(say), "your_move": each.is_my_move}
            | _whose(each.player.called if each.player else each.seat.name, people)
            for each in rows
            if each.is_unfinished
        ],
        "finished": [
            {
                "opponent": game_name(say, game),
                "won": game.is_won,
                "turns": game.summary.turns,
                "replay": folder + game.file_name,
            }
            | _whose(game.player, people)
            for game in games
        ],
        "tally": [
            {
                "opponent": opponent_name(say, each.opponent, each.is_hinted),
                "won": each.won,
                "lost": each.lost,
            }
            | _whose(each.player, people)
            for each in tallies(games)
        ],
    }


def _whose(name: str, people: Mapping[Opponent, str]) -> dict[str, object]:
    return {"name": name or None} if people else {}


def _as_lines(
    say: Words, rows: Sequence[GameRow], games: Sequence[FinishedGame], may_lack_seats: bool
) -> Iterator[str]:
    yield say("games.title" if rows or may_lack_seats else "games.none")
    yield from (f"  {line_of(say, row.choice(say))}" for row in rows)
    if scores := tallies(games):
        yield from ("", say("record.title"))
        yield from (f"  {line_of(say, tally_choice(say, tally))}" for tally in scores)
    yield from ("", say("record.finished" if games else "record.none"))
    is_shared = bool(housemates(games))
    latest = games[:MOST_ON_A_TERMINAL] if sys.stdout.isatty() else games
    yield from (f"  {line_of(say, game_choice(say, game, is_home_shared=is_shared))}" for game in latest)
    if older := len(games) - len(latest):
        yield say("menu.older_games", count=older)
