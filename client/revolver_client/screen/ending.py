"""The end's own screen: the result, the near misses, each player's chances and path, and the review."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from revolver_client.game.afterthoughts import habits, tells_told
from revolver_client.game.narration import Narrator
from revolver_client.game.replay import Replay
from revolver_client.game.state import GameState
from revolver_client.screen.house import scenery
from revolver_client.screen.house.cutaway import Cutaway
from revolver_client.screen.house.marks import figure, short_name
from revolver_client.screen.parts import graph, layout
from revolver_client.screen.parts.log import log_rows
from revolver_client.screen.parts.paths import path_rows
from revolver_client.screen.parts.side_panel import paint_heading, paint_section
from revolver_client.screen.replay import computers_key
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Row, Span, flow

GRAPH_HEIGHTS = {10: 3, 20: 5, 30: 7}  # by the rows that are free
FEW_ROWS = 24  # with no more than these, the roof and the paths give theirs to the review
FEWEST_REVIEW_ROWS = 4
FEWEST_OTHER_ROWS = 12  # for the graphs and the review, under the near misses
REPORT_WIDTH = 66  # the least that is left beside the house, where there is room for that


def paint(canvas: Canvas, scene: layout.Scene, state: GameState) -> None:
    if not (area := layout.paint_frame(canvas, scene)):
        return
    narrator, body = state.narrator, area
    width = min(area.width - REPORT_WIDTH, area.width // 2)
    house = Cutaway.fitted(narrator.board.house, width, min(area.height - 2, width * 2 // 5))
    has_house = house.width + REPORT_WIDTH <= area.width + 4 and house.height < area.height
    is_bare = bool(state.table.lesson) or state.board.ending == "called_off"
    if has_house:
        house.paint(canvas, area.x - 1, area.y + 1, narrator, scene.highlights._replace(struck=None))
        area = Area(area.x + house.width + 1, area.y + 1, area.width - house.width - 1, area.height - 1)
    elif layout.is_full_size(canvas) and (is_bare or area.height > FEW_ROWS):
        area = _paint_outside(canvas, area, is_tall=is_bare or area.height > 30)
    area = _paint_result(canvas, area, state)
    area = _paint_afterword(canvas, area, state)
    if state.replay:
        area, are_near_misses_shown = _paint_near_misses(canvas, area, state.replay)
        area, are_paths_whole = _paint_players(canvas, area, state.replay, narrator)
        area, are_tells_shown = _paint_tells(canvas, area, state)
        texts = list(state.replay.review.told())
        texts += () if are_near_misses_shown else state.replay.near_misses()
        texts += () if are_tells_shown else tells_told(narrator, state.tells)
        texts += () if are_paths_whole else state.replay.paths()
        _paint_review(canvas, area, replace(scene, scroll=0) if scene.news else scene, state.replay, texts)
    if scene.news:
        layout.paint_news(canvas, body, scene)


def _below(area: Area, y: int) -> Area:
    return area._replace(y=y, height=area.bottom - y)


def _paint_outside(canvas: Canvas, area: Area, is_tall: bool) -> Area:
    """The whole front of the house, or only its roof."""
    sky = area._replace(height=7 if is_tall else 2)
    if is_tall:
        scenery.paint_facade(canvas, sky)
    else:
        scenery.paint_sky(canvas, sky)
        scenery.paint_roof(canvas, sky._replace(x=sky.x + 5, width=sky.width - 10))
    return _below(area, sky.bottom)


def _paint_result(canvas: Canvas, area: Area, state: GameState) -> Area:
    """Who won, and the action that decided it."""
    narrator, board, y = state.narrator, state.board, area.y
    has_lost = board.you and board.winner not in (None, board.viewer)
    for (line,) in flow([Span(narrator.outcome())], area.width):
        canvas.band(area.x, y, area.width, line.text, theme.ALARM if has_lost else theme.CALL)
        y += 1
    told = [sentence for sentence in state.log.sentences if sentence.event]
    last = " ".join(sentence.text for sentence in told if sentence.event is told[-1].event)
    is_decided = board.winner is not None or board.ending == "called_off"
    for (line,) in flow([Span(last)], area.width) if area.height > 10 and is_decided else ():
        canvas.centred(area.x, y, area.width, line.text)
        y += 1
    return _below(area, y)


def _paint_near_misses(canvas: Canvas, area: Area, replay: Replay) -> tuple[Area, bool]:
    """Under the result, if that leaves enough for the rest. Returns what is left, and whether they fitted."""
    told = " ".join(replay.near_misses())
    rows = flow([Span(told)], area.width) if told else []
    if area.height - len(rows) < FEWEST_OTHER_ROWS:
        return area, False
    for y, (line,) in enumerate(rows, area.y):
        canvas.centred(area.x, y, area.width, line.text, theme.LAMP)
    return _below(area, area.y + len(rows) + (area.height > FEW_ROWS)), True


def _paint_afterword(canvas: Canvas, area: Area, state: GameState) -> Area:
    """The latest of what has been said since the last action, at the foot of the area."""
    since = takewhile(lambda sentence: sentence.turn is None, reversed(state.log.sentences))
    outcome = state.narrator.outcome()
    said = [
        sentence for sentence in since if sentence.tone not in ("own", "since") and sentence.text != outcome
    ][::-1]
    most = max(1, area.height // 4)
    rows = log_rows(state.narrator, said, area.width, most)[-most:]
    canvas.rows(area.x, area.bottom - len(rows), area.width, rows)
    return area._replace(height=area.height - len(rows))


def _paint_players(canvas: Canvas, area: Area, replay: Replay, narrator: Narrator) -> tuple[Area, bool]:
    """Side by side: each one's graph, over their path. Returns what is left, and whether the paths fitted."""
    board, width, bottom = narrator.board, (area.width - 3) // 2, area.y
    fitting = [rows for least, rows in GRAPH_HEIGHTS.items() if area.height >= least and width >= 20]
    tall, are_whole = max(fitting, default=0) if replay.review.chances else 0, True
    for at, seat in enumerate(board.seats if area.height > 3 else ()):
        x, y = area.right - width if at != canvas.rtl else area.x, area.y + 1
        mark, about = figure(narrator, seat), narrator.say("end_screen.chance") if tall else ""
        name = Span(short_name(board.name(seat), max(8, width - canvas.measure(about) - 3)), mark.style)
        paint_heading(canvas, x, area.y, width, [mark, name, Span(about, theme.FAINT)])
        if tall:
            graph.paint_graph(canvas, Area(x, y, width, tall), replay, narrator, seat, replay.last)
            graph.paint_turns(canvas, x, y + tall, width, replay, seat)
            y += tall + 1
        stops = [narrator.room(room) for _, room in replay.path(seat, replay.last)]
        path = path_rows(narrator, stops, width, area.height // 4 if area.height > FEW_ROWS else 1)
        canvas.rows(x, y, width, path)
        bottom = max(bottom, y + len(path))
        are_whole &= not path or path[0][0].text == stops[0]
    return _below(area, bottom + (area.height > 18)), are_whole


def _paint_tells(canvas: Canvas, area: Area, state: GameState) -> tuple[Area, bool]:
    """At the foot, if that leaves enough for the review. Returns what is left, and whether they fitted."""
    rows = _bulleted(habits(state.narrator, state.tells), area.width)
    left = area.height - len(rows) - 1
    if not rows or left < FEWEST_REVIEW_ROWS:
        return area, False
    paint_section(canvas, _below(area, area.y + left), state.say("tells.title"), rows)
    return area._replace(height=left), True


def _bulleted(texts: Iterable[str], width: int) -> list[Row]:
    paragraphs = (flow([Span(text)], width - 3) for text in texts)
    return [
        [Span("  " if at else " ·", theme.FAINT), *row] for rows in paragraphs for at, row in enumerate(rows)
    ]


def _paint_review(canvas: Canvas, area: Area, scene: layout.Scene, replay: Replay, texts: list[str]) -> None:
    """It scrolls, so it has room for paths that were too long."""
    if area.height < 2:
        return
    say, height = replay.say, area.height - 1
    rows = _bulleted(texts, area.width)
    scene.scroll = max(0, min(scene.scroll, len(rows) - height))
    more = [Span("[↑↓]", theme.LAMP), Span(say("key.more"), theme.FAINT)] if len(rows) > height else []
    title = [Span(say("end_screen.review"), theme.TITLE), *more, *computers_key(replay)]
    paint_heading(canvas, area.x, area.y, area.width, title)
    canvas.rows(area.x, area.y + 1, area.width, rows[scene.scroll :][:height])
