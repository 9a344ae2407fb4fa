"""The `admin` command, beside a running server and on a stopped one's folder."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest
from websockets import ConnectionClosed

from revolver_server import admin, app
from revolver_server.store import Store, folder
from revolver_server.store.writer import Writer
from revolver_shared.failure import Failure
from revolver_shared.qr import qr_blocks
from tests.support.storage import sql
from tests.support.wire import Wire, sit

ODD_NAME = "[b]%s {x} ';-- علي"


async def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        await client.next("nothing")
    return closed.value.rcvd.code


def codes(entries):
    return [entry["code"] for entry in entries]


async def test_an_evening_of_an_operators_work(processes, tmp_path):
    def run(*arguments):
        return processes.run("admin", *arguments, REVOLVER_DATA="served")

    server = processes.server("--password", "sesame")
    async with Wire(server.port) as wire:
        ada, odd = [await wire.player(name, password="sesame") for name in ("Ada", ODD_NAME)]
        finished = await sit(ada, odd, "hall foyer", "A resign", lobby=True)
        unwanted = await sit(ada, odd, lobby=True)
        watcher = await wire.enter(type="watch", code=unwanted, password="sesame")

        status, listed = run("list")
        rows = [re.sub(r"\d{4}-\d\d-\d\d", "DAY", line).split("\t") for line in listed.splitlines()]
        assert (status, [row for row in rows if len(row) > 1]) == (
            0,
            [
                [finished, "over", "DAY", "Ada", ODD_NAME],
                [unwanted, "playing", "DAY", "Ada", ODD_NAME],
                ["DAY", "1", "2", "Ada"],
                ["DAY", "1", "2", ODD_NAME],
            ],
        )

        assert run("remove", "--table", f" {unwanted.lower()}.") == (0, f"Table {unwanted} is removed.\n")
        assert [await close_code(each) for each in (ada, odd, watcher)] == [4003] * 3
        status, output = run("remove", "--table", unwanted)
        assert (status, "no table with the code" in output) == (1, True)

        page, secret = re.search(r"(\S+)#link\.(\w+)", run("link", "ADA")[1]).groups()
        assert page == f"http://{server.address}/"
        assert secret.encode() not in b"".join(file.read_bytes() for file in tmp_path.glob("served/*"))
        ada = await wire.player(key=ada.key)
        phone = await wire.player(link=secret)
        assert (phone.id, codes(phone.games["finished"]), phone.games["unfinished"]) == (
            ada.id,
            [finished],
            [],
        )
        assert (await ada.listed())["operator_linked_at"] and "linked_at" not in ada.games
        assert (await phone.ask(type="tables"))["playing"] == []  # and it needs no password
        again = await (await wire.connect()).ask(type="hello", key="ab" * 24, link=secret)
        assert again["code"] == "bad_link"

    server.kill()
    status, output = run("remove", "--player", ODD_NAME.replace("ي", "ی").upper())
    assert (status, output.count(ODD_NAME)) == (0, 1)
    async with Wire(processes.server().port) as wire:
        assert codes((await wire.player(key=ada.key)).games["finished"]) == [finished]
        assert (await (await wire.connect()).ask(type="hello", key=odd.key))["code"] == "unknown_key"

    terminal = processes.terminal(
        "admin", "link", "Ada", "--data", tmp_path / "served", "--public-address", "https://den.example/noir"
    )
    assert terminal.wait() == 0
    link = re.search(r"https://den.example/noir/#link\.\w+", terminal.written)[0]
    assert "\r\n".join(qr_blocks(link)) in terminal.written


async def test_a_removed_player_is_gone_from_every_table_and_list(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(app, "POLL_SECONDS", 0.01)
    wire = await serve(data=tmp_path, coin=0)
    ada, bo, cy = [await wire.player(name) for name in ("Ada", "Bo", "Cy")]
    finished = await sit(ada, bo, "hall foyer", "A resign", lobby=True)
    await bo.expect("rematch", type="rematch", wait=True)
    old_seat = bo.resume
    await cy.enter(type="create", lobby=True, **{"for": bo.id})
    await sit(ada, bo, "hall foyer", lobby=True)
    at_home, wall = await wire.player(key=ada.key), await wire.connect()
    assert len((await wall.ask(type="standings", follow=True))["results"]) == 1

    assert await admin.remove_player(tmp_path, "bo") == "Bo"
    assert [await close_code(each) for each in (bo, ada, cy)] == [4002, 4003, 4003]
    games = await at_home.listed()
    (kept,) = games["finished"]
    assert (games["unfinished"], kept["code"], kept["opponent"]) == ([], finished, "Bo")
    assert kept.keys().isdisjoint({"opponent_id", "rematch"})
    assert (await at_home.expect("record", type="record", code=finished))["type"] == "record"
    while (standings := await wall.next("standings"))["results"]:
        pass
    assert [(row["name"], row["lost"]) for row in standings["players"]] == [("Ada", 0)]
    assert await wall.expect("tables", type="tables") == {"type": "tables", "open": [], "playing": []}
    assert (await wall.expect("seated", **old_seat))["code"] == "bad_token"
    assert (await wire.player("Bo")).games["finished"] == []


async def test_an_action_on_its_way_leaves_nothing_for_a_later_game_to_inherit(serve, tmp_path, monkeypatch):
    wire = await serve(data=tmp_path, coin=0)
    ada, _ = await wire.table("hall foyer")
    commit = Writer.commit

    async def slowly(writer, *statements, **actions):
        await commit(writer, *statements, **actions)
        if statements and statements[-1][0].startswith("DELETE FROM games"):
            await ada.send(type="act", n=ada.view["next"], action={"kind": "set_trap"})
            await asyncio.sleep(0.1)

    store = wire.server.registry.store
    monkeypatch.setattr(store.games, "_commit", slowly.__get__(store.database._writer))
    await wire.server.registry.remove([ada.code])
    assert await close_code(ada) == 4003
    assert store.database.read("SELECT * FROM actions") == []


async def test_what_cannot_be_done_is_refused_with_its_cause(tmp_path, monkeypatch):
    async def cause(work):
        with pytest.raises(Failure) as failure:
            await work()
        return failure.value.cause

    assert await cause(lambda: admin.listing(tmp_path / "typo")) == "no_database"
    assert not (tmp_path / "typo").exists()
    Store(tmp_path).close()
    assert await cause(lambda: admin.remove_player(tmp_path, "Ada")) == "unknown_player"
    sql(tmp_path, "INSERT INTO players (id, name, name_key, seen_at) VALUES ('1', 'Ada', 'ADA', 0)")
    assert await cause(lambda: admin.device_link(tmp_path, "Ada", None)) == "link_needs_address"

    monkeypatch.setattr(admin, "PATIENCE", 0)
    stuck_server = folder.hold(tmp_path)
    assert await cause(lambda: admin.remove_player(tmp_path, "Ada")) == "removal_waits"
    stuck_server.release()

    sql(tmp_path, "PRAGMA user_version = 3")
    assert await cause(lambda: admin.listing(tmp_path)) == "older_database"
    with closing(sqlite3.connect(tmp_path / folder.DATABASE)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
