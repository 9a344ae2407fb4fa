"""Steps through a replay on the full screen."""

from functools import partial

from revolver_client.game.replay import Replay
from revolver_client.screen import graph, layout, panels, theme
from revolver_client.screen.canvas import Canvas, Span
from revolver_client.screen.floor_plan import Highlights
from revolver_client.screen.manual import CARDS, RULES, open_manual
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
    sections = [
        panels.paths(replay, narrator, at),
        *graph.chances(replay, narrator, at),
        panels.notebook(narrator),
    ]
    scene = layout.Scene(narrator, panels.turn(narrator), log, sections)
    known = (seat for seat, side in narrator.board.sides.items() if side.room)
    scene.highlights = Highlights(
        struck=next((event.get("room") for event in replay.steps[at]["events"] if "hit" in event), None),
        paths={seat: replay.latest_rooms(seat, at) for seat in known},
    )
    scene.prompt = Span(replay.heading(), theme.LAMP)
    keys = (("← →", "step"), ("↑ ↓", "turn"), ("M", "moment"), ("V", "view"), ("Q", "back"))
    scene.keys = [panels.hotkeys(*((key, say(f"key.{name}")) for key, name in keys))]
    layout.paint(canvas, scene)
