"""The browser client on a slow phone: its CPU slowed four times, and 20 ms from the server and back.

python -m benchmarks.browser
"""

import asyncio
import json
import statistics
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Locator, Page
from websockets.asyncio.client import connect

from benchmarks.servers import game_server
from revolver_client.net.connection import Connection
from revolver_client.net.session import Session
from revolver_shared.address import Address
from revolver_shared.wire.actions import Action
from tools.browser import PHONE, action_button, chromium, play, room_button

ROUND_TRIP, SLOWED = 0.020, 4
LOADS, TURNS = 7, 34
RECORDS = (10, 10_000)  # the first is the baseline

# From the tap until the frame after the page has changed as `isDone` asks.
TIMER = """
    window.afterFrame = () => new Promise((then) => requestAnimationFrame(() => setTimeout(then)));
    window.once = (isDone) => new Promise((then) => {
        const watch = new MutationObserver(() => isDone() && (watch.disconnect(), then()));
        watch.observe(document, { attributes: true, childList: true, subtree: true });
    }).then(afterFrame).then(() => performance.now());
    addEventListener("pointerup", ({ timeStamp }) => { window.tapped = timeStamp }, true);
    window.usable = once(() => document.querySelector("#home:not([hidden]), pre"));
"""
AIM = """async (target, selector) => {
    const text = () => document.querySelector(selector).textContent;
    const before = text();
    const { x, y } = target.getBoundingClientRect();
    once(() => text() !== before).then((at) => console.log(at - tapped));
    await afterFrame();
    return [x + 10, y + 10];
}"""

# Keeps copies of one real game, each against one of a hundred friends, in the page's own way.
FILL_THE_RECORD = """async ([{ record, house }, count]) => {
    const scripts = document.querySelector("script[src]").src;
    const { keepGame } = await import(new URL("storage/finished_games.js", scripts));
    const keep = (n) => {
        record.steps.at(-1).decks[1].name = `Friend ${n % 100}`;
        const copy = { ...structuredClone(record), ended_at: record.ended_at - n * 3600, winner: n % 2 };
        return keepGame({ server: "bench", code: String(n), seat: 0, record: copy, house });
    };
    for (let n = 0; n < count; n++) await keep(n);
}"""


class SlowNetwork:
    """Delays each byte, and a new connection by its handshake. It counts what the server sends."""

    def __init__(self, port: int) -> None:
        self._port, self.sent = port, 0

    async def relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(ROUND_TRIP)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(self._pass(reader, far_writer, False), self._pass(far_reader, writer, True))

    async def _pass(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, counts: bool) -> None:
        later = asyncio.get_running_loop().call_later
        while data := await reader.read(65536):
            self.sent += len(data) * counts
            later(ROUND_TRIP / 2, writer.write, data)
        later(ROUND_TRIP / 2, writer.close)


async def slow_phone(browser: Browser, locale: str = "en") -> Page:
    page = await browser.new_page(**PHONE, locale=locale)
    await page.add_init_script(TIMER)
    await slow_down(page)
    return page


async def slow_down(page: Page) -> None:
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})


async def cold_loads(browser: Browser, link: str) -> str:
    waits = []
    for _ in range(LOADS):
        page = await slow_phone(browser)
        await page.goto(link)
        waits.append(await page.evaluate("() => usable"))
        await page.close()
    return f"median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms"


async def timed_tap(target: Locator, changes: str) -> float:
    """Playwright's own scripts would run on the slowed CPU too, so none runs until the frame is drawn."""
    page = target.page
    x, y = await target.evaluate(AIM, changes)
    async with page.expect_console_message() as told:
        await page.touchscreen.tap(x, y)
    return float((await told.value).text)


def spread(waits: list[float]) -> str:
    p99 = statistics.quantiles(waits, n=100, method="inclusive")[-1]
    return f"median {statistics.median(waits):.0f} ms, p99 {p99:.0f} ms, of {len(waits)}"


async def bare_taps(browser: Browser, link: str) -> str:
    page = await slow_phone(browser)
    await page.goto(link)
    await page.evaluate("() => addEventListener('click', ({ target }) => target.append('.'))")
    return spread([await timed_tap(page.locator("pre"), "pre") for _ in range(3 * TURNS)])


async def open_table(port: int) -> tuple[Session, Callable[[Action], None]]:
    """Returns the host, and a way to play its next action."""
    host = await Session.open(
        await Connection.dial(Address("127.0.0.1", port)), {"type": "create", "name": "Ada"}
    )
    host.start(lambda _: None)
    numbers = count(1)
    return host, lambda action: host.send({"type": "act", "n": next(numbers), "action": action.to_json()})


async def play_a_game(browser: Browser, port: int, page_at: str, network: SlowNetwork, locale: str) -> None:
    host, host_plays = await open_table(port)
    page, network.sent = await slow_phone(browser, locale), 0
    await page.goto(f"{page_at}#{host.greeting['code']}")
    await page.fill("#name", f"Bo {locale}")
    await page.tap("#join")
    await play(page, "start", "hall")
    host_plays(Action("start", "basement"))
    await page.wait_for_selector(".player[data-active]")
    choices, answers = [], []
    for turn in range(TURNS):
        if turn or await page.locator(".player.theirs[data-active]").count():
            host_plays(Action("end_turn"))
        await page.wait_for_selector("[data-call]")
        for room in ("bedroom", "hall"):
            choices.append(await timed_tap(action_button(page, "move"), "#prompt"))
            answers.append(await timed_tap(room_button(page, room), "#log"))
            if len(answers) == 1:
                print(f"Sent from the link to the first move, {locale}: {network.sent / 1000:.1f} KB")
        choices.append(await timed_tap(action_button(page, "end_turn"), "#prompt"))
        answers.append(await timed_tap(page.locator("#confirm"), "#log"))
    print(f"Tap to redraw, choosing, {locale}:", spread(choices))
    print(f"Tap to redraw, with the server's answer, {locale}:", spread(answers))
    await page.close()
    await host.close()


async def finished_game(port: int) -> Any:
    """The frame with the record of a game that is resigned at once."""
    async with connect(f"ws://127.0.0.1:{port}/v1", proxy=None) as socket:
        for request, answer in [
            ({"type": "create", "name": "Ada", "opponent": "easy"}, "update"),
            ({"type": "act", "n": 1, "action": {"kind": "resign"}}, "update"),
            ({"type": "record"}, "record"),
        ]:
            await socket.send(json.dumps(request))
            while (frame := json.loads(await socket.recv()))["type"] != answer:
                pass
    for computers in ("computer", "strength"):
        frame["record"].pop(computers, None)
    return frame


async def record_lists(browser: Browser, link: str, game: Any, games: int) -> str:
    page = await browser.new_page(**PHONE)
    await page.add_init_script(TIMER)
    await page.goto(link)
    await page.evaluate(FILL_THE_RECORD, [game, games])
    await slow_down(page)
    waits = []
    for _ in range(LOADS):
        await page.goto(link)
        await page.wait_for_selector("#lobby-note:not(:empty)")
        waits.append(await timed_tap(page.locator("#open-record"), "#results"))
        await page.go_back()
    await page.close()
    return f"median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms"


async def main(data: Path) -> None:
    with game_server(data) as server:
        print(f"An empty server: {server.bytes_in_memory / 1e6:.1f} MB")
        network = SlowNetwork(server.port)
        async with chromium() as browser, await asyncio.start_server(network.relay, "127.0.0.1", 0) as relay:
            page_at = f"http://den.local:{relay.sockets[0].getsockname()[1]}/"
            print("Link to a usable page, baseline:", await cold_loads(browser, f"{page_at}healthz"))
            print("Link to a usable page:", await cold_loads(browser, f"{page_at}#K7QMX"))
            print("The first screen, with no invitation:", await cold_loads(browser, page_at))
            print(f"An empty server that has served the page: {server.bytes_in_memory / 1e6:.1f} MB")
            print("Tap to redraw, baseline:", await bare_taps(browser, f"{page_at}healthz"))
            for locale in ("en", "fa"):
                await play_a_game(browser, server.port, page_at, network, locale)
            game = await finished_game(server.port)
            for games in RECORDS:
                print(
                    f"Tap to a record of {games:,} games:", await record_lists(browser, page_at, game, games)
                )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
