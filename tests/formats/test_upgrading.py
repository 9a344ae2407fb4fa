"""Version 1 of the database, on its way to the present layout."""

import hmac
import io
import itertools
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from revolver_server.store import backup, schema
from revolver_shared.wire.protocol import token_hash
from tests.support.storage import sql

V1 = Path(__file__).with_name("v1")
(SEAT,) = json.loads((V1 / "seats.json").read_text("utf-8"))["seats"]
RESUME = {"type": "resume", "code": SEAT["code"], "token": SEAT["token"]}

# Dies as SQLite is about to run its statement number argv[2].
KILLED_UPGRADE = """
import itertools, os, sqlite3, sys
from pathlib import Path
from revolver_server.store import schema

def connect(*arguments, honest=sqlite3.connect, **options):
    db = honest(*arguments, **options)
    db.set_trace_callback(lambda _: next(statements) == step and os._exit(9))
    return db

sqlite3.connect = connect
for step in itertools.count():
    os.system(f"cp -r released data{step}")
    if not os.fork():
        statements = itertools.count()
        schema.open_database(Path(f"data{step}/games.sqlite3"))
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
        break
"""


@pytest.fixture
def released(tmp_path):
    folder = tmp_path / "released"
    folder.mkdir()
    today = f"UPDATE games SET seated_at = {time.time():.0f}; UPDATE actions SET at = {time.time():.0f};"
    sql(folder, (V1 / "games.sql").read_text("utf-8") + today)
    return folder


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_an_upgrade_killed_at_any_statement_is_finished_by_the_next_start(released, tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_UPGRADE], cwd=tmp_path, check=True)
    with closing(schema.open_database(released / "games.sqlite3")) as db:
        whole = list(db.iterdump())
    versions = set()
    for folder in itertools.takewhile(Path.exists, (tmp_path / f"data{step}" for step in itertools.count())):
        with closing(sqlite3.connect(folder / "games.sqlite3")) as db:
            versions.add(db.execute("PRAGMA user_version").fetchone()[0])
        with closing(schema.open_database(folder / "games.sqlite3")) as db:
            assert list(db.iterdump()) == whole
    assert versions == set(range(1, len(schema.MIGRATIONS) + 1))


async def test_a_released_backup_restores_and_its_games_stay_out_of_the_lobby(released, serve, tmp_path):
    backup.restore(tmp_path / "new", io.BytesIO((released / "games.sqlite3").read_bytes()))
    bo = await (await serve(data=tmp_path / "new")).enter(**RESUME)
    await bo.send(type="chat", text="still here")
    await bo.send(type="tables")
    assert (await bo.next("chat", "error"))["text"] == "still here"
    assert (await bo.next("tables"), bo.view["turn"]) == ({"type": "tables", "open": [], "playing": []}, 5)


async def test_a_rematch_that_the_release_began_is_reached_from_the_old_seat(released, serve):
    last = "0ld" * 16
    token = hmac.new(last.encode(), SEAT["code"].encode(), "sha256").hexdigest()[:48]
    sql(
        released,
        f"UPDATE games SET key1 = X'{token_hash(token).hex()}' WHERE ended_at IS NULL;"
        f"UPDATE games SET key1 = X'{token_hash(last).hex()}', code = 'AAAAA', rematch = '{SEAT['code']}'"
        " WHERE ended_at IS NOT NULL",
    )
    bo = await (await serve(data=released)).enter(type="resume", code="AAAAA", token=last)
    assert (await bo.next())["begun"]
    await bo.enter(type="rematch")
    assert (bo.code, bo.seated["seat"]) == (SEAT["code"], 1)
    assert (await bo.enter(type="resume", code=bo.code, token=token))["view"]["turn"] == 5
