"""A player's chance of winning through a game, as a graph."""

import math
from bisect import bisect_right

from revolver_client.game.narration import Narrator
from revolver_client.game.replay import Replay
from revolver_client.screen.house.marks import is_second
from revolver_client.screen.house.scenery import EIGHTHS
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas

AXIS = 5  # columns, for "100%┤"
HIT = "x"


def paint_graph(canvas: Canvas, area: Area, replay: Replay, narrator: Narrator, seat: int, upto: int) -> None:
    """Time runs to the right in any language, and what comes after the step `upto` is faint."""
    steps, colour = _steps(replay, area.width - AXIS), theme.SOLID[is_second(narrator, seat)]
    labels = {(area.height - 1) // 2: "50%"} if area.height > 2 and area.height % 2 else {}
    labels |= {area.height - 1: "0%", 0: "100%"}
    for row in range(area.height):
        label = labels.get(row, "")
        canvas.draw(area.x, area.y + row, label.rjust(AXIS - 1) + "│┤"[bool(label)], theme.FAINT)
    for x, step in enumerate(steps, area.x + AXIS):
        eighths = max(1, round(replay.review.chance_at(step, seat) * 8 * area.height / 100))
        for level in range(math.ceil(eighths / 8)):
            bar = EIGHTHS[min(8, eighths - 8 * level)]
            if step <= upto:
                canvas.draw(
                    x, area.bottom - 1 - level, bar, f"{colour} on {colour}" if bar == "█" else colour
                )
            elif eighths <= 8 * (level + 1):
                canvas.draw(x, area.bottom - 1 - level, "·", theme.RULE)


def paint_turns(canvas: Canvas, x: int, y: int, width: int, replay: Replay, seat: int) -> None:
    """The axis under a graph: the turns' numbers, and a mark for each hit that the seat took."""
    steps = _steps(replay, width - AXIS)
    canvas.draw(x + AXIS - 1, y, "└" + "─" * len(steps), theme.FAINT)
    canvas.label(x, y, replay.say("key.turn"), theme.FAINT)
    hits = {
        min(bisect_right(steps, at - 1), len(steps) - 1)
        for at in range(1, replay.review.chances[-1]["step"] + 1)
        if replay.steps[at]["decks"][seat]["hits_taken"] > replay.steps[at - 1]["decks"][seat]["hits_taken"]
    }
    free, last = 0, 0
    for column, step in enumerate(steps):
        turn = replay.steps[step]["turn"]
        end = column + len(str(turn))
        is_clear = end <= len(steps) and hits.isdisjoint(range(column - 1, end + 1))
        if turn != last and column >= free and is_clear:
            canvas.draw(x + AXIS + column, y, str(turn), theme.FAINT)
            free = end + 3
        last = turn
    for column in hits:
        canvas.draw(x + AXIS + column, y, HIT, theme.BLOOD)


def _steps(replay: Replay, columns: int) -> list[int]:
    """The step that each column stands for. Each of the review's chances gets the same width."""
    chances = replay.review.chances
    places = (((column + 1) * len(chances) - 1) // columns for column in range(columns))
    return [chances[place]["step"] for place in places]
