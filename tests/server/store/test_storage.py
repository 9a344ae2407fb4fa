import asyncio
import io
import shutil
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager

import psutil
import pytest
from msgspec.structs import replace

from revolver_server import rules
from revolver_server.app import running
from revolver_server.game.summary import DAY
from revolver_server.game.table import Entry
from revolver_server.rules import transition
from revolver_server.settings import Settings
from revolver_server.store import backup, schema
from revolver_server.store import writer as writer_module
from revolver_server.store.folder import write_check
from revolver_server.store.games import UNJOINED_LASTS
from revolver_server.store.writer import Writer
from revolver_server.tables import registry as registry_module
from revolver_shared.failure import Failure
from revolver_shared.wire.actions import Action
from tests.support.games import STANDARD_TEXT
from tests.support.storage import forget_all, sql
from tests.support.wire import Wire, play


async def test_a_game_outlives_kill_9_with_its_own_mansion(processes, tmp_path):
    (tmp_path / "mine.toml").write_text(
        STANDARD_TEXT.replace("flood = { cost = 1", "flood = { cost = 2"), "utf-8"
    )
    server = processes.server("--mansion", "mine.toml")
    async with Wire(server.port) as wire:
        seats = await wire.table("bedroom bedroom")
        first = seats[seats[0].view["active"]]
        await first.act("effect")
        server.kill()
    async with Wire(processes.server().port) as wire:
        again = await wire.enter(**first.resume)
        assert (again.view, again.view["energy"], again.seated) == (first.view, 0, first.seated)
        assert (await again.act("effect", n=2))["code"] == "stale"


async def test_a_stored_game_keeps_its_rules_and_its_rematch_gets_the_new_ones(wire, monkeypatch):
    monkeypatch.setattr(rules, "RULES_VERSION", 1)
    old = await wire.table("hall foyer", "A end_turn")
    await forget_all(wire, *old)
    begin_turn = transition._begin_turn

    def with_a_third_energy(*arguments):
        game, events = begin_turn(*arguments)
        return replace(game, energy=3) if game.version >= 2 else game, events

    monkeypatch.setattr(rules, "RULES_VERSION", 2)
    monkeypatch.setattr(transition, "_begin_turn", with_a_third_energy)
    ada, bo = [await wire.enter(**client.resume) for client in old]
    assert bo.view["energy"] == 2
    await play((ada, bo), "B resign")
    assert (await bo.ask(type="record"))["record"]["rules"] == 1

    for client in (ada, bo):
        await client.send(type="rematch")
    for client in (ada, bo):
        await client.next("update")
    await play((ada, bo), "A start hall; B start hall")
    await forget_all(wire, ada, bo)
    assert (await wire.enter(**ada.resume)).view["energy"] == 3


async def test_nobody_hears_of_an_action_before_it_is_durable_and_others_are_served_meanwhile(
    wire, monkeypatch
):
    ada, bo = await wire.table("hall foyer")
    cy, _ = await wire.table("hall foyer")
    disk, commit = threading.Event(), Writer._commit
    monkeypatch.setattr(Writer, "_commit", lambda *arguments: disk.wait(20) and commit(*arguments))
    await ada.send(type="act", n=2, action={"kind": "listen"})
    assert (await cy.ask(type="why_not", action={"kind": "listen"}))["reason"] is None
    assert await bo.is_quiet()
    disk.set()
    assert (await bo.next())["seq"] == 3


def test_commits_are_synced(tmp_path):
    with closing(schema.open_database(tmp_path / "games.sqlite3")) as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


@contextmanager
def full_disk(server, _folder):
    if not hasattr(psutil.Process, "rlimit"):
        pytest.skip("needs prlimit")
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


@contextmanager
def read_only_disk(_server, folder):
    files = list(folder.iterdir())
    if not shutil.which("chattr") or subprocess.run(["chattr", "+i", *files], capture_output=True).returncode:
        pytest.skip("files cannot be made immutable here")
    try:
        yield
    finally:
        subprocess.run(["chattr", "-i", *files], check=True)


@pytest.mark.parametrize("fault", [full_disk, read_only_disk])
async def test_a_failed_write_changes_nothing_and_play_goes_on_afterwards(processes, tmp_path, fault):
    server = processes.server()
    async with Wire(server.port) as wire:
        ada, bo = await wire.table()
        with fault(server, tmp_path / "served"):
            assert (await ada.act("start", "hall"))["code"] == "unavailable"
            cy = await wire.connect()
            assert (await cy.ask(type="create", name="Cy"))["code"] == "unavailable"
            assert (await cy.ask(type="watch", code="AAAAA"))["type"] == "error"
            assert await bo.is_quiet()
        assert (await ada.act("start", "foyer"))["seq"] == 1
    server.kill()
    async with Wire(processes.server().port) as wire:
        assert (await wire.enter(**ada.resume)).view["you"]["room"] == "foyer"


async def test_one_bad_write_does_not_fail_those_that_share_its_commit(tmp_path):
    writer = Writer(schema.open_database(tmp_path / "games.sqlite3"), write_check(tmp_path))
    writes = [writer.commit(("INSERT INTO mansions VALUES (?, '')", (key,))) for key in "abac"]
    results = await asyncio.gather(*writes, return_exceptions=True)
    writer.close()
    assert [result is None for result in results] == [True, True, False, True]


async def test_tables_that_share_a_commit_each_keep_their_own_progress(wire, monkeypatch):
    monkeypatch.setattr(writer_module, "MOST_VALUES", 16)  # two rows to a statement
    tables = [await wire.table("hall foyer", "A end_turn; B end_turn;" * rounds) for rounds in range(3)]
    dealers = [wire.server.registry.dealers[ada.code] for ada, _ in tables]
    await asyncio.gather(*(dealer.play(Entry(0, Action("listen"))) for dealer in dealers))
    for dealer in dealers:
        stored = dealer.store.games.load(dealer.table.code)
        assert (stored.progress, stored.match.game) == (dealer.table.progress, dealer.table.match.game)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE actions SET room = 'attic' WHERE game = 1",
        "DELETE FROM actions WHERE game = 1 AND seq = 3",
        "UPDATE games SET mansion = 'gone' WHERE id = 1",
        "UPDATE games SET rules = 99 WHERE id = 1",
    ],
)
async def test_a_damaged_game_does_not_stop_the_others(wire, tmp_path, damage):
    broken, whole = [await wire.table("hall foyer", "A set_trap, end_turn") for _ in range(2)]
    await forget_all(wire, *broken, *whole)
    sql(tmp_path / "data0", damage)
    client = await wire.connect()
    assert (await client.ask(**broken[0].resume))["code"] == "unavailable"
    assert (await client.enter(**whole[0].resume))["view"] == whole[0].view


async def test_a_code_that_a_stored_game_has_is_not_given_out_again(wire, monkeypatch):
    codes = iter(["AAAAA", "AAAAA", "CCCCC"])
    monkeypatch.setattr(registry_module, "new_code", lambda: next(codes))
    ada = await wire.enter(type="create", name="Ada")
    await forget_all(wire, ada)
    assert (await wire.enter(type="create", name="Bo")).code == "CCCCC"
    assert (await wire.enter(**ada.resume)).view["you"]["name"] == "Ada"


async def test_games_are_loaded_only_when_asked_for(wire):
    ada, bo = await wire.table("hall foyer")
    await forget_all(wire, ada, bo)
    assert (await (await wire.connect()).ask(**{**ada.resume, "token": "wrong"}))["code"] == "bad_token"
    assert wire.server.registry.dealers == {}
    again = await asyncio.gather(wire.enter(**ada.resume), wire.enter(**bo.resume))
    await play(again, "A listen")
    assert again[1].view["owed"] == {"seat": 1, "kind": "answer"}


async def test_an_unjoined_table_expires_but_a_game_that_was_begun_never_does(wire):
    unjoined = await wire.enter(type="create", name="Ada")
    abandoned, finished = await wire.table("hall foyer"), await wire.table("hall foyer", "A resign")
    await forget_all(wire, unjoined, *abandoned, *finished)
    outcomes = []
    for after in (UNJOINED_LASTS - 60, UNJOINED_LASTS + 60, 10_000 * DAY):
        await forget_all(wire, after=after)
        assert wire.server.registry.dealers == {}
        clients = [await wire.connect() for _ in range(3)]
        owners = (unjoined, abandoned[0], finished[0])
        outcomes.append(
            [(await c.ask(**o.resume))["type"] == "seated" for c, o in zip(clients, owners, strict=True)]
        )
        await forget_all(wire, *clients)
    assert outcomes == [[True, True, True], [False, True, True], [False, True, True]]


async def test_a_table_whose_host_still_waits_does_not_expire(wire):
    ada = await wire.enter(type="create", name="Ada")
    await wire.server.registry.sweep(time.time() + 2 * UNJOINED_LASTS, idle_seconds=0)
    await forget_all(wire, ada)
    assert (await wire.enter(**ada.resume)).view["phase"] == "waiting"


async def test_no_secret_is_stored_in_the_clear_or_logged(processes, tmp_path):
    server = processes.server("--password", "open sesame")
    async with Wire(server.port) as wire:
        ada, bo = await wire.table("library library", "A resign", password="open sesame")
    server.expect(r"table 1 opened(?s:.*)table 1 finished")
    stored = b"".join(file.read_bytes() for file in (tmp_path / "served").iterdir()).decode("latin-1")
    for secret in (ada.seated["token"], bo.seated["token"], "sesame"):
        assert secret not in stored + server.output
    assert ada.code not in server.output and "library" not in server.output
    assert (tmp_path / "served/games.sqlite3").stat().st_mode & 0o077 == 0


async def test_a_second_server_on_the_folder_is_refused(wire, processes, tmp_path):
    status, output = processes.run("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data0")
    assert (status, "in use by another server" in output) == (1, True)


@pytest.mark.parametrize(
    ("script", "cause"),
    [("PRAGMA user_version = 99", "newer_file"), ("PRAGMA application_id = 7", "not_our_database")],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "games.sqlite3"
    schema.open_database(path).close()
    sql(tmp_path, script)
    before = path.read_bytes()
    with pytest.raises(Failure, match=cause):
        async with running(Settings(tmp_path, "127.0.0.1", 0)):
            pass
    assert path.read_bytes() == before


def test_a_migration_happens_whole_or_not_at_all(tmp_path):
    path, add = tmp_path / "games.sqlite3", "ALTER TABLE server ADD COLUMN motto DEFAULT 'noir';"
    with closing(schema.open_database(path)) as db:
        (server_id,) = db.execute("SELECT id FROM server").fetchone()
    with pytest.raises(sqlite3.OperationalError):
        schema.open_database(path, (*schema.MIGRATIONS, add + "NONSENSE"))
    assert schema.version_of(path) == len(schema.MIGRATIONS)
    with closing(schema.open_database(path, (*schema.MIGRATIONS, add))) as db:
        assert db.execute("SELECT id, motto FROM server").fetchall() == [(server_id, "noir")]


async def test_a_backup_of_a_running_server_restores(wire, serve, processes, tmp_path):
    ada, _ = await wire.table("hall foyer", "A set_trap")
    assert processes.run("backup", "copy", "--data", tmp_path / "data0")[0] == 0
    view = ada.view
    await ada.act("end_turn")
    assert "in use by another server" in processes.run("restore", "copy", "--data", tmp_path / "data0")[1]
    assert "already exists" in processes.run("backup", "copy", "--data", tmp_path / "data0")[1]

    for expected in ("restored.\n", "before-restore-"):
        status, output = processes.run(
            "restore", "-", "--data", "new", typed=(tmp_path / "copy").read_bytes()
        )
        assert (status, expected in output) == (0, True)
    restored = await serve(data=tmp_path / "new")
    assert (await restored.enter(**ada.resume)).view == view


@pytest.mark.parametrize("content", [b"", b"not a database" * 99, None], ids=["empty", "other", "cut short"])
def test_a_bad_backup_replaces_nothing(tmp_path, content):
    schema.open_database(tmp_path / "games.sqlite3").close()
    before = (tmp_path / "games.sqlite3").read_bytes()
    with pytest.raises(Failure, match="bad_backup"):
        backup.restore(tmp_path, io.BytesIO(before[:-5000] if content is None else content))
    assert (tmp_path / "games.sqlite3").read_bytes() == before


async def test_sigterm_stops_the_server_cleanly_whatever_its_clients_do(processes, tmp_path):
    server = processes.server()
    async with Wire(server.port) as wire:
        ada, _ = await wire.table("hall foyer")
        ada.websocket.transport.pause_reading()
        _, half_a_request = await asyncio.open_connection("127.0.0.1", server.port)
        half_a_request.write(b"GET /v1 HT")
        server.process.send_signal(signal.SIGTERM)
        assert server.wait() == 0
        half_a_request.close()
    assert not (
        tmp_path / "served/games.sqlite3-wal"
    ).exists()  # so it closed the database, and was not cut off
