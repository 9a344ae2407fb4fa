"""Steps through a replay on the full screen."""

from functools import partial

from revolver_client.game.narration import Narrator
from revolver_client.game.replay import Replay
from revolver_client.screen import graph, layout, panels, side_panel, theme
from revolver_client.screen.canvas import Area, Canvas, Span
from revolver_client.screen.hotkeys import hotkeys
from revolver_client.screen.manual import CARDS, RULES, open_manual
from revolver_client.screen.marks import Highlights, figure, short_name
from revolver_client.screen.paths import path_rows
from revolver_client.screen.terminal import Terminal

STEPS_IN_LOG = 60


async def step_through(terminal: Terminal, replay: Replay) -> None:
    while (name := (await terminal.key(partial(_paint, replay))).name) not in ("q", "escape"):
        match name:
            case "right" | " " | "enter" | "n":
                replay.go_to(replay.at + 1)
            case "left" | "backspace" | "b":
                replay.go_to(replay.at - 1)
            case "down" | "pagedown" | "up" | "pageup":
                replay.skip_turn(1 if name.endswith("down") else -1)
            case "home" | "end":
                replay.go_to(0 if name == "home" else replay.last)
            case "m":
                replay.next_moment()
            case "v" | "c-i":
                replay.next_viewer()
            case "r" | "k" | "?":
                await open_manual(terminal, replay.narrator(), CARDS if name == "k" else RULES)


def _paint(replay: Replay, canvas: Canvas) -> None:
    say, narrator, at = replay.say, replay.narrator(), replay.at
    log = [line for step in range(max(0, at - STEPS_IN_LOG), at + 1) for line in replay.sentences(step)]
    scene = layout.Scene(narrator, panels.turn(narrator), log, partial(paint_progress, replay, at))
    known = (seat for seat, side in narrator.board.sides.items() if side.room)
    scene.highlights = Highlights(
        struck=next((event.get("room") for event in replay.steps[at]["events"] if "hit" in event), None),
        paths={seat: replay.latest_rooms(seat, at) for seat in known},
    )
    scene.prompt = Span(replay.heading(), theme.LAMP)
    keys = (("← →", "step"), ("↑ ↓", "turn"), ("M", "moment"), ("V", "view"), ("Q", "back"))
    scene.keys = [hotkeys(*((key, say(f"key.{name}")) for key, name in keys))]
    layout.paint(canvas, scene)


def paint_progress(replay: Replay, at: int, canvas: Canvas, area: Area, narrator: Narrator) -> None:
    """Beside the house: each player's chance and path as far as that step, and the notebook."""
    board, y = narrator.board, area.y
    height = max(2, min((area.height - 9) // 2 - 1, 5))
    if replay.review.standings:
        canvas.row(area.x, y, area.width, [Span(narrator.say("review.title"), theme.TITLE)])
        y += 1
    for seat in board.seats:
        mark = figure(narrator, seat)
        title = [mark, Span(short_name(board.name(seat), area.width - 9), mark.style)]
        if replay.review.standings:
            title.append(Span(f"{graph.standing_at(replay, at)['chances'][seat]}%", theme.TITLE))
        side_panel.paint_heading(canvas, area.x, y, area.width, title)
        y += 1
        if replay.review.standings:
            graph.paint_graph(canvas, Area(area.x, y, area.width, height), replay, narrator, seat, at)
            y += height
        if board.sides[seat].room:
            stops = [str(narrator.number(room)) for _, room in replay.path(seat, at)]
            canvas.rows(area.x, y, area.width, path_rows(narrator, stops, area.width, 1))
        y += 1 + (area.height > 20)
    side_panel.paint_notebook(canvas, Area(area.x, y, area.width, area.bottom - y), narrator)
