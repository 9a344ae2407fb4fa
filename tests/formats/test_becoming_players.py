"""Databases from before the server knew its players: nothing is lost, and their seats can be adopted."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from revolver_server.store import schema
from revolver_shared.wire.protocol import token_hash
from tests.support.processes import wait_until
from tests.support.storage import sql
from tests.support.wire import Wire

HERE = Path(__file__).parent
SAMPLES = {"v1": HERE / "v1/games.sql", "v2": HERE / "v2/server/games.sql"}
SEATS = json.loads((HERE / "v2/answers.json").read_text("utf-8"))
KEPT = (
    "SELECT id, code, rules, mansion, coin, notebook, clock, listed, name0, name1, score0, score1, rematch,"
    " seated_at, ended_at FROM games ORDER BY id"
)
ACTIONS = "SELECT game, seq, seat, kind, room, by_clock, at FROM actions"
OLD_TOKENS = "SELECT id, 0, key0 FROM games UNION SELECT id, 1, key1 FROM games WHERE key1 NOT NULL"


def unpack(sample, folder, copies=0):
    """With so many more copies of each game, under codes of their own."""
    folder.mkdir()
    sql(folder, SAMPLES[sample].read_text("utf-8") + f"UPDATE games SET seated_at = {time.time():.0f};")
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db, db:
        db.execute("CREATE TEMP TABLE copies (n)")
        db.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(1, copies + 1)])
        changed = {
            "id": "id + 100 * n",
            "game": "game + 100 * n",
            "code": "code || n",
            "rematch": "rematch || n",
        }
        for table in ("games", "actions", "chat"):
            if columns := [
                changed.get(name, name) for _, name, *_ in db.execute(f"PRAGMA table_info({table})")
            ]:
                db.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM copies, {table}")
    return folder


def read(folder, *queries):
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db:
        return [db.execute(query).fetchall() for query in queries]


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_game_action_and_token_is_kept(tmp_path, sample):
    folder = unpack(sample, tmp_path / "data")
    before = read(folder, KEPT, ACTIONS, OLD_TOKENS)
    schema.open_database(folder / "games.sqlite3").close()
    assert read(folder, KEPT, ACTIONS, "SELECT game, seat, hash FROM tokens ORDER BY 1, 2") == before
    assert read(folder, "PRAGMA foreign_key_check", "PRAGMA integrity_check") == [[], [("ok",)]]


async def test_a_server_that_is_killed_in_the_middle_of_it_loses_nothing(processes, tmp_path):
    for attempt in range(5):  # in case the kill comes too late
        folder = unpack("v2", tmp_path / f"data{attempt}", copies=1000)
        before, log = read(folder, KEPT, ACTIONS, OLD_TOKENS), folder / "games.sqlite3-wal"
        server = processes.piped("serve", "--host", "127.0.0.1", "--port", 0, "--data", folder)
        wait_until(lambda log=log: log.exists() and log.stat().st_size > 100_000)
        server.kill()
        with closing(schema.read_only(folder / "games.sqlite3")) as db:  # it leaves the log as it is
            if is_cut_short := db.execute("PRAGMA user_version").fetchone() == (3,):
                break
    assert is_cut_short
    async with Wire(processes.server(data=folder).port) as wire:
        bo = await wire.enter(type="resume", code=SEATS["series 3"]["code"], token=SEATS["series 3"]["token"])
        assert len((await bo.next("chat_log"))["lines"]) == 7
    assert read(folder, KEPT, ACTIONS, "SELECT game, seat, hash FROM tokens ORDER BY 1, 2") == before
    assert read(folder, "SELECT count(DISTINCT series) FROM games") == [[(1001 * 12,)]]


async def adopt(player, name):
    reply = await player.expect("adopted", type="adopt", code=SEATS[name]["code"], token=SEATS[name]["token"])
    assert reply["type"] == "adopted"
    await player.listed()
    return {entry["code"]: entry for entry in (*player.games["unfinished"], *player.games["finished"])}


async def test_every_old_seat_is_adopted_as_it_stood(serve, tmp_path):
    wire = await serve(data=unpack("v2", tmp_path / "data"))
    owner = await wire.player("Collector")
    for name, seat in SEATS.items():
        entry = (await adopt(owner, name))[seat["code"]]
        seated, update, *others = seat["frames"]
        view, told = update["view"], {frame["type"]: frame for frame in others}
        assert (entry["seat"], entry["phase"]) == (seated["seat"], view["phase"]), name
        assert (entry["turn"], entry["winner"]) == (view["turn"], view["winner"]), name
        assert entry["your_move"] == (len(view["legal"]) > 1), name
        assert ("ended_at" in entry) == (view["phase"] == "over"), name
        if offer := told.get("rematch"):
            assert entry.get("rematch") == offer["seat"] or entry["next_code"], name
        await owner.enter(type="resume", code=seat["code"])
        if lines := told.get("chat_log", {}).get("lines"):
            assert (await owner.next("chat_log"))["lines"] == lines, name
            assert entry["spoke_last"] == lines[-1]["seat"], name


async def test_one_seat_brings_its_series_and_an_offer_that_waited_can_be_taken(serve, tmp_path):
    wire = await serve(data=unpack("v2", tmp_path / "data"))
    bo, cy = await wire.player("Bo"), await wire.player("Cy")
    assert (await adopt(bo, "series 2")).keys() == {SEATS[f"series {n}"]["code"] for n in (1, 2, 3)}
    await adopt(cy, "offered")
    await cy.enter(type="resume", code=SEATS["offered"]["code"])
    await cy.enter(type="rematch", wait=True)
    assert [(entry["code"], entry["score"]) for entry in (await cy.listed())["unfinished"]] == [
        (cy.code, [1, 0])
    ]


async def test_the_first_releases_seats_are_adopted_finished_or_not(serve, tmp_path):
    (seat,) = json.loads((HERE / "v1/seats.json").read_text("utf-8"))["seats"]
    folder, token = unpack("v1", tmp_path / "data"), "0d" * 24
    sql(folder, f"UPDATE games SET key1 = X'{token_hash(token).hex()}' WHERE code = 'H4YEX'")
    bo = await (await serve(data=folder)).player("Bo")
    await bo.expect("adopted", type="adopt", code=seat["code"], token=seat["token"])
    await bo.expect("adopted", type="adopt", code="H4YEX", token=token)
    (unfinished,), (finished,) = (await bo.listed())["unfinished"], bo.games["finished"]
    assert (unfinished["turn"], finished["opponent"], finished["ended_at"]) == (5, "Ada", 1798169798)
