"""Players in a real browser."""

import json

from playwright.async_api import expect

from tests.support.games import steps
from tools.browser import PHONE, play

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

# Seat 0 hits with a trap, and then with a shot.
OPENING = "A start hall; B start hall;"
DUEL = "A set_trap, detonate hall, end_turn; B end_turn; A shoot hall"

# Sockets that are opened from now on hear nothing.
DEAF_SOCKETS = """() => {
    WebSocket.prototype.addEventListener = function (type, ...rest) {
        if (type !== "message") EventTarget.prototype.addEventListener.call(this, type, ...rest);
    };
}"""

# The page misses every greeting and update from now on.
DEAF_TO_SEATS = """() => {
    const { parse } = JSON;
    JSON.parse = (text) => /^{"type": ?"(seated|update)"/.test(text) ? { type: "pong" } : parse(text);
}"""

SEATS = "revolver-noir.v1.seats"


class Visits:
    """Each call is a new visitor, with a browser profile of their own."""

    def __init__(self, browser):
        self.browser = browser
        self.faults = []

    async def __call__(self, port, path="/", host="den.local", device=PHONE, before=None, **options):
        context = await self.browser.new_context(**{**device, "reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        if before:
            await context.add_init_script(before)
        page = await context.new_page()
        await page.goto(f"{'https' if options.get('ignore_https_errors') else 'http'}://{host}:{port}{path}")
        return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def rows(page, section):
    """The buttons of a list: `games`, `lately`, `open`, `playing` or `results`."""
    return page.locator(f"#{section} li > button:first-child")


def marked(page, mark):
    """The rooms of the house that have that attribute."""
    return page.locator(f".room[{mark}]").evaluate_all("(rooms) => rooms.map(({ value }) => value)")


async def press(page, *names):
    for name in names:
        await button(page, name).click()


async def say(player, text):
    """The player is a page, or a bare socket."""
    if hasattr(player, "locator"):
        await player.get_by_label("Message").fill(text)
        await player.keyboard.press("Enter")
    else:
        await player.send(type="chat", text=text)
        await player.next("chat")


def frames_sent_by(page):
    """A list that grows by each frame that the page sends from now on, on a new socket."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame))))
    return sent


async def saved_seats(page):
    return json.loads(await page.evaluate("(key) => localStorage[key] ?? '[]'", SEATS))


async def hold(page, *seats, name=None):
    """Gives the browser these seats, as if it had played them."""
    server = await page.evaluate("async () => (await (await fetch('server.json')).json()).id")
    text = json.dumps([{"server": server, **seat} for seat in seats])
    await page.evaluate("([key, text]) => localStorage.setItem(key, text)", [SEATS, text])
    if name:
        await page.fill("#name", name)
        await page.locator("#name").blur()
    await page.reload()


def seat_of(client, **seen):
    return {"code": client.code, "token": client.seated["token"], **seen}


async def in_module(page, path, function, argument=None):
    """Calls a JavaScript function with one of the page's modules, and the argument."""
    url = f"new URL({path!r}, document.querySelector('script[src]').src)"
    return await page.evaluate(f"async (argument) => ({function})(await import({url}), argument)", argument)


async def open_table(page, name="Ada", clock=0, notebook=True, who="link"):
    """Returns its code."""
    await page.fill("#name", name)
    await page.click("#play-friend")
    await page.check(f"[name=who][value={who}]")
    await page.check(f"[name=clock][value='{clock}']")
    await page.set_checked("[name=notebook]", notebook)
    await page.click("#terms .primary")
    await expect(page.locator("#invitation")).to_be_visible()
    return await page.inner_text("#table-code")


async def join(page, name="Bo"):
    await page.fill("#name", name)
    await page.click("#join")
    await expect(page.locator("#table")).to_be_visible()


async def seated(visit, wire, script=OPENING, port=None, clock=0, **options):
    """Ada in a browser, who goes first, against Bo on a bare socket."""
    ada = await visit(port or wire.port, **options)
    bo = await wire.enter(type="join", code=await open_table(ada, clock=clock), name="Bo")
    await duel((ada, bo), script)
    return ada, bo


async def duel(players, script):
    """Each player is a page, or a bare socket, which is kept up to date."""
    for seat, action in steps(script):
        player, other = players[seat], players[1 - seat]
        if hasattr(player, "locator"):
            await play(player, *action)
        else:
            assert (await player.act(*action))["type"] == "update"
        if hasattr(other, "websocket"):
            await other.next("update")
