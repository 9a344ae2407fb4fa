"""Suggests another level of the computer, after a run of wins or losses against one."""

from revolver_client.files.finished_games import finished_games, tallies
from revolver_client.language.words import Words
from revolver_shared.wire.levels import STRENGTHS

IN_A_ROW = 3


def suggestion(say: Words, just_played: str | None = None) -> str | None:
    """It goes by the tally of the game with the code `just_played`, or else of the latest against a level."""
    games = [game for game in finished_games() if isinstance(game.opponent, int) and game.is_won is not None]
    latest = next((game for game in games if just_played in (None, game.code)), None)
    tally = next((tally for tally in tallies(games) if latest in tally.games), None)
    if not tally or abs(tally.run) < IN_A_ROW:
        return None
    level = int(tally.opponent) + (1 if tally.run > 0 else -1)
    return say("level.up" if tally.run > 0 else "level.down", level=level) if level in STRENGTHS else None
