"""What a player's phone is told, through a real ntfy, and through stand-ins that fail."""

import asyncio
import base64
import json
import re
import secrets
import sqlite3
import time
from contextlib import asynccontextmanager

import pytest

from revolver_server import app
from revolver_server.game.summary import DAY
from revolver_server.players import alerts, ntfy
from revolver_server.settings import Settings
from revolver_server.store import NotSaved
from revolver_server.store.alerts import StoredAlerts
from tests.support.games import steps
from tests.support.ntfy import StandIn, messages_at, real_ntfy
from tests.support.processes import free_port
from tests.support.storage import run_on
from tests.support.wire import Wire, eventually, play, sit

PAGE = "https://den.example/noir/"
TRIAL = "Alerts are on. You will hear when a game waits for you."
MOVE = "It is your move against Ada."
LAST_DAY = "You have less than a day left to move against Ada."


@pytest.fixture(scope="module")
def ntfy_url(tmp_path_factory):
    with real_ntfy(tmp_path_factory.mktemp("ntfy")) as url:
        yield url


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(app, "POLL_SECONDS", 0.01)


@pytest.fixture
async def wire(serve, ntfy_url):
    return await serve(coin=0, alerts_url=ntfy_url, public_address=PAGE)


@pytest.fixture
async def stand_in():
    async with StandIn() as started:
        yield started


async def all_sent(wire):
    store = wire.server.registry.store
    await eventually(lambda: not store.alerts.due(store.now().uptime, 1))


class Phone:
    def __init__(self, wire, url):
        self._wire, self.url, self.messages = wire, url, []

    async def news(self):
        """The text of each message since the last look, without the marks that isolate a name."""
        await all_sent(self._wire)
        seen, self.messages = len(self.messages), messages_at(self.url)
        return [re.sub("[\u2068\u2069]", "", each["message"]) for each in self.messages[seen:]]


async def turn_on(player, lang="en"):
    return await player.expect("alerts", type="alerts", on=True, lang=lang)


async def phone_of(wire, player, lang="en"):
    phone = Phone(wire, (await turn_on(player, lang))["url"])
    assert len(await phone.news()) == 1
    return phone


async def leave(player):
    await player.expect("left", type="leave")


async def alone(player, script):
    """Plays the script, in which the player is A, passing over whatever else comes."""
    for _, action in steps(script):
        await player.listed()
        assert (await player.act(*action))["type"] == "update"


async def bo_is_away(wire, **terms):
    """It is Ada's first turn, and Bo has left the table."""
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await sit(ada, bo, "foyer kitchen", **terms)
    await leave(bo)
    return ada, bo


async def test_by_default_there_are_none(serve):
    ada = await (await serve()).player("Ada")
    assert ((await turn_on(ada))["code"], "alerts" in ada.games) == ("unavailable", False)


async def test_one_alert_for_each_thing_that_begins_to_wait(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    hers, his = await phone_of(wire, ada), await phone_of(wire, bo)
    assert (his.messages[0]["message"], his.messages[0]["click"]) == (TRIAL, PAGE)

    await ada.enter(type="create", days=3, **{"for": bo.id})
    await leave(ada)
    assert await his.news() == ["Ada challenges you to a game."]
    await bo.enter(type="join", code=(code := ada.code))
    await alone(bo, "A start kitchen")
    await leave(bo)
    assert await hers.news() == ["Bo has joined your table."]

    await ada.enter(type="resume", code=code)
    await ada.expect("chat", type="chat", text="see you in the cellar")
    await alone(ada, "A start foyer, set_trap")
    assert await his.news() == []
    await alone(ada, "A end_turn")
    assert await his.news() == [MOVE]
    run_on(wire, 2 * DAY - 120)
    assert await his.news() == []
    run_on(wire, 120)
    assert await his.news() == [LAST_DAY]

    await bo.enter(type="resume", code=code)
    await alone(bo, "A set_trap")
    await turn_on(bo)
    await leave(bo)
    run_on(wire, 2 * DAY)
    assert await his.news() == [TRIAL]  # neither a late action nor a second trial repeats the warning

    await ada.expect("update", type="claim_win")
    await ada.expect("rematch", type="rematch", wait=True)
    await ada.expect("rematch", type="rematch", wait=True)
    await leave(ada)
    assert await his.news() == ["Ada has won your game.", "Ada wants a rematch."]
    await bo.enter(type="resume", code=code)
    await bo.enter(type="rematch", wait=True)
    assert await hers.news() == ["Your rematch against Bo has begun."]

    assert {each["click"] for each in his.messages} == {PAGE, f"{PAGE}#game.{code}"}
    assert hers.messages[-1]["click"] == f"{PAGE}#game.{bo.code}"
    everything = json.dumps(hers.messages + his.messages)
    for secret in (ada.key, bo.key, ada.seated["token"], bo.seated["token"], "cellar", "foyer", "trap"):
        assert secret not in everything.lower()


async def test_a_listen_raises_one_unless_it_was_answered_ahead(wire):
    ada, bo = await bo_is_away(wire, days=3)
    hers, his = await phone_of(wire, ada), await phone_of(wire, bo)
    await alone(ada, "A listen")
    await leave(ada)
    assert await his.news() == [MOVE]
    await bo.enter(type="resume", code=ada.code)
    await alone(bo, "A answer bedroom")
    await bo.expect("answer_ahead", type="answer_ahead", room="bedroom")
    await leave(bo)
    assert await hers.news() == ["It is your move against Bo."]
    await ada.enter(type="resume", code=ada.code)
    await alone(ada, "A effect")
    run_on(wire, 3600)
    assert (await hers.news(), await his.news()) == ([], [])


async def test_someone_who_seems_to_be_there_gets_five_minutes_to_show_it(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    hers, his = await phone_of(wire, ada), await phone_of(wire, bo)
    await sit(ada, bo, "foyer kitchen", "A end_turn")
    run_on(wire, 200)
    assert await his.news() == []
    run_on(wire, 100)
    assert (await hers.news(), await his.news()) == ([], [MOVE])
    await play((ada, bo), "B end_turn; A end_turn; B set_trap")
    run_on(wire, 300)
    assert (await hers.news(), await his.news()) == ([], [])

    await play((ada, bo), "B end_turn; A end_turn; B resign")
    await ada.expect("record", type="record")
    await ada.expect("rematch", type="rematch", wait=True)
    await bo.expect("declined", type="decline", code=ada.code)
    run_on(wire, 300)
    assert (await hers.news(), await his.news()) == ([], [])


async def test_a_screen_that_was_left_on_has_not_seen_the_result(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    his = await phone_of(wire, bo)
    await sit(ada, bo, "foyer kitchen")
    run_on(wire, 3600)
    await play((ada, bo), "A resign")
    await bo.expect("record", type="record")  # as a client does by itself
    run_on(wire, 300)
    assert await his.news() == ["You have won your game against Ada."]


async def test_there_is_none_against_the_computer_or_oneself_or_for_a_refused_challenge(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    hers, tab = await phone_of(wire, ada), await wire.player(key=ada.key)
    await ada.enter(type="create", **{"for": bo.id})
    await leave(ada)
    await bo.expect("declined", type="decline", code=ada.code)
    await sit(ada, tab, "foyer kitchen", "A end_turn", days=1)
    await ada.enter(type="create", strength=1)
    await eventually(lambda: wire.server.registry.dealers[ada.code].table.match.to_act() == [0])
    await alone(ada, "A start hall")
    run_on(wire, DAY)
    assert await hers.news() == []


async def test_the_cap_lasts_a_day_and_spares_a_deadlines_warning(wire, monkeypatch):
    today = time.time()
    monkeypatch.setattr(time, "time", lambda: today)
    monkeypatch.setattr(alerts, "MOST_A_DAY", 1)
    ada, bo = await bo_is_away(wire, days=1)
    his = await phone_of(wire, bo)
    await alone(ada, "A end_turn")
    assert await his.news() == []
    run_on(wire, DAY * 3 // 4)
    assert await his.news() == [LAST_DAY]
    today += DAY
    await alone(ada, "A resign")
    assert await his.news() == ["You have won your game against Ada."]


async def test_the_cap_is_for_all_of_a_players_devices_together(wire, monkeypatch):
    today = time.time()
    monkeypatch.setattr(time, "time", lambda: today)
    monkeypatch.setattr(alerts, "MOST_A_DAY", 3)
    ada, bo = await bo_is_away(wire)
    tablet = await wire.player(link=(await bo.expect("link", type="link"))["secret"])
    phones = [await phone_of(wire, device) for device in (bo, tablet)]  # with a trial each
    await alone(ada, "A end_turn")
    assert sorted([await phone.news() for phone in phones]) == [[], [MOVE]]


@pytest.mark.parametrize("name", ["{name} <b>*x*</b> {{.topic}} %s", 'مریم \\n "$HOME" 😀'])
async def test_it_is_in_the_devices_language_and_a_name_stays_text(wire, name):
    odd, bo = await wire.player(name), await wire.player("Bo")
    his = await phone_of(wire, bo, "FA-ir")
    await odd.enter(type="create", **{"for": bo.id})
    await his.news()
    message = his.messages[-1]
    assert message["message"] == f"\u2068{name}\u2069 شما را به دوئل دعوت کرده است."
    assert (message["title"], message.get("content_type")) == ("اسلحه سیاه", None)


@pytest.mark.parametrize("ending", ["turned off", "signed out", "signed out from elsewhere"])
async def test_a_device_that_is_done_hears_no_more(wire, ending):
    ada, bo = await bo_is_away(wire, days=2)
    secret = (await bo.expect("link", type="link"))["secret"]
    borrowed = await wire.player(link=secret)
    kept, lost = await phone_of(wire, bo), await phone_of(wire, borrowed)
    await alone(ada, "A end_turn")
    assert (await kept.news(), await lost.news()) == ([MOVE], [MOVE])
    if ending == "turned off":
        assert (await borrowed.expect("alerts", type="alerts", on=False))["topic"] is None
        assert ((await borrowed.listed())["alerts"], (await bo.listed())["alerts"]) == (False, True)
    elif ending == "signed out":
        await borrowed.expect("signed_out", type="sign_out")
    else:
        await bo.expect("signed_out", type="sign_out", others=True)
    run_on(wire, DAY)
    assert (await kept.news(), await lost.news()) == ([LAST_DAY], [])


async def test_only_the_operator_chooses_where_it_posts_and_no_player_learns_the_password(serve, stand_in):
    url = stand_in.url.replace("//", "//noir:p%2Fss@")
    ada = await (await serve(alerts_url=url, public_address=PAGE)).player("Ada")
    told = await ada.expect("alerts", type="alerts", on=True, topic="mine", url="http://127.0.0.1:1/")
    await eventually(lambda: stand_in.posts)
    assert re.fullmatch(f"{stand_in.url}/noir-[0-9a-f]{{32}}", told["url"])
    assert stand_in.posts[0]["topic"] == told["topic"]
    assert base64.b64encode(b"noir:p/ss").decode() in stand_in.heads[0]

    wire = await serve(alerts_url=url, alerts_public_url="https://ntfy.example", public_address=PAGE)
    assert (await turn_on(await wire.player("Ada")))["url"].startswith("https://ntfy.example/noir-")


async def test_an_ntfy_that_was_down_gets_what_still_waits(serve, tmp_path, caplog):
    port = free_port()
    wire = await serve(coin=0, alerts_url=f"http://127.0.0.1:{port}", public_address=PAGE)
    ada, bo = await bo_is_away(wire)
    his = Phone(wire, (await turn_on(bo))["url"])
    await alone(ada, "A end_turn")
    await ada.enter(type="create", **{"for": bo.id})
    await ada.expect("declined", type="decline", code=ada.code)
    await all_sent(wire)
    assert caplog.text.count("cannot send alerts") == 1
    with real_ntfy(tmp_path, port):
        run_on(wire, 600)
        assert sorted(await his.news()) == [TRIAL, MOVE]
    assert "alerts work again" in caplog.text


@pytest.mark.parametrize("answer", ["403 Forbidden", "429 Too Many", "307 Moved", "nonsense"])
async def test_a_refusal_is_tried_again_within_reason_and_logged(
    serve, stand_in, caplog, monkeypatch, answer
):
    monkeypatch.setattr(alerts, "RETRY_SECONDS", (100, 1000))
    async with StandIn() as elsewhere:
        stand_in.answer = f"{answer}\r\nLocation: {elsewhere.url}/"
        wire = await serve(alerts_url=stand_in.url.replace("//", "//noir:hush@"), public_address=PAGE)
        topic = (await turn_on(await wire.player("Ada")))["topic"]
        for seconds, tries in ((0, 1), (100, 2), (500, 2), (500, 3), (DAY, 3)):
            run_on(wire, seconds)
            await all_sent(wire)
            assert len(stand_in.posts) == tries
    assert not elsewhere.heads
    assert ("BadStatusLine" if answer == "nonsense" else f"HTTP {answer[:3]}") in caplog.text
    assert "given up" in caplog.text
    assert topic not in caplog.text and "hush" not in caplog.text


async def test_no_move_waits_for_a_slow_one(serve, stand_in, caplog, monkeypatch):
    stand_in.may_answer.clear()
    wire = await serve(coin=0, alerts_url=stand_in.url, public_address=PAGE)
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    monkeypatch.setattr(ntfy, "PATIENCE", 600)
    await turn_on(bo)
    await eventually(lambda: stand_in.posts)
    await sit(ada, bo, "foyer kitchen", "A end_turn; B end_turn; A resign")
    monkeypatch.setattr(ntfy, "PATIENCE", 0.05)
    stand_in.may_answer.set()
    stand_in.may_answer.clear()
    await turn_on(ada)
    await eventually(lambda: "Timeout" in caplog.text)


async def test_a_full_disk_repeats_none(serve, stand_in, monkeypatch):
    failures, mark_sent = [NotSaved(sqlite3.OperationalError())] * 2, StoredAlerts.mark_sent

    def fail_at_first(*arguments):
        if failures:
            raise failures.pop()
        return mark_sent(*arguments)

    wire = await serve(alerts_url=stand_in.url, public_address=PAGE)
    ada = await wire.player("Ada")
    monkeypatch.setattr(StoredAlerts, "mark_sent", fail_at_first)
    monkeypatch.setattr(app, "SWEEP_SECONDS", 0)
    await turn_on(ada)
    await all_sent(wire)
    assert (failures, len(stand_in.posts)) == ([], 1)


async def test_a_stop_in_the_middle_of_a_post_does_not_repeat_it(tmp_path, stand_in):
    @asynccontextmanager
    async def served():
        settings = Settings(tmp_path, "127.0.0.1", 0, alerts_url=stand_in.url, public_address=PAGE)
        async with app.running(settings) as server, Wire(server.port, server) as wire:
            yield wire

    stand_in.may_answer.clear()
    async with served() as wire:
        await turn_on(await wire.player("Ada"))
        await eventually(lambda: stand_in.posts)
        asyncio.get_running_loop().call_later(0.05, stand_in.may_answer.set)
    async with served() as wire:
        await all_sent(wire)
    assert len(stand_in.posts) == 1


async def test_a_kill_drops_none_and_one_that_it_cut_short_comes_as_the_same_message(processes, stand_in):
    options = ("--alerts-url", stand_in.url, "--public-address", PAGE)
    server = processes.server(*options)
    async with Wire(server.port) as wire:
        ada, bo = await wire.player("Ada"), await wire.player("Bo")
        await turn_on(bo)
        await eventually(lambda: stand_in.posts)
        stand_in.may_answer.clear()
        await ada.enter(type="create", **{"for": bo.id})
        await eventually(lambda: len(stand_in.posts) == 2)
        await turn_on(ada)
        server.kill()
    stand_in.may_answer.set()
    processes.server(*options)
    await eventually(lambda: len(stand_in.posts) == 4)
    trial, challenge, *after = stand_in.posts
    assert challenge in after and trial not in after
    assert len({post["sequence_id"] for post in stand_in.posts}) == 3


async def take_turn(player, other_room):
    """Two turns with two listens each, and then shots. Both stay in three rooms that see each other."""

    def next_door():
        return "foyer" if player.view["you"]["room"] == "kitchen" else "kitchen"

    if player.view["phase"] == "setup":
        await alone(player, "A start dining_room")
    if player.view["phase"] == "playing" and player.view["legal"][:-1]:  # the last is to resign
        if player.view["turn"] <= 2:
            await alone(player, "A listen, listen, end_turn")
        elif (await player.act("shoot", other_room))["view"]["phase"] == "playing":
            await alone(player, f"A retreat {next_door()}, end_turn")
    if player.view["phase"] != "over":
        assert "room" in await player.expect("answer_ahead", type="answer_ahead", room=next_door())


async def test_two_players_who_are_told_only_by_ntfy_finish_a_game_across_a_restart(processes, ntfy_url):
    variables = {"REVOLVER_ALERTS_URL": ntfy_url, "REVOLVER_PUBLIC_ADDRESS": PAGE}
    server = processes.server(**variables)
    keys = {name: secrets.token_hex(24) for name in ("Ada", "Bo")}
    urls, rooms, visits = {}, {}, []
    heard = dict.fromkeys(keys, 1)  # the trial

    @asynccontextmanager
    async def visiting(name):
        async with Wire(server.port) as wire:
            yield (player := await wire.player(name, keys[name]))
            await leave(player)

    def unheard():
        return [(name, each) for name in keys for each in messages_at(urls[name])[heard[name] :]]

    async with visiting("Bo") as bo:
        urls["Bo"] = (await turn_on(bo, "fa"))["url"]
    async with visiting("Ada") as ada:
        urls["Ada"] = (await turn_on(ada))["url"]
        await ada.enter(type="create", days=3, **{"for": bo.id})
    while not visits or visits[-1][0] != "over":
        await eventually(unheard)
        ((name, alert),) = unheard()
        heard[name] += 1
        if len(visits) == 4:
            server.process.terminate()
            server.wait()
            server = processes.server(port=server.port, **variables)
        async with visiting(name) as player:
            code = alert["click"].removeprefix(f"{PAGE}#game.")
            view = (await player.enter(type="resume" if visits else "join", code=code))["view"]
            visits.append((view["phase"], view["turn"], name))
            await take_turn(player, rooms.get("Bo" if name == "Ada" else "Ada"))
            rooms[name] = player.view["you"]["room"]

    assert (view["ending"], unheard()) == ("hits", [])
    assert visits[:2] == [("setup", 0, "Bo"), ("setup", 0, "Ada")]
    later_turns = [turn for phase, turn, _ in visits if phase == "playing"]
    assert later_turns in ([1, 2, 3, 4, 5], [2, 3, 4, 5])  # if Ada won the toss, she played on at once


async def test_challenges_that_are_made_and_taken_back_cannot_use_up_the_days_alerts(wire, monkeypatch):
    today = time.time()
    monkeypatch.setattr(time, "time", lambda: today)
    monkeypatch.setattr(alerts, "MOST_A_DAY", 4)
    ada, bo = await bo_is_away(wire)
    his, pest = await phone_of(wire, bo), await wire.player("Pest")
    for _ in range(4):
        await pest.enter(type="create", **{"for": bo.id})
        await his.news()
        await pest.expect("declined", type="decline", code=pest.code)
    await alone(ada, "A end_turn")
    assert await his.news() == [MOVE]
