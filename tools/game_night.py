"""Eight players, on pages and consoles, play a round robin from an empty grid, across a server's crash.

    python -m tools.game_night [FOLDER for screenshots]

Every part is the real one, and every game begins with a press in the grid. In the end the wall, each device
and the database must agree with a score that is kept here, as if on paper.
"""

import asyncio
import json
import os
import re
import sqlite3
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Page, expect

from tools.browser import PHONE, chromium, play
from tools.terminal import Terminal

PROGRAM = (sys.executable, "-m", "revolver_noir")
PATIENCE = 120  # seconds, for anything
TELEVISION = {"width": 1920, "height": 1080}
HALL = "2"  # its key in the console

Results = set[tuple[str, str]]  # the winner and the loser of each game
Grid = list[tuple[str, str, list[str]]]  # by row: a name, its tally, and its score against each other

_GRID_IN_PAGE = """(table) => [...table.tBodies[0].rows].map((row) => [
    row.querySelector("bdi").textContent,
    row.querySelector("b").textContent,
    [...row.querySelectorAll("td:not([data-lead=self])")].map((cell) => cell.textContent),
])"""


class PagePlayer:
    """Someone with a phone, who has scanned the wall's QR code."""

    def __init__(self, name: str, page: Page) -> None:
        self.name, self.page = name, page

    async def enter(self) -> None:
        await self.page.fill("#entering input", self.name)
        await self.page.click("#entering button")
        await self.page.locator("#grid [data-own]").wait_for()

    async def challenge(self, name: str) -> None:
        await self.page.locator(f"#grid [data-stage=unplayed][title*='{name}']").click()
        await self.page.locator("#invitation").wait_for()

    async def accept(self, name: str) -> None:
        await self.page.locator(f"#grid [data-stage=invited][title*='{name}']").click()

    async def hide(self) -> None:
        await play(self.page, "start", "hall")

    async def goes_first(self) -> bool:
        await self.page.locator("#energy").wait_for()
        return await self.page.locator("#table[data-call]").is_visible()

    async def hit_with_a_trap(self) -> None:
        await play(self.page, "set_trap")
        await play(self.page, "detonate", "hall")

    async def end_turn(self) -> None:
        await self._await_move()
        await play(self.page, "end_turn")

    async def shoot(self) -> None:
        await self._await_move()
        await play(self.page, "shoot", "hall")

    async def _await_move(self) -> None:
        await self.page.locator("#table[data-call]:not([data-offline])").wait_for()

    async def leave(self) -> None:
        await self.page.locator("#ending .leave").click()
        await self.page.locator("#grid [data-own]").wait_for()

    async def grid(self) -> Grid:
        return await grid_in(self.page, "#grid table")

    async def record(self) -> dict[str, bool]:
        """Whether they beat each opponent, by what this device has kept."""
        await self.page.click("#close-standings")
        await self.page.click("#open-record")
        await self.page.locator("#tallies li").first.wait_for()
        names = await self.page.locator("#tallies li b").all_inner_texts()
        scores = await self.page.locator("#tallies .score").all_inner_texts()
        return {name: figures_in(score) == "1-0" for name, score in zip(names, scores, strict=True)}


class ConsolePlayer:
    """Someone at a terminal, on its first run."""

    def __init__(self, name: str, home: Path, address: str) -> None:
        self.name, self._address = name, address
        own = {"REVOLVER_HOME": str(home), "REVOLVER_NO_DISCOVERY": "1", "TERM": "xterm-256color"}
        self._environment = {**os.environ, **own}
        self.terminal = Terminal([*PROGRAM, "--name", name], self._environment, (80, 24))
        asyncio.get_running_loop().add_reader(self.terminal.master, self.terminal.read, 0)

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self.terminal.master)
        self.terminal.kill()

    async def _see(self, pattern: str) -> re.Match[str]:
        for _ in range(PATIENCE * 10):
            await asyncio.sleep(0.1)
            if match := re.search(pattern, self.terminal.text):
                return match
        raise TimeoutError(f"{self.name} waited in vain for {pattern!r}:\n{self.terminal.text}")

    async def _at(self, pattern: str, keys: str) -> None:
        await self._see(pattern)
        await asyncio.sleep(0.5)  # the console drops a key that comes with its screen, as pressed too early
        self.terminal.press(keys)

    async def enter(self) -> None:
        await self._at(r"\[7\] Standings", "7")
        await self._at("address", f"{self._address}\r")
        await self._at(r"\[E\] Enter the standings", "e")
        await self._see(rf"{self.name} +0 won")

    async def _press_row(self, name: str) -> None:
        self.terminal.press((await self._see(rf"\[(\w)\] {name} +\d won"))[1].lower())

    async def challenge(self, name: str) -> None:
        await self._press_row(name)
        await self._see("to take up")

    async def accept(self, name: str) -> None:
        await self._press_row(name)
        await self._at(r"\[1\] Accept", "1")

    async def hide(self) -> None:
        await self._at("Choose the room where you start", HALL)

    async def goes_first(self) -> bool:
        await self._see("the toss")
        return "You win the toss" in self.terminal.text

    async def hit_with_a_trap(self) -> None:
        await self._at("YOUR MOVE", "t")
        await self._at("●○", f"d{HALL}")
        await self._see("No energy")

    async def end_turn(self) -> None:
        await self._await_move()
        self.terminal.press(" " if "No energy" in self.terminal.text else "  ")
        await self._see("their move")

    async def shoot(self) -> None:
        await self._await_move()
        self.terminal.press(f"s{HALL}")

    async def _await_move(self) -> None:
        await self._at(r"(?s)YOUR MOVE(?!.*Reconnecting(?!.*Connected again))", "")

    async def leave(self) -> None:
        await self._at("The replay is saved", "q")
        await self._see(rf"{self.name} +\d won")

    async def grid(self) -> Grid:
        rows = re.findall(r"([^\s\]]+) +(\d+) won, (\d+) lost(.*)", self.terminal.text)
        return [(name, f"{won}-{lost}", re.findall(r"\d+-\d+", cells)) for name, won, lost, cells in rows]

    async def record(self) -> dict[str, bool]:
        listing = await asyncio.create_subprocess_exec(
            *PROGRAM, "games", "--json", env=self._environment, stdout=asyncio.subprocess.PIPE
        )
        finished = json.loads((await listing.communicate())[0])["finished"]
        return {game["opponent"]: game["won"] for game in finished}


Player = PagePlayer | ConsolePlayer


class Laptop:
    """The server, as a process that can be killed."""

    def __init__(self, folder: Path) -> None:
        self.data, self.port = folder / "server", 0
        self._log = folder / "server.log"

    async def start(self) -> str:
        """Returns the wall's address, as the server tells it."""
        options = ("--host=127.0.0.1", f"--port={self.port}", f"--data={self.data}", "--no-discovery")
        with self._log.open("w") as log:
            self._process = await asyncio.create_subprocess_exec(*PROGRAM, "serve", *options, stderr=log)
        async with asyncio.timeout(PATIENCE):
            while not (told := re.search(r"http://\S+:(\d+)/#wall", self._log.read_text())):
                await asyncio.sleep(0.1)
        self.port = int(told[1])
        return told[0]

    async def kill(self) -> None:
        self._process.kill()
        await self._process.wait()

    def results(self) -> list[tuple[str, str]]:
        """Of every game in the database. One that has no winner is in the list too, and spoils it."""
        with closing(sqlite3.connect(self.data / "games.sqlite3")) as database:
            games = database.execute(
                "SELECT winner, host.name, guest.name FROM games"
                " LEFT JOIN players host ON host.id = player0 LEFT JOIN players guest ON guest.id = player1"
            ).fetchall()
        return [{0: (host, guest), 1: (guest, host)}.get(winner, ("", "")) for winner, host, guest in games]


def figures_in(score: str) -> str:
    """In ASCII, whatever the language."""
    return "-".join(str(int(figure)) for figure in re.findall(r"\d+", score))


async def grid_in(page: Page, selector: str) -> Grid:
    rows = await page.locator(selector).evaluate(_GRID_IN_PAGE)
    return [(name, figures_in(tally), [figures_in(cell) for cell in cells]) for name, tally, cells in rows]


def grid_of(results: Results, names: Sequence[str]) -> Grid:
    def row(name: str) -> tuple[str, str, list[str]]:
        wins = [(name, other) in results for other in names if other != name]
        return name, f"{sum(wins)}-{len(wins) - sum(wins)}", ["1-0" if won else "0-1" for won in wins]

    return [row(name) for name in names]


def rounds_of(players: Sequence[Player]) -> Iterator[list[tuple[Player, Player]]]:
    """One player keeps their place while the others go round. With an odd number, each sits out once."""
    circle: list[Player | None] = [*players, *[None] * (len(players) % 2)]
    for _ in range(len(circle) - 1):
        pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        yield [(one, other) for one, other in pairs if one and other]
        circle.insert(1, circle.pop())


async def begin(host: Player, guest: Player) -> tuple[Player, Player]:
    """Plays up to the first hit. Whoever wins the toss will win the game, and is returned first."""
    await host.challenge(guest.name)
    await guest.accept(host.name)
    await asyncio.gather(host.hide(), guest.hide())
    winner, loser = (host, guest) if await host.goes_first() else (guest, host)
    await winner.hit_with_a_trap()
    return winner, loser


async def finish(winner: Player, loser: Player) -> None:
    await winner.end_turn()
    await loser.end_turn()
    await winner.shoot()
    await asyncio.gather(winner.leave(), loser.leave())


async def game_night(
    folder: Path,
    browser: Browser,
    phones: dict[str, str],
    consoles: Sequence[str],
) -> Results:
    """`phones` has each one's name and language. The server crashes in the middle of the middle round."""
    faults: list[str] = []
    async with AsyncExitStack() as stack:

        async def visit(link: str, **device: Any) -> Page:
            context = await stack.enter_async_context(await browser.new_context(**device))
            context.set_default_timeout(PATIENCE * 1000)
            context.on("weberror", lambda error: faults.append(str(error.error.stack)))
            page = await context.new_page()
            await page.goto(link.replace("127.0.0.1", "den.local"))
            return page

        laptop = Laptop(folder)
        wall_address = await laptop.start()
        stack.push_async_callback(laptop.kill)
        wall = await visit(wall_address, viewport=TELEVISION)
        await wall.get_by_text("Nobody is in the standings yet.").wait_for()
        way_in = await wall.locator("#wall .qr[data-link]").get_attribute("data-link") or ""
        address = f"127.0.0.1:{laptop.port}"
        players: list[Player] = []
        for name, locale in phones.items():
            players.append(
                PagePlayer(name, await visit(way_in, **PHONE, locale=locale, reduced_motion="reduce"))
            )
        for name in consoles:
            players.append(stack.enter_context(closing(ConsolePlayer(name, folder / name, address))))
        await asyncio.gather(*(player.enter() for player in players))

        paper: Results = set()
        rounds = list(rounds_of(players))
        for number, pairs in enumerate(rounds):
            games = await asyncio.gather(*(begin(*pair[:: -1 if number % 2 else 1]) for pair in pairs))
            hit = wall.locator("#wall-games li:has(.lives svg:not([data-on]))")
            await expect(hit).to_have_count(len(games), timeout=PATIENCE * 1000)
            if number == len(rounds) // 2:
                await wall.screenshot(path=folder / "wall-at-the-crash.png")
                await laptop.kill()
                await wall.locator("#wall-trouble:not(:empty)").wait_for()
                await laptop.start()
                print("The server was killed, and has started again.")
            await asyncio.gather(*(finish(*game) for game in games))
            paper |= {(winner.name, loser.name) for winner, loser in games}
            print(
                f"Round {number + 1}: " + ", ".join(f"{one.name} beat {other.name}" for one, other in games)
            )

        await check_agreement(paper, laptop, wall, players)
        await wall.screenshot(path=folder / "wall-at-the-end.png")
        assert faults == [], faults
        return paper


async def check_agreement(paper: Results, laptop: Laptop, wall: Page, players: Sequence[Player]) -> None:
    assert sorted(laptop.results()) == sorted(paper), "the database differs"
    for _ in range(PATIENCE):  # the last result may still be on its way
        grids = {"the wall": await grid_in(wall, "#wall-league table")}
        grids |= {player.name: await player.grid() for player in players}
        expected = grid_of(paper, [name for name, *_ in grids["the wall"]])
        if len(expected) == len(players) and all(grid == expected for grid in grids.values()):
            break
        await asyncio.sleep(1)
    else:
        raise AssertionError(f"expected {expected}, and saw {grids}")
    for player in players:
        own = {other.name: (player.name, other.name) in paper for other in players if other is not player}
        assert await player.record() == own, f"{player.name}'s own record differs"


async def main(folder: Path) -> None:
    phones = {"Ada": "en", "مریم": "fa", "Cy": "en", "Dara": "fa", "Eve": "en"}
    async with chromium() as browser:
        results = await game_night(folder, browser, phones, ["Bo", "Fay", "Gus"])
    print(f"The wall, all eight devices and the database agree on {len(results)} games.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(tempfile.mkdtemp(dir=sys.argv[1]) if sys.argv[1:] else temporary)))
