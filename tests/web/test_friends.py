"""Three friends on one server, two at consoles and one on a phone. No two are ever connected at once."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import rows
from tools.browser import play

pytestmark = pytest.mark.asyncio(loop_scope="session")

# What each does at each visit. The hunter lands a trap and a shot, and the prey only ends its turns.
HUNTER = (["start hall"], ["set_trap", "detonate hall", "end_turn"], ["shoot hall"])
PREY = (["start hall"], ["end_turn"], ["end_turn"])
QUITTER = (["resign"],)


class Console:
    def __init__(self, name, processes, address):
        self.name, self._processes, self._address = name, processes, address

    def run(self, *arguments, lines=()):
        typed = "".join(f"{line}\n" for line in (*lines, "quit"))
        status, output = self._processes.run(*arguments, typed=typed, user=self.name)
        assert status == 0, output
        return output

    def open_table(self):
        self.run("host", "--server", self._address, "--open", "--name", self.name)

    async def join(self):
        self.run("join", self._address, "--name", self.name)

    async def take_move(self, opponent, moves):
        games = json.loads(self.run("games", "--json"))["unfinished"]
        if codes := [game["code"] for game in games if game["opponent"] == opponent and game["your_move"]]:
            self.run("resume", *codes, lines=moves.pop(0))
        return bool(codes)

    def tally(self):
        return {each["opponent"]: each["won"] for each in json.loads(self.run("games", "--json"))["tally"]}


class Phone:
    def __init__(self, name, page):
        self.name, self._page, self._home = name, page, page.url

    async def join(self):
        await self._page.goto(self._home)
        await self._page.fill("#name", self.name)
        await rows(self._page, "open").click()
        await expect(self._page.locator("#table")).to_be_visible()
        await self._page.goto("about:blank")

    async def take_move(self, opponent, moves):
        """It is asked only when the other player has no move, so it must have one."""
        page = self._page
        await page.goto(self._home)
        await rows(page, "games").filter(has_text=re.compile(f"{opponent}.*Your move", re.S)).click()
        for line in moves.pop(0):
            await play(page, *line.split())
        await page.locator("#prompt[data-sending]").wait_for(state="detached")
        await page.goto("about:blank")
        return True


async def test_they_find_each_other_play_across_a_restart_and_keep_score(processes, visit):
    server = processes.server()
    ada, bo = (Console(name, processes, server.address) for name in ("Ada", "Bo"))
    page = await visit(server.port)
    cy = Phone("Cy", page)
    await page.goto("about:blank")

    games = [(ada, bo, PREY, QUITTER), (bo, cy, QUITTER, PREY), (ada, cy, PREY, HUNTER)]
    for host, guest, *_ in games:
        host.open_table()
        await guest.join()
    server.kill()
    processes.server(port=server.port)

    for host, guest, *scripts in games:
        moves = [list(script) for script in scripts]
        decisive = moves[1 - scripts.index(PREY)]
        while decisive:
            if not await host.take_move(guest.name, moves[0]):
                assert await guest.take_move(host.name, moves[1])

    assert (ada.tally(), bo.tally()) == ({"Bo": 1, "Cy": 0}, {"Ada": 0, "Cy": 0})
    await page.goto(f"http://den.local:{server.port}/")
    await expect(rows(page, "games")).to_contain_text(["Over"])
    await page.get_by_role("button", name="Your record").click()
    await expect(rows(page, "results")).to_have_text(
        [re.compile("Ada.*Won", re.S), re.compile("Bo.*Won", re.S)]
    )
