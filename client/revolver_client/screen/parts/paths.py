"""The rooms that a player went through, as rows of text."""

from revolver_client.game.narration import Narrator
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Row, Span, row_width


def path_rows(narrator: Narrator, stops: list[str], width: int, height: int) -> list[Row]:
    """The latest stops that fit. No stop is split between rows."""
    arrow = Span("←" if narrator.say.rtl else "→", theme.FAINT)
    rows: list[Row] = []
    for first in range(max(0, len(stops) - height * width // 4), len(stops)):
        rows = [[Span("…", theme.FAINT)] if first else []]
        for at, stop in enumerate(stops[first:]):
            step = [arrow, Span(stop)] if at or first else [Span(stop)]
            if rows[-1] and row_width(rows[-1] + step) > width:
                rows.append([])
            rows[-1] += step
        if len(rows) <= height:
            break
    return rows[-height:]
