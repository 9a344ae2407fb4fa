"""Steps through a replay on the full screen."""

from functools import partial

from revolver_client.game.narration import Narrator
from revolver_client.game.replay import Replay
from revolver_client.screen.house.marks import Highlights, figure, short_name
from revolver_client.screen.manual import CARDS, RULES, open_manual
from revolver_client.screen.parts import graph, layout, panels, side_panel
from revolver_client.screen.parts.paths import path_rows
from revolver_client.screen.puzzle import try_again
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas, Row, Span
from revolver_client.screen.widgets.hotkeys import hotkeys
from revolver_client.screen.widgets.window import Window

STEPS_IN_LOG = 60


async def step_through(window: Window, replay: Replay) -> None:
    while (name := (await window.key(partial(_paint, replay))).name) not in ("q", "escape"):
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
            case "o":
                replay.review.shows_computers ^= True
            case "t" if replay.puzzles:
                await try_again(window, replay, first=_puzzle_from(replay))
            case "r" | "k" | "?":
                await open_manual(window, replay.narrator(), CARDS if name == "k" else RULES)


def _puzzle_from(replay: Replay) -> int:
    """The first that is not behind the step on show."""
    return next((place for place, each in enumerate(replay.puzzles) if each.step >= replay.at), 0)


def _paint(replay: Replay, canvas: Canvas) -> None:
    say, narrator, at = replay.say, replay.narrator(), replay.at
    log = [line for step in range(max(0, at - STEPS_IN_LOG), at + 1) for line in replay.sentences(step)]
    scene = layout.Scene(narrator, lambda _: panels.turn(narrator), log, partial(paint_progress, replay, at))
    known = (seat for seat, side in narrator.board.sides.items() if side.room)
    scene.highlights = Highlights(
        struck=next((event.get("room") for event in replay.steps[at]["events"] if "hit" in event), None),
        paths={seat: replay.latest_rooms(seat, at) for seat in known},
    )
    scene.prompt = Span(replay.heading(), theme.LAMP)
    scene.verdict = [line for line in replay.sentences(at) if not line.event]
    keys = (("← →", "step"), ("↑ ↓", "turn"), ("M", "moment"), ("V", "view"), ("Q", "back"))
    puzzle_key = hotkeys(("T", say("puzzle.name"))) if replay.puzzles else []
    scene.keys = [
        hotkeys(*((key, say(f"key.{name}")) for key, name in keys)) + puzzle_key + computers_key(replay)
    ]
    layout.paint(canvas, scene)


def computers_key(replay: Replay) -> Row:
    """The key that shows or hides the computer's turning points, if it had any."""
    label = replay.say("key.only_mine" if replay.review.shows_computers else "review.theirs")
    return hotkeys(("O", label)) if replay.review.has_computers else []


def paint_progress(replay: Replay, at: int, canvas: Canvas, area: Area, narrator: Narrator) -> None:
    """Beside the house: each player's chance and path as far as that step, and the notebook."""
    board, y = narrator.board, area.y
    height = max(2, min((area.height - 9) // 2 - 1, 5))
    if replay.review.chances:
        canvas.row(area.x, y, area.width, [Span(narrator.say("review.title"), theme.TITLE)])
        y += 1
    for seat in board.seats:
        mark = figure(narrator, seat)
        title = [mark, Span(short_name(board.name(seat), area.width - 9), mark.style)]
        if replay.review.chances:
            title.append(Span(f"{replay.review.chance_at(at, seat)}%", theme.TITLE))
        side_panel.paint_heading(canvas, area.x, y, area.width, title)
        y += 1
        if replay.review.chances:
            graph.paint_graph(canvas, Area(area.x, y, area.width, height), replay, narrator, seat, at)
            y += height
        if board.sides[seat].room:
            stops = [str(narrator.number(room)) for _, room in replay.path(seat, at)]
            canvas.rows(area.x, y, area.width, path_rows(narrator, stops, area.width, 1))
        y += 1 + (area.height > 20)
    side_panel.paint_notebook(canvas, Area(area.x, y, area.width, area.bottom - y), narrator)
