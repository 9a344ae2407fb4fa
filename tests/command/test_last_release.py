"""The last release, installed from git history, against the present code."""

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import SavedSeat
from tests.support.duels import INVITATION, play_out
from tests.support.wire import Wire


def test_it_really_is_the_release_that_runs(processes, released):
    assert "revolver_server.dealer" in processes.server(PYTHONPROFILEIMPORTTIME="1", **released).output


async def test_the_released_client_takes_every_hint_and_review_of_the_present_server(
    processes, tmp_path, released
):
    server = processes.server()
    async with Wire(server.port) as wire:
        ada = await wire.enter(type="create", name="Ada", opponent="hard", strength=5)
    saved_seats.save(SavedSeat(ada.code, ada.seated["token"], f"ws://{server.address}/v1"))
    client = processes.piped("resume", **released)
    while "You can" in client.expect(r"You can:|You win\.|You lose")[0]:
        client.type("hint")
        client.type(client.expect(r"Hint: (.*?)\.")[1])
    client.expect("replay is saved")
    assert (client.finish(), "the computer, on hard" in client.output) == (0, True)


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


@pytest.mark.parametrize("has_guest", [True, False], ids=["called off", "withdrawn"])
async def test_the_released_client_takes_kept_chat_a_stopped_clock_and_a_game_called_off(
    processes, released, has_guest
):
    server = processes.server()
    async with Wire(server.port) as wire:
        ada = await wire.enter(type="create", name="Ada", clock=600, lobby=True)
        await ada.ask(type="chat", text="back soon")
        await ada.websocket.close()
        client = processes.piped("join" if has_guest else "watch", server.address, ada.code, **released)
        client.expect("Ada is away")
        await (await wire.enter(**ada.resume)).send(type="call_off")
        client.expect("closed with no winner")
    assert (client.finish(), "Traceback" in client.output) == (0, False)
