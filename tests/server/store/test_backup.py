import io
import itertools
import os
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from revolver_server.store import backup, folder, schema
from revolver_shared.failure import Failure
from tests.support.processes import PATIENCE, PROGRAM, wait_until
from tests.support.wire import Wire

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def stock(data, mark, filling=0):
    """A folder as a killed server leaves it: its latest change is only in the -wal file."""
    live = data.with_name(f"{data.name}-live")
    live.mkdir()
    with closing(schema.open_database(live / folder.DATABASE)) as db:
        db.execute("INSERT INTO mansions VALUES ('filling', ?)", (os.urandom(filling // 2).hex(),))
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        db.execute("UPDATE server SET id = ?", (mark,))
        shutil.copytree(live, data, ignore=shutil.ignore_patterns("*-shm"))
    return data


def mark_of(database):
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return db.execute("SELECT id FROM server").fetchone()[0]


def streamed(data):
    out = io.BytesIO()
    backup.back_up_to_stream(data, out)
    return out.getvalue()


def mark_restored(tmp_path, content):
    backup.restore(tmp_path / "new", io.BytesIO(content))
    return mark_of(tmp_path / "new" / folder.DATABASE)


@pytest.mark.parametrize("largest_in_memory", [0, 2**30])
def test_a_streamed_backup_restores_whatever_its_size(tmp_path, monkeypatch, largest_in_memory):
    monkeypatch.setattr(backup, "LARGEST_IN_MEMORY", largest_in_memory)
    assert mark_restored(tmp_path, streamed(stock(tmp_path / "data", "kept", 3_000_000))) == "kept"


def test_a_backup_streams_from_an_sqlite_that_cannot_serialize(tmp_path, monkeypatch):
    class Lesser(sqlite3.Connection):
        serialize = property()  # so asking for it raises AttributeError

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Lesser))
    assert mark_restored(tmp_path, streamed(stock(tmp_path / "data", "kept"))) == "kept"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "ascii"])
def test_a_streamed_backup_outlasts_a_shell_that_takes_it_for_text(tmp_path, encoding):
    """PowerShell 5 reads a program's output as lines in the console's code page, and saves them as UTF-16."""
    for filling in range(0, 12, 2):  # for each length of base64's padding
        lines = streamed(stock(tmp_path / f"data{filling}", "kept", filling)).decode("cp437").splitlines()
        saved = "".join(f"{line}\r\n" for line in lines).encode(encoding, "replace")
        assert mark_restored(tmp_path, saved) == "kept"


def test_a_streamed_backup_that_is_cut_or_changed_is_refused(tmp_path):
    whole = streamed(stock(tmp_path / "data", "kept"))
    lines = whole.splitlines(keepends=True)
    for damaged in (whole[:-8], b"".join(lines[:-1]), whole.replace(lines[5], lines[5].swapcase())):
        with pytest.raises(Failure, match="bad_backup"):
            mark_restored(tmp_path, damaged)


async def test_a_restore_after_a_kill_is_undone_from_the_one_file_that_it_set_aside(processes, tmp_path):
    server = processes.server()
    assert processes.run("backup", "empty", "--data", "served")[0] == 0
    async with Wire(server.port) as wire:
        tables = [await wire.enter(type="create", name="Ada") for _ in range(5)]
    server.kill()

    output = processes.run("restore", "empty", "--data", "served")[1]
    (aside,) = tmp_path.glob("served/before-restore-*/*")
    assert "backup: 0." in output and str(aside.relative_to(tmp_path)) in output
    assert "backup: 5." in processes.run("restore", "-", "--data", "served", typed=aside.read_bytes())[1]
    async with Wire(processes.server().port) as wire:
        for table in tables:
            await wire.enter(**table.resume)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells which file is the standard input")
@pytest.mark.parametrize("given", ["killed/games.sqlite3", "killed", "link", "- < killed/games.sqlite3"])
def test_a_wal_beside_the_input_is_read_and_left_as_it_was(tmp_path, given):
    killed = stock(tmp_path / "killed", "latest")
    (tmp_path / "link").symlink_to(killed / folder.DATABASE)
    before = {path: path.read_bytes() for path in killed.iterdir()}
    subprocess.run(["sh", "-c", f'"$@" restore {given} --data new', "sh", *PROGRAM], cwd=tmp_path, check=True)
    assert mark_of(tmp_path / "new" / folder.DATABASE) == "latest"
    assert {path: path.read_bytes() for path in killed.iterdir()} == before


def test_a_backup_from_a_newer_release_is_refused_by_its_own_name(processes, tmp_path):
    with closing(schema.open_database(tmp_path / "monday.backup")) as db:
        db.execute("PRAGMA user_version = 999")
    status, output = processes.run("restore", "monday.backup")
    assert (status, output.startswith("monday.backup is from a newer release")) == (1, True)


@posix
def test_on_macos_a_backup_is_flushed_out_of_the_drives_cache(tmp_path, monkeypatch):
    import fcntl

    data, flushed = stock(tmp_path / "data", "kept"), set()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, order: flushed.add((os.fstat(file).st_ino, order)))
    backup.back_up_to_file(data, tmp_path / "named")
    with (tmp_path / "redirected").open("wb", buffering=0) as out:
        backup.back_up_to_stream(data, out)
    assert flushed == {((tmp_path / name).stat().st_ino, 51) for name in ("named", "redirected", ".")}


@pytest.mark.parametrize("was_killed", [True, False])
def test_a_backup_needs_no_room_on_the_data_disk(tmp_path, was_killed):
    private = ["unshare", "--mount", "--map-root-user"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], capture_output=True).returncode:
        pytest.skip("needs a mount namespace")
    stock(tmp_path / "data", "kept")
    if not was_killed:
        mark_of(tmp_path / "data" / folder.DATABASE)
    script = """mkdir full; mount -t tmpfs -o size=1m none full; cp data/* full; ! cat /dev/zero > full/rest
        "$@" backup file --data full; TMPDIR=full "$@" backup - --data full > streamed"""
    subprocess.run([*private, "sh", "-ec", script, "sh", *PROGRAM], cwd=tmp_path, check=True)
    for name in ("file", "streamed"):
        assert mark_restored(tmp_path, (tmp_path / name).read_bytes()) == "kept"


# Dies, with no tidying, just before the restore's nth step that touches the disk.
KILLED_RESTORE = """
import itertools, os, sys
from pathlib import Path
from revolver_server.store.backup import restore

for step in itertools.count():
    os.system(f"cp -r old data{step}")
    if not os.fork():
        steps = itertools.count()
        touches = ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect")
        file = open("copy", "rb")
        sys.addaudithook(lambda event, _: event in touches and next(steps) == step and os._exit(9))
        restore(Path(f"data{step}"), file)
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
        break
"""


@posix
def test_a_restore_killed_at_any_step_leaves_the_old_games_or_the_new(tmp_path):
    stock(tmp_path / "old", "old")
    backup.back_up_to_file(stock(tmp_path / "new", "new"), tmp_path / "copy")
    subprocess.run([sys.executable, "-c", KILLED_RESTORE], cwd=tmp_path, check=True)
    marks = []
    for data in itertools.takewhile(os.path.exists, (tmp_path / f"data{step}" for step in itertools.count())):
        folder.hold(data).release()
        marks.append(mark_of(data / folder.DATABASE))
        asides = [mark_of(aside / folder.DATABASE) for aside in data.iterdir() if aside.is_dir()]
        assert asides == ["old"] or (asides, marks[-1]) == ([], "old")
    assert [mark for mark, _ in itertools.groupby(marks)] == ["old", "new"]


@posix
def test_a_restore_is_synced_before_and_after_its_rename(tmp_path, monkeypatch):
    data, synced = stock(tmp_path / "data", "old"), []
    backup.back_up_to_file(data, tmp_path / "copy")
    database = data / folder.DATABASE
    old = database.stat().st_ino
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, database.stat().st_ino))
    )
    backup.restore(data, io.BytesIO((tmp_path / "copy").read_bytes()))
    new = database.stat().st_ino
    assert (new, old) in synced and synced[-1] == (data.stat().st_ino, new)


def test_a_restore_replaces_a_ruined_database_and_keeps_its_remains(tmp_path):
    backup.back_up_to_file(stock(tmp_path / "new", "new"), tmp_path / "copy")
    data = stock(tmp_path / "data", "old")
    (data / folder.DATABASE).write_bytes(b"ruined" * 999)
    aside = backup.restore(data, io.BytesIO((tmp_path / "copy").read_bytes())).set_aside.parent
    assert mark_of(data / folder.DATABASE) == "new"
    assert sorted(path.name for path in aside.iterdir()) == ["games.sqlite3", "games.sqlite3-wal"]


@posix
@pytest.mark.parametrize(("command", "stop"), [("backup", "SIGTERM"), ("restore", "SIGINT")])
def test_a_command_on_a_stalled_pipe_stops_at_a_signal_and_leaves_nothing(tmp_path, command, stop):
    data = stock(tmp_path / "data", "old", 1_000_000)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, command, "-", "--data", data], **pipes) as process:
        try:
            wait_until(
                (data / folder.SCRATCH).exists if command == "restore" else lambda: process.stdout.read(1)
            )
            process.send_signal(getattr(signal, stop))
            assert (process.wait(PATIENCE), process.stderr.read()) == (1, b"Stopped before it was done.\n")
        finally:
            process.kill()
    assert not [path for path in data.iterdir() if path.is_dir()]
    assert mark_of(data / folder.DATABASE) == "old"


@posix
def test_a_stopped_backup_ends_even_if_its_complaint_cannot_be_written(tmp_path):
    command = [*PROGRAM, "backup", "-", "--data", stock(tmp_path / "data", "old", 1_000_000)]
    reading, writing = os.pipe()
    with subprocess.Popen(command, stdout=writing, stderr=writing) as process:
        try:
            wait_until(lambda: not select.select([], [writing], [], 0)[1])
            process.terminate()
            assert process.wait(PATIENCE) == 1
        finally:
            process.kill()
            os.close(reading)
            os.close(writing)


@pytest.mark.parametrize(
    ("path", "is_share"),
    [
        (PureWindowsPath(r"\\nas\games\noir"), True),
        (PureWindowsPath("//nas/games"), True),
        (PureWindowsPath(r"\\?\UNC\nas\games\noir"), True),
        (PureWindowsPath(r"\\?\C:\games"), False),
        (PureWindowsPath(r"C:\games"), False),
        (PurePosixPath("//srv/games"), False),
    ],
)
def test_which_folders_are_on_a_network_share(path, is_share):
    assert folder.is_network_share(path) == is_share
