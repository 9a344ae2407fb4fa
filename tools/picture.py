"""Makes the README's picture: the real program on a pty, a few turns into a real game.

python -m tools.picture
"""

import asyncio
import io
import os
import sys
import tempfile
from itertools import groupby
from pathlib import Path

import pyte
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI
from rich.text import Text

from revolver_client.net.address import Address
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_shared.actions import Action
from tools.terminal import Terminal

PICTURE = Path(__file__).parent.parent / "docs/screen.svg"

# Ada's keys, what she then sees, and what Bo does next.
STORY: tuple[tuple[str, str, list[Action]], ...] = (
    ("", "YOUR MOVE", [Action("start", "bedroom")]),
    ("3", "energy", []),
    ("t", "●○", []),
    ("m2", "No energy", []),
    (" ", "their move", [Action("move", "kitchen"), Action("set_trap"), Action("end_turn")]),
    ("m4", "move to the Balcony", []),
    ("l", "must answer", [Action("answer", "dining_room")]),
    (" ", "their move", [Action("shoot", "foyer"), Action("retreat", "foyer"), Action("end_turn")]),
)
FRAME = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>.{unique_id}-matrix {{ font: {char_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace }}
.{unique_id}-title {{ font: 16px sans-serif }} {styles}</style>
<defs>{lines}</defs>{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


def as_svg(screen: pyte.Screen) -> str:
    console = Console(file=io.StringIO(), record=True, width=screen.columns, color_system="truecolor")
    for y in range(screen.lines):
        line = Text()
        cells = (screen.buffer[y][x] for x in range(screen.columns))
        for (colour, bold, reverse), run in groupby(cells, lambda cell: (cell.fg, cell.bold, cell.reverse)):
            style = Style(color=None if colour == "default" else f"#{colour}", bold=bold, reverse=reverse)
            line.append("".join(cell.data for cell in run), style)
        console.print(line)
    return console.export_svg(title="revolver-noir", theme=MONOKAI, code_format=FRAME, unique_id="s")


async def main(home: Path) -> None:
    async with running(Settings(home / "server", "127.0.0.1", 0, coin=1)) as server:
        address = Address("127.0.0.1", server.port)
        bo = await Session.open(await Connection.dial(address), {"type": "create", "name": "Bo"})
        bo.start(lambda _: None)
        code = bo.greeting["code"]
        command = (sys.executable, "-m", "revolver_noir", "join", str(address), code, "--name", "Ada")
        settings = {"REVOLVER_HOME": str(home), "REVOLVER_NO_DISCOVERY": "1", "TERM": "xterm-256color"}
        ada, number = Terminal(command, {**os.environ, **settings}, (80, 24)), 0
        try:
            for keys, seen, replies in STORY:
                await asyncio.to_thread(ada.do, keys, seen)
                for reply in replies:
                    number += 1
                    bo.send({"type": "act", "n": number, "action": reply.to_json()})
                await asyncio.to_thread(ada.read, 0.4)
            await asyncio.to_thread(ada.see, "in your sights")
            await asyncio.to_thread(ada.do, "s", "Shoot where?")
            PICTURE.write_text(as_svg(ada.screen), "utf-8")
        finally:
            ada.kill()
            await bo.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
