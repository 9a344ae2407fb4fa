import json
import re
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import SavedSeat
from tests.support.duels import INVITATION, play_out, table
from tests.support.processes import free_port


def started(ada, bo):
    for client in (ada, bo):
        client.type("start hall")
    for client in (ada, bo):
        client.expect("the toss")
    return ada, bo


def test_clients_wait_out_a_killed_server(processes):
    server = processes.server()
    ada, bo = started(*table(processes, "host", "--server", server.address)[:2])
    server.kill()
    ada.expect("Reconnecting")
    processes.server(port=server.port)
    play_out(ada, bo, done=1)
    assert ada.output.count("You hide in the Hall") == 1


def test_a_killed_client_resumes_from_a_private_file(processes, tmp_path):
    ada, bo = started(*table(processes)[:2])
    bo.kill()
    ada.expect("Bo is away")
    assert (tmp_path / "bo/seats.json").stat().st_mode & 0o077 == 0
    bo = processes.piped("resume", user="bo")
    ada.expect("Bo is back")
    play_out(ada, bo, done=1)


def test_a_killed_host_reopens_its_own_server(processes):
    ada, bo = started(*table(processes, "host", "--host", "127.0.0.1", "--port", free_port())[:2])
    ada.kill()
    play_out(processes.piped("resume", user="ada"), bo, done=1)


def test_a_seat_follows_its_server_to_a_typed_address_but_not_to_a_stranger(processes):
    server = processes.server()
    ada, bo = started(*table(processes, "host", "--server", server.address)[:2])
    for each in (ada, bo, server):
        each.kill()
    stranger, moved = processes.server(data="other"), processes.server()
    status, output = processes.run("resume", stranger.address, user="ada")
    assert (status, "could not prove" in output) == (1, True)
    play_out(*(processes.piped("resume", moved.address, user=user) for user in ("ada", "bo")), done=1)


def test_a_client_whose_seat_was_resumed_elsewhere_leaves_it(processes):
    server = processes.server()
    first = processes.piped("host", "--server", server.address, user="ada")
    first.expect(INVITATION)
    second = processes.piped("resume", user="ada")
    first.expect("resumed somewhere else")
    assert (first.wait(), second.finish()) == (1, 0)


def test_two_terminals_each_get_a_folder_and_a_port_and_resume_their_own(processes, tmp_path):
    hosts = [processes.piped("host", "--host", "127.0.0.1") for _ in range(2)]
    invitations = {host.expect(INVITATION).groups() for host in hosts}
    assert (
        len({address for address, _ in invitations}) == len(list((tmp_path / "home/embedded").iterdir())) == 2
    )
    for host in hosts:
        host.kill()
    assert {processes.piped("resume").expect(INVITATION)[2] for _ in hosts} == {
        code for _, code in invitations
    }


def test_a_reopened_server_takes_another_port_if_its_own_is_taken(processes):
    host = processes.piped("host", "--host", "127.0.0.1", "--port", 0)
    address, code = host.expect(INVITATION).groups()
    host.finish()
    with socket.create_server(("127.0.0.1", int(address.split(":")[1]))):
        new_address, same_code = processes.piped("resume").expect(INVITATION).groups()
    assert (new_address != address, same_code) == (True, code)


def test_a_host_whose_address_is_gone_is_told_how_to_give_another(processes):
    processes.run("host", "--host", "127.0.0.1", "--port", 0)
    (seat,) = saved_seats.saved_seats()
    saved_seats.save(replace(seat, embedded=replace(seat.embedded, host="192.0.2.1")))
    status, output = processes.run("resume")
    assert (status, output.endswith("revolver-noir resume --host ADDRESS\n")) == (1, True), output
    assert seat.code in processes.run("resume", "--host", "127.0.0.1")[1]


def test_a_resumed_practice_stays_where_it_listened_whatever_is_set_for_hosting(processes):
    processes.run("practice")
    assert processes.run("resume", REVOLVER_HOST="127.0.0.2")[0] == 0
    assert saved_seats.saved_seats()[0].embedded.host == "127.0.0.1"


def test_a_damaged_seats_file_is_named_and_never_thrown_away(processes, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/seats.json").write_text('{"version": 1, "seats": [{"co')
    status, output = processes.run("resume")
    assert (status, "seats.json is damaged" in output) == (1, True)
    status, output = processes.run("practice")
    assert (status, "is kept as" in output, "seats.json.damaged-" in output) == (0, True, True)
    assert len(json.loads((tmp_path / "home/seats.json").read_text())["seats"]) == 1
    assert [file.read_text() for file in (tmp_path / "home").glob("seats.json.damaged-*")] == [
        '{"version": 1, "seats": [{"co'
    ]


def test_files_from_a_newer_release_are_left_untouched(processes, tmp_path):
    (tmp_path / "home").mkdir()
    files = [tmp_path / "home" / name for name in ("seats.json", "settings.json")]
    for file in files:
        file.write_text('{"version": 99}')
    status, output = processes.run("practice", "--name", "Ada")
    assert (status, "is kept" in output) == (0, False)
    assert all(f"{file.name} is from a newer release" in output for file in files)
    assert [file.read_text() for file in files] == ['{"version": 99}'] * 2


def test_resuming_a_game_that_another_terminal_hosts_is_refused_and_harms_nothing(processes):
    ada, bo, (address, code) = table(processes)
    started(ada, bo)
    for typed in ((), (address,), (code.lower(),)):
        status, output = processes.run("resume", *typed, user="ada")
        assert (status, "open in another terminal" in output) == (1, True)
    ada.kill()
    ada = processes.piped("resume", code, user="ada")
    assert ada.expect(r"they type:\n +revolver-noir resume (\S+)")[1] == address
    play_out(ada, bo, done=1)


def test_a_guest_who_missed_the_end_can_still_see_it(processes):
    ada, bo = started(*table(processes)[:2])
    bo.kill()
    ada.expect("Bo is away")
    ada.kill()
    host = processes.terminal("resume", user="ada")
    host.see("away")
    host.do("xy", "You lose")
    host.do("q", "has not seen the end")
    assert host.wait() == 0
    processes.terminal("resume", user="ada").see("You lose")
    status, output = processes.run("resume", user="bo")
    assert (status, "You win" in output, "replay is saved" in output) == (0, True, True)
    assert "no unfinished game" in processes.run("resume", user="ada")[1]


def test_a_host_whose_guest_saw_the_end_keeps_no_seat(processes):
    host = processes.terminal("host", "--host", "127.0.0.1", "--port", 0)
    invitation = re.search(r"join (\S+) (\w{5})", host.see("Waiting")).groups()
    processes.piped("join", *invitation, user="bo").type("resign", "quit")
    host.see("♥♥ away")  # the log's line about it may have scrolled off
    host.press("q")
    assert (host.wait(), "resume" in host.written, saved_seats.saved_seats()) == (0, False, [])


def test_a_reopened_table_keeps_its_public_address(processes):
    processes.run("host", "--host", "127.0.0.1", "--port", 0, "--public-address", "https://example.org/noir")
    assert "join https://example.org/noir " in processes.run("resume")[1]


def test_a_pipe_does_not_wait_for_ever_for_a_lost_server_and_says_what_answers(processes):
    server = processes.server()
    hurried = "import revolver_client.plain.game as g; g.OUTAGE_SECONDS = 3; import revolver_noir.__main__"
    ada = processes.piped(
        "host", "--server", server.address, program=(sys.executable, "-c", hurried), user="ada"
    )
    bo = processes.piped("join", *ada.expect(INVITATION).groups(), user="bo")
    bo.expect("You can")
    server.kill()
    processes.server(port=server.port, data="other")
    for client in (ada, bo):
        client.expect("could not prove")
    assert (bo.finish("quit\n"), ada.finish("start hall\n")) == (0, 1)
    assert ada.output.endswith("Your seat is kept: revolver-noir resume\n")


def test_any_seat_can_be_picked_or_forgotten(processes):
    for number in range(1, 11):
        saved_seats.save(SavedSeat(f"GAME{number}", str(number), "ws://127.0.0.1:9/v1"))
    terminal = processes.terminal()
    terminal.see("unfinished game")
    terminal.do("s3m1", "Forget game GAME1?")
    terminal.do("y", "Host a game")
    assert [seat.code for seat in saved_seats.saved_seats()] == [f"GAME{n}" for n in range(10, 1, -1)]


@pytest.mark.parametrize("data", [(), ("--data", "home/games")], ids=["its own folder", "--data inside it"])
def test_a_game_moves_with_its_home(processes, tmp_path, data):
    processes.run("practice", *data, typed="start hall\n")
    (tmp_path / "home").rename(tmp_path / "خانه")
    status, output = processes.run("resume", user="خانه")
    assert (status, "You hide in the Hall" in output, (tmp_path / "home").exists()) == (0, True, False)


def test_a_copied_home_plays_its_own_copy(processes, tmp_path):
    processes.run("practice")
    shutil.copytree(tmp_path / "home", tmp_path / "copy")
    assert "You lose" in processes.run("resume", user="copy", typed="resign\n")[1]
    assert "You lose" not in processes.run("resume")[1]


def test_a_moved_data_folder_is_asked_for_and_then_remembered(processes, tmp_path):
    processes.run("practice", "--data", "old", typed="start hall\n")
    (tmp_path / "old").rename(tmp_path / "new")
    status, output = processes.run("resume")
    assert (status, "resume --data DIR" in output, (tmp_path / "old").exists()) == (1, True, False)
    for told in (("--data", "new"), ()):
        assert "You hide in the Hall" in processes.run("resume", *told)[1]


@pytest.mark.parametrize("is_mended", [True, False])
def test_an_unsaved_seat_is_tried_again_on_quitting_and_the_farewell_is_true(processes, tmp_path, is_mended):
    server = processes.server()
    (tmp_path / "home/seats.json").mkdir(parents=True)  # in the file's way
    ada = processes.piped("host", "--server", server.address)
    ada.expect("could not be saved yet")
    if is_mended:
        (tmp_path / "home/seats.json").rmdir()
    assert ada.finish() == 0
    assert ("is kept" in ada.output, "cannot return to this game" in ada.output) == (is_mended, not is_mended)
    assert processes.run("resume")[0] == (0 if is_mended else 1)


ROOM = '[[rooms]]\nid = "{0}"\nname.en = "{0}"\nfloor = "upper"\nmove = ["{1}"]\nshoot = ["{0}", "{1}"]\n'
CORRIDOR = "format = 1\n" + ROOM.format("east", "west") + ROOM.format("west", "east")


def one_shot_from_losing(processes, user):
    """False in the rare game in which the computer lands both hits in one turn."""
    game = processes.piped("practice", "--level", 6, "--mansion", "corridor.toml", user=user)
    game.type("start east")
    while due := game.expect(r"(ANSWER|your move)|You lose")[1]:
        if due == "your move" and "You are hit" in game.output:
            return game.finish() == 0
        game.type("answer west" if due == "ANSWER" else "end_turn")
    return False


def test_quitting_during_the_computers_winning_turn_loses_no_replay(processes, tmp_path):
    (tmp_path / "corridor.toml").write_text(CORRIDOR)
    user = next(user for user in ("a", "b", "c", "d", "e") if one_shot_from_losing(processes, user))
    (database,) = (tmp_path / user).glob("embedded/*/games.sqlite3")
    terminal = processes.terminal("resume", user=user, REVOLVER_PACE=None)
    terminal.see("YOUR MOVE")
    terminal.press("  ")  # the first asks, since no energy has been spent
    with closing(sqlite3.connect(database)) as db:
        terminal.until(lambda: db.execute("SELECT ended_at FROM games").fetchone()[0])
    terminal.press("qy")
    assert terminal.wait() == 0
    if "seat is kept" in terminal.written:  # unless a busy machine let the whole turn be shown first
        assert "You lose" in processes.run("resume", user=user)[1]
    assert len(list((tmp_path / user).glob("replays/*.json"))) == 1
    assert "no unfinished game" in processes.run("resume", user=user)[1]
