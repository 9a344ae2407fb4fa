import asyncio
import sqlite3
import time
from contextlib import closing
from ipaddress import ip_interface

import pytest

from revolver_server.game.summary import DAY
from revolver_server.store.database import Reader
from revolver_server.tables import lobby
from revolver_shared import network
from tests.support.storage import forget_all, sql
from tests.support.wire import Wire, eventually

TOKEN = "c0ffee" * 8
ELSEWHERE = {"local_addr": ("127.0.0.2", 0)}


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
    assert (frame["open"], frame["playing"]) == (
        [],
        [{**terms, "names": ["Ada", "ada II"], "turn": 0, "hits_taken": [0, 0]}],
    )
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
    assert wire.server.registry.lobby.announced() == {}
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


@pytest.mark.parametrize("terms", [{}, {"opponent": "easy"}], ids=["open tables", "games"])
@pytest.mark.parametrize("source", [{}, ELSEWHERE], ids=["from the hosts' address", "from another"])
async def test_a_stranger_who_opens_many_tables_pushes_out_nobody(wire, terms, source):
    async def host(name, **options):
        client = await wire.connect(**options)
        await client.enter(type="create", name=name, lobby=True, **terms)
        return client

    await (await host("Away")).websocket.close()
    await host("Before")
    eve = await host("Eve", **source)
    for number in range(60):
        await eve.send(type="create", name=f"Eve {number}", lobby=True, **terms)
        await eve.next("seated")
        if number == 20:
            await host("Meanwhile")
    await eve.websocket.close()
    await eventually(lambda: wire.server.registry.dealers[eve.code].is_idle)
    free, playing = await shown(wire)
    names = free or [first for first, _ in playing]
    assert (names[:2], "Away" in names, len(names)) == (["Meanwhile", "Before"], True, 50)


async def test_a_stranger_who_stays_at_many_tables_pushes_nobody_out_of_any_list(wire, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_SHOWN", 12)
    await (await wire.enter(type="create", name="Away", lobby=True)).websocket.close()
    await wire.enter(type="create", name="Here", lobby=True)
    for _ in range(15):
        await (await wire.connect(**ELSEWHERE)).enter(type="create", name="Eve", lobby=True)
    assert {"Away", "Here"} <= set((await shown(wire))[0])
    assert "Here" in wire.server.registry.lobby.announced().values()


async def test_a_stranger_cannot_empty_the_lobby_by_taking_every_seat_and_leaving(wire):
    codes = [(await wire.enter(type="create", name="Ada", lobby=True)).code for _ in range(12)]
    answers = []
    for code in codes:
        eve = await wire.connect(**ELSEWHERE)
        answer = await eve.ask(type="join", code=code, name="Eve")
        answers.append(answer["code"] if answer["type"] == "error" else "seated")
        await eve.websocket.close()
        await eventually(lambda code=code: 1 not in wire.server.registry.dealers[code].audience.players)
    assert answers == ["seated"] * 5 + ["rate_limited"] * 7
    await wire.enter(type="join", code=codes[-1], name="Bo")


async def test_a_party_behind_one_address_may_take_every_seat(wire):
    for _ in range(12):
        code = (await wire.enter(type="create", name="Ada", lobby=True)).code
        await (await wire.connect(**ELSEWHERE)).enter(type="join", code=code, name="Bo")
    assert len((await shown(wire))[1]) == 12


async def test_the_lobby_reads_an_index_and_only_after_a_change(wire, monkeypatch, tmp_path):
    ada = await wire.enter(type="create", name="Ada", lobby=True)
    reads, read = [], Reader.__call__
    monkeypatch.setattr(
        Reader,
        "__call__",
        lambda self, *query: ("games" in query[0] and reads.append(query)) or read(self, *query),
    )
    for _ in range(5):
        await ada.ask(type="tables")
    assert len(reads) == 2  # the open tables, and the games
    with closing(sqlite3.connect(tmp_path / "data0/games.sqlite3")) as db:
        steps = [row[-1] for row in db.execute(f"EXPLAIN QUERY PLAN {reads[0][0]}", reads[0][1:])]
    assert steps == ["SEARCH games USING INDEX in_lobby (<expr>=?)"]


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
