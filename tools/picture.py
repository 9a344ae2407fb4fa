"""Makes the README's picture: the real console and the real page, in the middle and at the end of one game.

python -m tools.picture
"""

import asyncio
import base64
import html
import os
import sys
import tempfile
from pathlib import Path

import pyte
from playwright.async_api import Page

from revolver_server.app import running
from revolver_server.settings import Settings
from revolver_web.site import site
from tools.browser import PHONE, chromium, play
from tools.terminal import Terminal

PICTURE = Path(__file__).parent.parent / "docs/screen.png"

# Ada's keys in the console, what she then sees, and what Bo does next on his phone.
Story = tuple[tuple[str, str, list[str]], ...]
OPENING: Story = (
    ("", "YOUR MOVE", ["start bedroom"]),
    ("3", "energy", []),
    ("t", "●○", []),
    ("m2", "No energy", []),
    (" ", "their move", ["move kitchen", "listen"]),
    ("4", "their move", ["end_turn"]),
    ("l", "must answer", ["answer dining_room"]),
    ("t", "No energy", []),
    (" ", "their move", []),
)
ENDING: Story = (
    ("", "their move", ["move bedroom", "move hall", "end_turn"]),
    ("m3", "●○", []),
    (" ", "their move", ["shoot library", "retreat balcony", "end_turn"]),
    ("m8", "●○", []),
    ("m6", "No energy", []),
    (" ", "their move", ["shoot dining_room"]),
)
SIDE_BY_SIDE = """<!doctype html><meta charset="utf-8"><style>
body {{ display: flex; gap: 36px; align-items: center; width: max-content; margin: 0; padding: 32px;
    background: linear-gradient(#151b2c, #07080c) }}
pre {{ margin: 0; padding: 12px; border: 1px solid #363d4f; border-radius: 10px; background: #080808;
    font: 16.6px/19px "DejaVu Sans Mono", Menlo, Consolas, monospace }}
span {{ display: inline-block; width: 10px; vertical-align: top }}
img {{ width: 360px; padding: 20px 8px; border: 2px solid #4a5268; border-radius: 32px; background: #000 }}
</style><pre>{console}</pre>{phones}"""


def as_html(screen: pyte.Screen) -> str:
    def span(cell: pyte.screens.Char) -> str:
        ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
        style = f"color: #{ink}; background: #{paper}; font-weight: {700 if cell.bold else 400}"
        return f'<span style="{style}">{html.escape(cell.data)}</span>'

    rows = (screen.buffer[y] for y in range(screen.lines))
    return "\n".join("".join(span(row[x]) for x in range(screen.columns)) for row in rows)


async def tell(story: Story, ada: Terminal, bo: Page) -> None:
    for keys, seen, replies in story:
        await asyncio.to_thread(ada.do, keys, seen)
        for reply in replies:
            await play(bo, *reply.split())
        await asyncio.to_thread(ada.read, 1)


async def image_of(page: Page) -> str:
    return f'<img src="data:image/png;base64,{base64.b64encode(await page.screenshot()).decode()}">'


async def main(home: Path) -> None:
    settings = Settings(home / "server", "127.0.0.1", 0, site=site, coin=1)
    async with running(settings) as server, chromium() as browser:
        bo = await browser.new_page(**PHONE, device_scale_factor=2, reduced_motion="reduce")
        await bo.goto(f"http://127.0.0.1:{server.port}/")
        await bo.fill("#name", "Bo")
        await bo.click("#play-friend")
        await bo.click("#terms .primary")
        await bo.wait_for_selector("#qr[data-link]")
        command = (
            sys.executable,
            "-m",
            "revolver_noir",
            "join",
            await bo.input_value("#link"),
            "--name",
            "Ada",
        )
        variables = {"REVOLVER_HOME": str(home), "REVOLVER_NO_DISCOVERY": "1", "TERM": "xterm-256color"}
        ada = Terminal(command, {**os.environ, **variables}, (100, 32))
        try:
            await tell(OPENING, ada, bo)
            console, phones = as_html(ada.screen), await image_of(bo)
            await tell(ENDING, ada, bo)
            await bo.click("[data-opens=menu]")
            await bo.click("#menu .language")
            await bo.keyboard.press("Escape")
            await bo.wait_for_selector(".scene:not([data-moment]) .pins .pin")
            await bo.evaluate("document.activeElement.blur()")
            phones += await image_of(bo)
        finally:
            ada.kill()
        sheet = await browser.new_page(viewport={"width": 2000, "height": 600})
        await sheet.set_content(SIDE_BY_SIDE.format(console=console, phones=phones))
        await sheet.locator("body").screenshot(path=PICTURE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
