"""What a kill or a lying disk can leave behind."""

import shutil
import sqlite3
from contextlib import closing

from revolver_server.store.writer import Writer
from tests.support.storage import forget_all, sql


async def test_a_new_folder_with_a_journal_left_by_a_kill_starts(serve, tmp_path):
    (tmp_path / "live").mkdir()
    with closing(sqlite3.connect(tmp_path / "live/games.sqlite3", isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE spilt AS SELECT zeroblob(99999)")
        shutil.copytree(tmp_path / "live", tmp_path / "killed")
    assert (tmp_path / "killed/games.sqlite3-journal").stat().st_size
    ada, _ = await (await serve(data=tmp_path / "killed")).table("hall hall")
    assert ada.view["turn"] == 1


async def test_a_last_action_that_was_reported_as_failed_but_is_on_the_disk_is_replaced(
    wire, monkeypatch, tmp_path
):
    ada, bo = await wire.table("hall foyer")
    commit = Writer._commit
    with monkeypatch.context() as patch:
        patch.setattr(
            Writer, "_commit", lambda *arguments: commit(*arguments) and [sqlite3.OperationalError()]
        )
        assert (await ada.act("resign"))["code"] == "unavailable"
    await ada.act("set_trap")
    await forget_all(wire, ada, bo)
    assert (await wire.enter(**ada.resume)).view == ada.view
    with closing(sqlite3.connect(tmp_path / "data0/games.sqlite3")) as db:
        assert db.execute("SELECT ended_at FROM games").fetchall() == [(None,)]


async def test_a_game_that_an_older_server_wrongly_marked_as_ended_loads(wire, tmp_path):
    ada, bo = await wire.table("hall foyer", "A set_trap")
    await forget_all(wire, ada, bo)
    sql(tmp_path / "data0", "UPDATE games SET ended_at = 1")
    assert (await wire.enter(**ada.resume)).view == ada.view
