"""`v2` is one evening's play: a server's database, Ada's files, and Maryam's browser. All of it still opens.

The samples were saved from real games, and never change. Only the folder of Ada's files and the server's port
were replaced, by the usual ones. `answers.json` has what that server sent to each seat that resumed.
These tests use only what a user touches, so that they outlast any change to the code behind it.
"""

import json
import os
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.browser import Visits
from tests.support.processes import free_port
from tests.support.wire import Wire
from tools.browser import LAPTOP, chromium, find_chromium

V2 = Path(__file__).with_name("v2")
ANSWERS = json.loads((V2 / "answers.json").read_text("utf-8"))
SAVED_AT = 1_798_703_000  # just after the last game
A_TIME_THAT_EVENING = re.compile(r"\b1798702\d{3}")  # in seconds, or the start of one in smaller units

FILL_BROWSER = """async (stored) => {
    const done = (request) => new Promise((onsuccess) => Object.assign(request, { onsuccess }));
    Object.assign(localStorage, stored.localStorage);
    for (const { name, version, stores } of stored.indexedDB) {
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => {
            for (const [store, entries] of Object.entries(stores)) {
                const made = opening.result.createObjectStore(store);
                for (const [key, value] of entries) made.put(value, key);
            }
        };
        await done(opening);
        opening.result.close();
    }
}"""


@pytest.fixture
def server(processes, tmp_path):
    """Unpacks the samples as if they had been saved an hour ago, and serves the database."""
    port, shift = free_port(), int(time.time()) - 3600 - SAVED_AT
    for sample in filter(Path.is_file, V2.rglob("*")):
        text = sample.read_text("utf-8").replace("127.0.0.1:8765", f"127.0.0.1:{port}")
        text = A_TIME_THAT_EVENING.sub(lambda found: str(int(found[0]) + shift), text)
        copy = tmp_path / sample.relative_to(V2)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if sample.suffix == ".sql":
            with closing(sqlite3.connect(copy.with_suffix(".sqlite3"))) as db:
                db.executescript(text)
        else:
            copy.write_bytes(text.encode())
    index = json.loads((tmp_path / "home/replay-index.json").read_bytes())
    for name, (_, changed_ns, _) in index["files"].items():  # or else the index would count as stale
        os.utime(tmp_path / "home/replays" / name, ns=(changed_ns, changed_ns))
    return processes.server(port=port, data="server")


def like(new, old):
    """`new` without the fields that `old` lacks, since the protocol may grow."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: like(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [like(*pair) for pair in zip(new, old, strict=True)]
    return new


async def resumed(wire, name):
    return await wire.enter(type="resume", code=ANSWERS[name]["code"], token=ANSWERS[name]["token"])


async def test_every_seat_is_told_its_game_chat_and_offer_as_before(server):
    async with Wire(server.port) as wire:
        for name, seat in ANSWERS.items():
            client = await resumed(wire, name)
            for frame in seat["frames"][2:]:
                await client.next(frame["type"])
            told = {frame["type"]: frame for frame in map(json.loads, client.frames)}
            for frame in seat["frames"]:
                frame.get("view", {}).get("clock", {}).pop("left", None)
                assert like(told[frame["type"]], frame) == frame, name


async def test_the_stored_games_go_on(server):
    async with Wire(server.port) as wire:
        lea = await resumed(wire, "lesson")
        assert (await lea.act("move", "foyer"))["view"]["you"]["room"] == "foyer"

        lobby = await (await wire.connect()).ask(type="tables")
        assert {(table["name"], table["clock"]) for table in lobby["open"]} == {("Ada", 180), ("مریم", None)}
        guest = await wire.enter(type="join", code=ANSWERS["open"]["code"], name="Jo")
        assert guest.view["opponent"]["name"] == "Ada"

        cy = await resumed(wire, "offered")
        await cy.send(type="rematch", wait=True)
        await cy.next("seated")
        assert (await cy.next("update"))["view"]["score"] == [1, 0]

        maryam = await resumed(wire, "page hinted")
        await maryam.act("resign")
        await maryam.send(type="record")
        assert (await maryam.next("record"))["record"]["hinted"]


async def test_a_series_is_followed_from_its_first_seat_and_keeps_its_chat(server):
    async with Wire(server.port) as wire:
        bo = await resumed(wire, "series 1")
        for following in ("series 2", "series 3"):
            await bo.send(type="rematch")
            assert (await bo.next("seated"))["token"] == ANSWERS[following]["token"]
        await bo.send(type="chat", text="back again")
        await bo.next("chat")
        log = await (await resumed(wire, "series 3")).next("chat_log")
    assert [line["text"] for line in log["lines"]] == [
        *("good luck", "سلام، موفق باشی", "again!"),
        *("second game", "one each"),
        *("the decider", "are you there?", "back again"),
    ]
    assert log["said"] == 8


def test_the_list_of_games_and_the_record(server, processes):
    def listed():
        status, output = processes.run("games", "--json")
        assert status == 0, output
        return json.loads(output)

    games = listed()
    assert {game["code"]: game["opponent"] for game in games["unfinished"]} == {
        "QXUGR": "Eve",
        "67GFE": "Gus",
        "KKXEA": "Bo",
        "MWM6W": None,
        "XTX9H": "Computer",
    }
    assert [(game["opponent"], game["won"], game["turns"]) for game in games["finished"]] == [
        ("The computer, level 2", False, 6),
        ("Di", False, 3),
        ("Cy", True, 4),
        ("Bo", False, 4),
        ("Bo", True, 3),
    ]
    assert {tally["opponent"]: (tally["won"], tally["lost"]) for tally in games["tally"]} == {
        "Di": (0, 1),
        "Cy": (1, 0),
        "Bo": (1, 1),
        "The computer, level 2, with hints": (0, 1),
    }
    assert listed()["tally"] == games["tally"]


@pytest.mark.parametrize(
    ("code", "phrases"),
    [
        ("KKXEA", ["You set a trap in the Library", "good luck", "are you there?", "1 won, 1 lost"]),
        ("67GFE", ["You set a trap in the Bedroom", "nice house"]),  # Ada is its host
        ("XTX9H", ["You set a trap in the Basement"]),  # practice
        ("WQVWM", ["Di wins", "Di wants a rematch"]),
        ("77GQ3", ["You win", "Your offer of a rematch waits"]),
    ],
)
def test_a_saved_seat_resumes(server, processes, code, phrases):
    ada = processes.terminal("resume", code, "--plain", is_first_run=True)
    for phrase in phrases:
        ada.until(lambda phrase=phrase: phrase in ada.written)


async def test_the_settings_give_the_name_and_the_last_server(server, processes):
    ada = processes.piped("join", "JCTPC")
    ada.expect("مریم")
    async with Wire(server.port) as wire:
        players = (await wire.enter(type="watch", code="JCTPC")).view["players"]
    assert [player["name"] for player in players] == ["مریم", "Ada"]


def test_a_replay_is_shown_with_its_analysis(processes):
    status, output = processes.run("replay", V2 / "home/replays/2026-12-31-JUXYG.json")
    assert status == 0, output
    for phrase in ("Bo detonates a trap in the Hall", "Bo wins", "62%"):
        assert phrase in output


@pytest.mark.skipif(not find_chromium(), reason="needs Chromium on the PATH")
async def test_a_browser_keeps_its_settings_seats_and_record(server, tmp_path):
    async with chromium() as browser:
        visits = Visits(browser)
        page = await visits(
            server.port, "/healthz", device=LAPTOP
        )  # of the page's origin, but no script runs
        await page.evaluate(FILL_BROWSER, json.loads((tmp_path / "browser.json").read_bytes()))
        first_screen = page.url.removesuffix("healthz")

        def shown(text):
            return page.get_by_text(text).locator("visible=true").first

        await page.goto(first_screen)
        await expect(page.locator("html")).to_have_attribute("lang", "fa")
        await page.get_by_role("button", name="English").click()
        await expect(page.get_by_label("Name", exact=True)).to_have_value("مریم")
        for game in ("Against Hal", "JCTPC", "Against Ivy", "The computer, level 2"):
            await expect(shown(game)).to_be_visible()

        await shown("Against Hal").click()
        for text in ("You set a trap in the Balcony", "well played", "last chance", "2 won, 0 lost"):
            await expect(page.locator("body")).to_contain_text(text)
        await page.get_by_role("button", name="Menu", exact=True).click()
        await expect(page.get_by_label("Sound")).not_to_be_checked()

        await page.goto("about:blank")
        await page.goto(first_screen)
        await page.get_by_role("button", name="Your record").click()
        results = page.get_by_role("region", name="Finished games").get_by_role("button")
        await expect(results).to_contain_text(["level 1", re.compile("level 3.*hints"), "Ivy", "Hal", "Hal"])
        server.kill()  # so the replay can only come from the browser
        await results.nth(2).click()
        await expect(shown("Ivy")).to_be_visible()
        await page.get_by_role("button", name="Ivy's trap hit in the Hall").click()
        await expect(page.locator("body")).to_contain_text("Ivy detonates a trap in the Hall")
        assert visits.faults == []
