import subprocess

import pytest

from revolver_shared import __version__
from tests.support.processes import PATIENCE, PROGRAM
from tests.support.wire import Wire


def test_the_log_gives_the_release_and_says_whether_there_are_limits_and_a_password(processes):
    plain = processes.server().output
    assert f"revolver-noir {__version__}\n" in plain
    assert "no password is set" in plain and "limits are off" not in plain
    changed = processes.server("--no-rate-limits", "--password", "hunter2", data="other").output
    assert "a password is set" in changed and "limits are off" in changed and "hunter2" not in changed


async def test_a_log_that_nobody_reads_holds_up_neither_play_nor_the_exit(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    if not hasattr(fcntl, "F_SETPIPE_SZ"):
        pytest.skip("needs Linux's pipes")
    command = [*PROGRAM, "serve", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "data"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            fcntl.fcntl(server.stderr, fcntl.F_SETPIPE_SZ, 4096)
            listening = next(line for line in server.stderr if "listening on port" in line)
            async with Wire(int(listening.partition("port ")[2].partition(";")[0])) as wire:
                ada = await wire.connect()
                for _ in range(150):  # some 9 KB of lines
                    await ada.enter(type="create", name="Ada")
                assert (await wire.get("/healthz"))[0] == 200
            server.terminate()
            assert server.wait(PATIENCE) == 0
        finally:
            server.kill()
