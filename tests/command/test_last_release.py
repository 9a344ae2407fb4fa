"""The last release, installed from git history, against the present code."""

import pytest

from tests.support.duels import INVITATION, play_out
from tools.release import NoHistory, install_release


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Options that start the released program."""
    pytest.importorskip("orjson", reason="the last release needs orjson")
    try:
        return {"PYTHONPATH": str(install_release(tmp_path_factory.mktemp("release")))}
    except NoHistory as reason:
        pytest.skip(str(reason))


def test_it_really_is_the_release_that_runs(processes, released):
    assert "revolver_server.dealer" in processes.server(PYTHONPROFILEIMPORTTIME="1", **released).output


@pytest.mark.parametrize("old", ["client", "server"])
def test_a_whole_game_with_a_watcher_a_resume_and_a_replay(processes, tmp_path, released, old):
    client, server = (released, {}) if old == "client" else ({}, released)
    address = processes.server(**server).address
    ada = processes.piped("host", "--server", address, "--name", "Ada", "--clock", 600, user="ada", **client)
    code = ada.expect(INVITATION)[2]
    processes.run("join", address, code, "--name", "Bo", user="bo", **client)
    watcher = processes.piped("watch", address, code, user="cy", **client)
    watcher.expect("Ada against Bo")
    play_out(ada, processes.piped("resume", user="bo", **client))
    assert (watcher.finish(), "Ada wins." in watcher.output) == (0, True)
    (replay,) = (tmp_path / "bo/replays").iterdir()
    for reader in (client, server):
        status, output = processes.run("replay", replay, **reader)
        assert (status, "Ada detonates a trap in the Hall." in output) == (0, True)
