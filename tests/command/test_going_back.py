"""A server is restored from an older backup, and then from the right one. The player loses nothing."""

import json
import shutil

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import SavedSeat, Seen
from tests.support.processes import free_port
from tests.support.wire import Wire


class Server:
    """One server on one port, whose folder is copied and put back while it is stopped."""

    def __init__(self, processes):
        self.port, self._processes = free_port(), processes
        self._running = processes.server(port=self.port)

    def back_up(self, name):
        self._copy("served", name)

    def restore(self, name):
        self._copy(name, "served")

    def keep(self, client, **fields):
        server_id = client.websocket.response.headers["Revolver-Server"]
        url = f"ws://127.0.0.1:{self.port}/v1"
        saved_seats.save(SavedSeat(client.code, client.seated["token"], url, server_id, **fields))

    def _copy(self, source, target):
        self._running.kill()
        shutil.rmtree(self._processes.folder / target, ignore_errors=True)
        shutil.copytree(self._processes.folder / source, self._processes.folder / target)
        self._running = self._processes.server(port=self.port)


@pytest.fixture
def server(processes):
    return Server(processes)


def listed(processes):
    games = json.loads(processes.run("games", "--json")[1])
    return [game["code"] for game in games["unfinished"]], [game["won"] for game in games["finished"]]


async def test_seats_that_a_server_denied_are_there_when_it_has_them_again(server, processes):
    server.back_up("old")
    async with Wire(server.port) as wire:
        playing, _ = await wire.table("hall foyer")
        offering, taker = await wire.table("hall foyer", "A resign")
        await offering.send(type="rematch", wait=True)
        await taker.next("rematch")
        waiting = await wire.enter(type="create", name="Ada")
        joiner = await wire.enter(type="join", code=waiting.code, name="Bo")
    server.keep(playing, opponent="Bo")
    server.keep(offering, is_finished=True, seen=Seen(rematch="offered"))
    server.keep(joiner, is_joining=True)
    server.back_up("right")

    server.restore("old")
    assert f"Against Bo: Not on its server now, {playing.code}" in processes.run("games")[1]
    for seat in (playing, offering, joiner):
        assert processes.run("resume", seat.code)[0] == 1

    server.restore("right")
    async with Wire(server.port) as wire:
        bo = await wire.enter(**taker.resume)
        await bo.send(type="rematch", wait=True)
        await bo.next("seated")
    assert "Choose the room where you start" in processes.run("resume", joiner.code)[1]
    assert set(listed(processes)[0]) == {playing.code, bo.code, joiner.code}


async def test_a_lost_game_that_goes_on_again_is_listed_as_it_now_is(server, processes, own_home):
    async with Wire(server.port) as wire:
        ada, _ = await wire.table("hall foyer")
    server.keep(ada)
    server.back_up("old")
    async with Wire(server.port) as wire:
        await (await wire.enter(**ada.resume)).act("resign")
    assert "You lose" in processes.run("resume")[1]
    server.back_up("right")
    assert listed(processes) == ([], [False])
    (replay,) = own_home.glob("replays/*")
    saved = replay.read_bytes()

    server.restore("old")
    processes.terminal(size=(120, 30)).see("the server went back")
    assert listed(processes) == ([ada.code], [])
    assert [file.read_bytes() for file in own_home.glob("replays/*")] == [saved]

    server.restore("right")
    assert listed(processes) == ([], [False])
    assert (list(own_home.glob("replays/*")), replay.read_bytes()) == ([replay], saved)


async def test_a_guest_gets_back_into_a_game_that_a_lost_rematch_had_followed(server, processes):
    async with Wire(server.port) as wire:
        ada, bo = await wire.table("hall foyer")
    server.keep(ada, is_anothers=True)  # so no key will open it
    server.back_up("old")
    async with Wire(server.port) as wire:
        bo = await wire.enter(**bo.resume)
        await bo.act("resign")
        await bo.send(type="rematch", wait=True)
        assert "Choose the room where you start" in processes.run("resume", typed="rematch\n")[1]
        rematch = (await bo.next("seated"))["code"]
    assert listed(processes) == ([rematch], [True])

    server.restore("old")
    assert "Not on its server now" in processes.run("games")[1]
    assert listed(processes) == ([ada.code], [])


async def test_a_player_at_the_table_is_told_and_keeps_the_seat(server, processes):
    server.back_up("old")
    ada = processes.piped("host", "--server", f"127.0.0.1:{server.port}")
    ada.expect("Waiting for the other player")
    server.back_up("right")
    server.restore("old")
    assert (ada.wait(), "Your seat is kept in case it returns" in ada.output) == (1, True), ada.output
    server.restore("right")
    assert "Waiting for the other player" in processes.run("resume")[1]


@pytest.mark.parametrize(
    "name", ["finished-seats.json", "settings.json", "muted.json", "replays/2026-01-01-K7QMX.json"]
)
def test_a_damaged_file_is_named(processes, own_home, name):
    (own_home / "replays").mkdir(parents=True)
    (own_home / name).write_text('{"version": 1, "se')
    for command in ("games", "replay"):
        assert processes.run(command)[1].count(f"{own_home / name} is damaged") == 1


@pytest.mark.parametrize("command", ["games", "resume"])
def test_seats_that_cannot_be_read_are_not_said_to_be_none(processes, own_home, command):
    own_home.mkdir()
    (own_home / "finished-seats.json").write_text("{")
    status, output = processes.run(command)
    assert (status, output.count("is damaged"), "no unfinished game" in output) == (1, 1, False)
