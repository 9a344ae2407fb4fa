"""A browser's storage when it is crowded, full, refused or damaged."""

import json

import pytest
from playwright.async_api import expect

from tests.support.browser import (
    DUEL,
    OPENING,
    SEATS,
    hold,
    in_module,
    press,
    rows,
    saved_seats,
    seat_of,
    seated,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

SAVE_SEATS = "({ saveSeat }, seats) => seats.forEach((seat) => saveSeat(seat))"
FILL_UP = """() => {
    for (let size = 2 ** 22, part = 0; size >= 1; size /= 2) {
        try { for (;;) localStorage.setItem(`other ${part++}`, "x".repeat(size)) } catch {}
    }
}"""
STORE_RESULTS = """async (lists) => {
    const opening = indexedDB.open("revolver-noir");
    await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
    const transaction = opening.result.transaction("results", "readwrite");
    for (const [key, list] of Object.entries(lists)) transaction.objectStore("results").put(list, key);
    await new Promise((oncomplete) => Object.assign(transaction, { oncomplete }));
}"""


def made_up(count, **fields):
    return [{"server": "another", "code": f"{n:05}", "token": "ab" * 24, **fields} for n in range(count)]


async def test_no_seat_against_a_person_gives_way_to_a_cap_or_to_age(visit, wire):
    ada, _ = await wire.table("hall hall")
    page = await visit(wire.port)
    await hold(page, seat_of(ada))
    friends = [*made_up(60, opponent="Cy"), *made_up(60, token="cd" * 24, endedAt=1)]
    practice = made_up(60, token="ef" * 24, strength=1)
    await in_module(page, "storage/seats.js", SAVE_SEATS, friends + practice)
    seats = await saved_seats(page)
    assert [seat["code"] for seat in seats if "strength" in seat] == [f"{n:05}" for n in range(59, 9, -1)]
    assert len(seats) == 1 + len(friends) + 50
    await page.reload()
    await expect(rows(page, "games")).to_contain_text(["Against Bo"])


async def test_practice_makes_room_for_a_friend_in_a_full_storage(visit, wire):
    ada = await wire.enter(type="create", name="Ada")
    page = await visit(wire.port, f"/#{ada.code}")
    await in_module(page, "storage/seats.js", SAVE_SEATS, made_up(10, strength=1))
    await page.evaluate(FILL_UP)
    await page.fill("#name", "Bo")
    await press(page, "Join")
    await expect(page.locator("#headline")).to_have_text("Hide")
    codes = [seat["code"] for seat in await saved_seats(page)]
    assert (codes[:2], "00000" in codes) == ([ada.code, "00009"], False)


async def test_a_seat_that_cannot_be_stored_is_not_said_to_be_kept(visit, wire):
    ada, _ = await seated(visit, wire, before=f"({FILL_UP})()")
    await press(ada, "Menu")
    await expect(ada.locator("#menu-note")).to_contain_text("your seats last only as long as this tab")
    await press(ada, "Leave")
    await expect(ada.locator("#storage-note")).to_contain_text("storage is full")
    await expect(rows(ada, "games")).to_contain_text(["Against Bo"])


@pytest.mark.parametrize("damage", ["cut short", "one seat"])
async def test_damaged_seats_are_named_and_set_aside_before_the_next_is_saved(visit, wire, damage):
    page = await visit(wire.port)
    sound = made_up(1)
    text = json.dumps([*sound, {"code": "K7QMX", "token": "cd" * 24}])
    text = text[:-5] if damage == "cut short" else text
    await page.evaluate("([key, text]) => localStorage.setItem(key, text)", [SEATS, text])
    await page.reload()
    await expect(page.locator("#storage-note")).to_contain_text("damaged")
    await press(page, "Play the computer")
    await page.get_by_role("button", name="Level 1").click()
    await expect(page.locator("#headline")).to_have_text("Hide")
    assert (await saved_seats(page))[1:] == ([] if damage == "cut short" else sound)
    assert await page.evaluate("(key) => localStorage[key]", f"{SEATS}.damaged.1") == text


async def test_stored_results_regroup_by_name_and_damaged_ones_are_named_and_stay(visit, wire):
    ada, _ = await seated(visit, wire, OPENING + DUEL)
    await expect(ada.locator("#tally")).to_have_text("All time: 1 won, 0 lost")
    result = {"won": False, "hinted": False, "turns": 3, "endedAt": 1_700_000_000}
    names = {"friend p1": "P1", "friend p۱": "P۱", "friend bo": "bo", "friend boㅤ": "Bo\u3164"}
    lists = {key: [{**result, "key": key, "opponent": {"name": name}}] for key, name in names.items()}
    await ada.evaluate(STORE_RESULTS, {**lists, "friend BO": [None, {"key": "cut"}], "level 1": "?"})
    await ada.reload()  # which keeps the game against Bo again
    await expect(ada.locator("#tally")).to_have_text("All time: 1 won, 2 lost")
    await press(ada, "Leave", "Your record")
    await expect(ada.locator("#tallies .score")).to_have_text(["1 won, 2 lost", "0 won, 2 lost"])
    await expect(ada.locator("#record-note")).to_contain_text("damaged, and left out: 3")
