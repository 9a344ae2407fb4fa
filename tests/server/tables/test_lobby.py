import asyncio
import sqlite3
import time
from contextlib import closing
from ipaddress import ip_interface

import pytest

from revolver_server.store.games import DAY, Store
from revolver_server.tables import lobby
from revolver_shared import network
from tests.support.storage import forget_all, sql
from tests.support.wire import Wire

TOKEN = "c0ffee" * 8


async def shown(wire, **request):
    frame = await (await wire.connect()).ask(type="tables", **request)
    return [table["name"] for table in frame["open"]], [table["names"] for table in frame["playing"]]


async def test_a_table_is_shown_with_its_terms_from_its_opening_to_its_end(wire):
    viewer = await wire.connect()
    assert await viewer.ask(type="tables") == {"type": "tables", "open": [], "playing": []}
    ada = await wire.enter(type="create", name="Ada", lobby=True, clock=90, notebook=False)
    terms = {"code": ada.code, "clock": 90, "notebook": False}
    assert ada.seated["lobby"] is True
    assert (await viewer.ask(type="tables"))["open"] == [{**terms, "name": "Ada", "age": 0, "here": True}]
    guest = await wire.enter(type="join", code=ada.code, name="ada")
    frame = await viewer.ask(type="tables")
    assert (frame["open"], frame["playing"]) == ([], [{**terms, "names": ["Ada", "ada II"]}])
    await guest.act("resign")
    assert await shown(wire) == ([], [])
    for player in (ada, guest):
        await player.send(type="rematch")
    await ada.next("seated")
    assert await shown(wire) == ([], [["Ada", "ada II"]])


@pytest.mark.parametrize("terms", [{}, {"listed": True}, {"lobby": False}, {"lobby": "lan"}])
async def test_no_other_table_is_ever_shown(wire, terms):
    waiting = await wire.enter(type="create", name="Cy", **terms)
    await wire.table(**terms)
    await wire.enter(type="create", name="Di", lesson=1, lobby=True)
    assert (await shown(wire), "lobby" in waiting.seated) == (([], []), False)


async def test_a_password_closes_the_lobby(serve):
    wire = await serve(password="sesame")
    await wire.enter(type="create", name="Ada", lobby=True, password="sesame")
    stranger = await wire.connect()
    refusals = [(await stranger.ask(type="tables", password=str(guess)))["code"] for guess in range(25)]
    assert (refusals[0], refusals[-1]) == ("wrong_password", "rate_limited")
    wire = await serve(password="sesame")
    await wire.enter(type="create", name="Ada", lobby=True, password="sesame")
    assert (await (await wire.connect()).ask(type="tables"))["code"] == "wrong_password"
    assert await shown(wire, password="sesame") == (["Ada"], [])


@pytest.mark.parametrize(("days", "is_open"), [(13.9, True), (14.1, False)])
async def test_an_open_table_outlives_its_host_and_a_restart_for_two_weeks(
    processes, tmp_path, days, is_open
):
    server = processes.server()
    async with Wire(server.port) as wire:
        code = (await wire.enter(type="create", name="Ada", lobby=True)).code
    server.process.kill()
    server.wait()
    sql(tmp_path / "served", f"UPDATE games SET seated_at = {int(time.time() - days * DAY)}")
    async with Wire(processes.server().port) as wire:
        tables = (await (await wire.connect()).ask(type="tables"))["open"]
        assert [(each["code"], each["age"] // DAY, each["here"]) for each in tables] == [
            (code, 13, False)
        ] * is_open


async def test_a_withdrawn_table_is_gone_for_everyone_but_its_host_and_then_expires(wire):
    ada = await wire.enter(type="create", name="Ada", lobby=True)
    view = (await ada.ask(type="call_off"))["view"]
    assert (view["phase"], view["opponent"], view["ending"]) == ("over", None, "called_off")
    assert [(await ada.ask(type=kind))["reason"] for kind in ("record", "rematch")] == ["no_opponent"] * 2
    assert wire.server.registry.open_tables == {}
    await forget_all(wire, ada)
    bo = await wire.connect()
    for kind in ("join", "watch"):
        assert (await bo.ask(type=kind, code=ada.code, name="Bo"))["code"] == "no_such_game"
    again = await wire.enter(**ada.resume)
    assert (await shown(wire), again.view) == (([], []), view)
    await forget_all(wire, again, after=15 * DAY)
    assert (await bo.ask(**ada.resume))["code"] == "no_such_game"


async def test_of_many_who_join_at_once_one_sits_and_the_rest_are_told(wire):
    ada = await wire.enter(type="create", name="Ada", lobby=True, clock=60)
    await forget_all(wire, ada)
    guests = [await wire.connect() for _ in range(5)]
    answers = await asyncio.gather(*(guest.ask(type="join", code=ada.code, name="Bo") for guest in guests))
    assert sorted(each["code"] if each["type"] == "error" else "" for each in answers) == [
        "",
        *["game_full"] * 4,
    ]


async def test_a_create_whose_answer_was_lost_opens_no_second_table(wire):
    create = {"type": "create", "name": "Ada", "lobby": True, "token": TOKEN}
    first = await wire.enter(**create)
    await forget_all(wire, first)
    assert ((await wire.enter(**create)).code, await shown(wire)) == (first.code, (["Ada"], []))


@pytest.mark.parametrize("change", [{"name": "Bo"}, {"clock": 60}, {"opponent": "easy"}])
async def test_the_same_token_on_other_terms_opens_another_table(wire, change):
    create = {"type": "create", "name": "Ada", "token": TOKEN}
    assert (await wire.enter(**create)).code != (await wire.enter(**create | change)).code


async def test_the_lists_hold_the_newest_and_say_that_there_are_more(wire, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_SHOWN", 2)
    for name in "ABC":
        host = await wire.enter(type="create", name=name, lobby=True)
        assert ("more" in await host.ask(type="tables")) == (name == "C")
    assert await shown(wire) == (["C", "B"], [])


async def test_the_lobby_reads_an_index_and_only_after_a_change(wire, monkeypatch, tmp_path):
    ada = await wire.enter(type="create", name="Ada", lobby=True)
    reads, read = [], Store._read
    monkeypatch.setattr(Store, "_read", lambda self, *query: reads.append(query) or read(self, *query))
    for _ in range(5):
        await ada.ask(type="tables")
    assert len(reads) == len(lobby.Listings._fields)
    with closing(sqlite3.connect(tmp_path / "data0/games.sqlite3")) as db:
        steps = [row[-1] for row in db.execute(f"EXPLAIN QUERY PLAN {reads[0][0]}", reads[0][1:])]
    assert steps == ["SEARCH games USING INDEX in_lobby (lobby=? AND <expr>=?)"]


@pytest.mark.parametrize(
    ("peer", "is_near"),
    [
        ("127.0.0.1", True),
        ("::ffff:192.168.1.9", True),
        ("192.168.2.9", False),
        ("10.8.0.2", False),
        ("203.0.113.9", False),
        ("", False),
    ],
)
def test_who_is_on_the_lan(monkeypatch, peer, is_near):
    own = [("eth0", ip_interface("192.168.1.2/24")), ("wg0", ip_interface("10.8.0.1/24"))]
    monkeypatch.setattr(network, "interfaces", lambda: own)
    assert network.is_on_lan(peer) == is_near
