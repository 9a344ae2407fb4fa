"""`games`: the unfinished games with whose move it is, the finished ones, and the tallies."""

import json
import os
import sys
from collections.abc import Iterator, Sequence

from revolver_client.files import saved_seats
from revolver_client.files.finished_games import FinishedGame, finished_games, tallies
from revolver_client.files.home import replays_folder
from revolver_client.files.preferences import Preferences
from revolver_client.language.words import Words
from revolver_client.plain.lines import shown
from revolver_client.plain.menus import line_of
from revolver_noir.inquiry import Inquiry
from revolver_noir.options import Options
from revolver_noir.standings import Standing
from revolver_noir.your_record import game_choice, game_name, opponent_name, tally_choice
from revolver_shared.failure import Failure

MOST_ON_A_TERMINAL = 10  # finished games


async def run(options: Options, say: Words) -> None:
    """A seats file that cannot be read fails the command, but only once the rest has been told."""
    seats, trouble = [], None
    try:
        seats = [seat for seat in saved_seats.saved_seats() if not seat.is_gone]
    except Failure as failure:
        trouble = failure
    inquiry = Inquiry([*seats, *saved_seats.finished_seats()])
    await inquiry.ask_once()
    if options.json:
        print(json.dumps(_as_data(inquiry.standings, finished_games())))
    else:
        bidi = options.bidi or (sys.stdout.isatty() and Preferences().bidi) or "logical"
        for line in _as_lines(say, inquiry.standings, finished_games()):
            print(shown(line, bidi, say.rtl))
    if trouble:
        raise trouble


def _as_data(standings: Sequence[Standing], games: Sequence[FinishedGame]) -> dict[str, object]:
    """In English whatever the player's language, so that a script can rely on it."""
    say, folder = Words("en"), f"{replays_folder()}{os.sep}"
    return {
        "unfinished": [
            {"code": each.seat.code, "opponent": each.opponent(say), "your_move": each.is_my_move}
            for each in standings
            if each.is_unfinished
        ],
        "finished": [
            {
                "opponent": game_name(say, game),
                "won": game.is_won,
                "turns": game.summary.turns,
                "replay": folder + game.file_name,
            }
            for game in games
        ],
        "tally": [
            {
                "opponent": opponent_name(say, each.opponent, each.is_hinted),
                "won": each.won,
                "lost": each.lost,
            }
            for each in tallies(games)
        ],
    }


def _as_lines(say: Words, standings: Sequence[Standing], games: Sequence[FinishedGame]) -> Iterator[str]:
    yield say("games.title" if standings else "games.none")
    yield from (f"  {line_of(say, standing.choice(say))}" for standing in standings)
    if scores := tallies(games):
        yield from ("", say("record.title"))
        yield from (f"  {line_of(say, tally_choice(say, tally))}" for tally in scores)
    yield from ("", say("record.finished" if games else "record.none"))
    latest = games[:MOST_ON_A_TERMINAL] if sys.stdout.isatty() else games
    yield from (f"  {line_of(say, game_choice(say, game))}" for game in latest)
    if older := len(games) - len(latest):
        yield say("record.older", count=older)
