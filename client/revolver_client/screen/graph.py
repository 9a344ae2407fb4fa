"""Each player's chance of winning through a game, as bars."""

from revolver_client.game.narration import Narrator
from revolver_client.game.replay import Replay
from revolver_client.screen import theme
from revolver_client.screen.canvas import Span
from revolver_client.screen.floor_plan import figure
from revolver_client.screen.panels import Section

BARS = "▁▂▃▄▅▆▇█"
COLUMNS = 20


def chances(replay: Replay, narrator: Narrator, upto: int) -> list[Section]:
    """A row for each seat, with its chance at that step. None for a record with no analysis."""
    standings = replay.review.standings
    if not standings:
        return []
    columns = [standings[column * (len(standings) - 1) // (COLUMNS - 1)] for column in range(COLUMNS)]
    now = next((each for each in reversed(standings) if each["step"] <= upto), standings[0])
    rows = []
    for seat in narrator.board.seats:
        mark = figure(narrator, seat)
        bars = "".join(BARS[each["chances"][seat] * (len(BARS) - 1) // 100] for each in columns)
        shown = sum(each["step"] <= now["step"] for each in columns)
        rows.append(
            [
                mark,
                Span(bars[:shown].ljust(COLUMNS, "·"), mark.style),
                Span(f"{now['chances'][seat]}%", theme.FAINT),
            ]
        )
    return [Section(narrator.say("review.title"), rows)]
