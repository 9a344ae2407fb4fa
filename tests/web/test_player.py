"""The page as a player: names, devices, challenges, what waits, and a record that catches up."""

import json
import re

import pytest
from playwright.async_api import expect

from revolver_server.store.players import StoredLink
from revolver_shared.wire.protocol import token_hash
from revolver_web.site import site
from tests.support.browser import (
    DUEL,
    OPENING,
    button,
    duel,
    frames_sent_by,
    hold,
    in_module,
    join,
    open_table,
    press,
    rows,
    saved_seats,
    seat_of,
    seated,
)
from tests.support.looks import looks_right
from tests.support.ntfy import StandIn
from tests.support.relay import Relay
from tests.support.wire import eventually, sit

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_SOUNDS = """window.sounds = 0;
    window.AudioContext = class extends AudioContext {
        get state() { window.sounds += 1; return "suspended" }
    }"""
DEAF_AFTER_ONE_ADOPTION = """if (location.host && !sessionStorage.heard) {
    const { parse } = JSON;
    JSON.parse = (text) => {
        if (text.startsWith('{"type":"adopted"')) sessionStorage.heard = window.isDeaf = true;
        return window.isDeaf && text.startsWith('{"type"') ? { type: "pong" } : parse(text);
    };
}"""


async def key_of(page):
    return json.loads(await page.evaluate("() => localStorage['revolver-noir.v1.keys']"))[0]


async def second_tab(page, fragment=""):
    tab = await page.context.new_page()
    await tab.goto(page.url.partition("#")[0] + fragment)
    return tab


async def tallies_of(page):
    await press(page, "Your record")
    return page.locator("#tallies li")


@pytest.mark.parametrize("guest", ["Ada", "Bo"])
async def test_two_tabs_play_each_other_and_each_has_its_own_result(visit, wire, guest):
    first = await visit(wire.port)
    second = await second_tab(first, f"#{await open_table(first)}")
    await expect(button(second, "Go back to the host's seat")).to_be_visible()
    await join(second, guest)
    await first.reload()
    await duel((first, second), OPENING + DUEL)
    scores = ("1 won, 1 lost",) * 2 if guest == "Ada" else ("1 won, 0 lost", "0 won, 1 lost")
    for tab, score in zip((first, second), scores, strict=True):
        await tab.reload()
        await expect(tab.locator("#tally")).to_contain_text(score)
    await press(first, "Leave")
    await expect(first.locator("#name")).to_have_value("Ada")
    await expect(await tallies_of(first)).to_have_count(len(set(scores)))
    await expect(rows(first, "results").filter(has_text="as Bo")).to_have_count(int(guest == "Bo"))


async def test_a_device_is_linked_told_of_and_signed_out(visit, wire):
    laptop, bo = await seated(visit, wire, OPENING + "A end_turn")
    phone = await visit(wire.port, f"/#{bo.code}")
    await expect(phone.locator("#invited")).to_contain_text(
        "link this device from the one that you played on"
    )
    await press(phone, "Other games")
    await phone.fill("#code", bo.code)
    await phone.fill("#name", "ada")
    await press(phone, "Join", "Yes, I have played here on another device")
    await expect(phone.get_by_role("dialog")).to_contain_text("choose “Link another device”")
    await press(phone, "Play this game as a guest")
    await expect(phone.locator("#home-notice")).to_contain_text(re.compile("is full.*link this device"))
    home = phone.url.partition("#")[0]
    await phone.goto(f"{home}#game.{bo.code}")
    await expect(phone.locator("#home-notice")).to_contain_text(re.compile("not linked.*Link another device"))

    await press(laptop, "Menu", "Leave", "Profile")
    await looks_right(laptop, "#profile :is(button, input)")
    await press(laptop, "Link another device")
    await expect(laptop.locator("#private path[d^=M]")).to_be_visible()
    link = await laptop.input_value("#private input")
    preview = await visit(wire.port, "/#" + link.partition("#")[2])
    await expect(preview.get_by_role("dialog")).to_contain_text("Link this device?")
    await phone.goto(link)
    await press(phone, "Link this device")
    await expect(rows(phone, "games")).to_contain_text(["Against Bo"])
    assert phone.url == home
    await expect(phone.locator("#new-device")).to_be_hidden()
    await expect(laptop.locator("#devices")).to_contain_text(re.compile("you: 2.*A device was linked as Ada"))
    await press(preview, "Link this device")
    await expect(preview.locator("#home-notice")).to_contain_text("That link has been used")

    await laptop.get_by_label("What to call you").fill("Ada L")
    await press(laptop, "Change your name")
    await expect(phone.locator("#name")).to_have_value("Ada L")
    await press(laptop, "Close")
    await rows(laptop, "games").click()
    await expect(laptop.locator("#table")).to_be_visible()
    await press(phone, "Profile", "Sign out everywhere else")
    await expect(laptop.locator("#home-notice")).to_contain_text("This device has been signed out.")
    await expect(laptop.locator("#unknown-note")).to_contain_text("does not know this device as Ada L")
    old = await key_of(laptop)
    await press(
        laptop, "Play a friend", "Open the table", "Start afresh as a new player", "No, play as Ada L II"
    )
    await expect(laptop.locator("#invitation")).to_be_visible()
    assert (await key_of(laptop))["id"] != old["id"]

    await phone.goto(f"{home}#game.{bo.code}")
    await expect(phone.locator("#headline")).to_have_text("Bo's move")
    await press(phone, "Menu", "Leave", "Profile", "Sign out on this device")
    await expect(phone.locator("#question")).to_contain_text("This is your only device.")
    await phone.locator("#question").get_by_role("button", name="Sign out on this device").click()
    await expect(phone.locator("#home-notice")).to_have_text("This device is signed out.")
    assert await saved_seats(phone) == []


async def test_a_dead_token_gives_way_to_the_key_and_the_operator_is_told_of(visit, wire):
    ada, bo = await seated(visit, wire)
    await press(ada, "Menu", "Leave")
    [seat] = await saved_seats(ada)
    await hold(ada, {**seat, "token": "ab" * 24})
    store = wire.server.registry.store
    player = (await key_of(ada))["id"]
    await store.players.add_link(StoredLink(token_hash("cd" * 16), player, store.now().date, True, True))
    await wire.player(link="cd" * 16)
    await expect(ada.locator("#new-device")).to_contain_text("The server's operator linked a device as Ada")
    await rows(ada, "games").click()
    await expect(ada.locator("#headline")).to_have_text("Your move")
    [seat] = await saved_seats(ada)
    assert seat["token"] != "ab" * 24
    await wire.server.registry.remove([bo.code])
    await expect(ada.locator("#home-notice")).to_have_text("The server's operator has removed this table.")


async def test_a_key_goes_to_no_other_server_at_the_address(visit, serve):
    own, other = [await serve(site=site) for _ in range(2)]
    async with Relay(own.port) as relay:
        page = await visit(relay.port)
        await open_table(page)
        key, sent = (await key_of(page))["key"], frames_sent_by(page)
        relay.target_port = other.port
        relay.cut()
        await expect(page.locator("#home-notice")).to_contain_text("Another server")
        await open_table(page)
    assert "hello" in str(sent)
    assert key not in str(sent)


async def test_stored_seats_are_adopted_though_the_tab_dies_and_the_record_catches_up(visit, wire):
    going, _ = await wire.table("hall hall")
    offered, _ = await wire.table("hall hall", DUEL)
    await offered.ask(type="rematch", wait=True)
    _, bos = await wire.table()
    cys = await wire.enter(type="create", name="Cy")
    page = await visit(wire.port, before=DEAF_AFTER_ONE_ADOPTION)
    await hold(page, seat_of(going), seat_of(offered, endedAt=1), seat_of(bos), seat_of(cys), name="Ada")
    await page.wait_for_function("() => window.isDeaf")
    await page.reload()
    await expect(page.get_by_role("dialog")).to_contain_text(
        f"Game {bos.code} on this device was played as Bo."
    )
    await press(page, "No, it is someone else's")
    await expect(page.get_by_role("dialog")).to_contain_text("played as Cy.")
    await press(page, "Yes, it is mine")
    await expect(rows(page, "games").filter(has_text="as Bo")).to_have_count(1)
    await press(page, "Take back")
    await expect(rows(page, "lately")).to_contain_text(["Against Bo Won"])
    ada = await wire.player(key=(await key_of(page))["key"])
    games = await ada.listed()
    assert {each["code"] for each in games["unfinished"]} == {going.code, cys.code}
    await page.goto("about:blank")

    di = await wire.player("Di")
    for _ in range(22):  # more than a list holds
        await sit(ada, di, "hall hall", "B resign")
    await sit(di, ada)
    await page.goto(f"http://den.local:{wire.port}/#{di.code}")
    await expect(page.locator("#tally")).to_have_text("All time: 22 won, 0 lost")


async def test_challenges_and_whatever_waits_show_wherever_the_player_is(visit, wire):
    bo = await wire.player("Bo")
    await bo.enter(type="create")
    ada = await visit(wire.port, f"/#{bo.code}", before=COUNT_SOUNDS)
    await join(ada, "Ada")
    await bo.next("update")
    await duel((bo, ada), OPENING + "A resign")
    first = bo.code
    await press(ada, "Leave", "Challenge Bo")
    await ada.get_by_label("Days", exact=True).check()
    await ada.get_by_label("Days to move").select_option("14")
    await looks_right(ada, "#terms :is(button, select, [type=radio])")
    await press(ada, "Open the table")
    await expect(ada.locator("#invitation")).to_contain_text(re.compile("challenged Bo.*is private", re.S))
    await expect(ada.locator("#qr")).to_be_hidden()
    [asked] = (await bo.listed())["unfinished"]
    assert (asked["days"], asked["invited"]) == (14, True)
    await bo.send(type="decline", code=asked["code"])
    await expect(ada.locator("#home-notice")).to_have_text("Bo has declined your challenge.")

    await rows(ada, "lately").click()
    await expect(ada.locator("#rematch")).to_be_visible()
    await bo.send(type="rematch", wait=True)
    await expect(ada).to_have_title(re.compile("^● Wants a rematch"))
    await bo.send(type="decline", code=first)
    await expect(ada).to_have_title("Revolver Noir")
    await press(ada, "Log and chat")
    await ada.get_by_label("Message").fill("for this table only")
    challenger, heard = await wire.player(key=bo.key), await ada.evaluate("sounds")
    await challenger.enter(type="create", days=2, lobby=True, **{"for": asked["opponent_id"]})
    await expect(ada.locator("#waiting")).to_contain_text("Challenges you · 2 days to move")
    assert await ada.evaluate("sounds") > heard
    await rows(ada, "waiting").click()
    await expect(ada.locator("#question")).to_contain_text(
        re.compile("may take 2 days.*counts in the standings")
    )
    await looks_right(ada, "#question button")
    await press(ada, "Accept")
    await expect(ada.locator("#headline")).to_have_text("Hide")
    await expect(ada.get_by_label("Message")).to_have_value("")

    await bo.send(type="chat", text="again?")
    await expect(ada.locator("#waiting")).to_contain_text("new chat")
    await press(ada, "Later")
    await in_module(ada, "storage/preferences.js", "({ setMuted }) => setMuted('Bo', true)")
    await bo.send(type="chat", text="again!")
    await bo.send(type="rematch", wait=True)
    await expect(rows(ada, "waiting")).to_have_text(
        [re.compile(f"Against Bo Wants a rematch · Table {first}")]
    )
    await press(ada, "Later", "Menu")
    await expect(rows(ada, "waiting-games")).to_contain_text(["Wants a rematch"])
    await press(ada, "Leave")
    await expect(rows(ada, "games")).to_contain_text(["Your move · 2 days left", "Wants a rematch"])
    await press(ada, "Decline")
    await expect(rows(ada, "games")).to_have_count(1)


async def test_alerts_are_turned_on_and_off_and_the_record_has_the_tells(visit, serve):
    async with StandIn() as ntfy:
        wire = await serve(site=site, alerts_url=ntfy.url, public_address="http://den.local")
        page = await visit(wire.port)
        await open_table(page)
        await press(page, "Leave", "Profile", "Turn alerts on")
        await expect(page.locator("#private path[d^=M]")).to_be_visible()
        await eventually(lambda: ntfy.posts)
        url = await page.get_by_role("link", name="Open the alerts").get_attribute("href")
        assert url == await page.input_value("#private input") == f"{ntfy.url}/{ntfy.posts[0]['topic']}"
        await page.keyboard.press("Escape")
        await press(page, "Turn alerts off")
        await expect(button(page, "Turn alerts on")).to_be_visible()

    ada = await wire.player(key=(await key_of(page))["key"])
    for _ in range(8):
        await ada.enter(type="create", strength=1)
        await ada.send(type="act", n=ada.view["next"], action={"kind": "start", "room": "hall"})
        while ada.view["phase"] != "playing":
            await ada.next("update")
        await ada.send(type="act", n=ada.view["next"], action={"kind": "resign"})
        while (await ada.next("update"))["view"]["phase"] != "over":
            pass
    await press(page, "Close", "Your record")
    await expect(page.locator("#own-tells li")).to_have_text(["You started in the Hall 8 times out of 8."])
