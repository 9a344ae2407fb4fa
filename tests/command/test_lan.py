"""Between network namespaces: the only place where discovery is on."""

import re
import signal
import sys

import pytest

from tests.support.duels import INVITATION, play_out
from tests.support.lan import Lan


@pytest.fixture
def lan():
    with Lan() as network:
        yield network


@pytest.fixture
def pair(lan):
    return lan.machine("198.51.100.1/24"), lan.machine("198.51.100.2/24")


def hosted(processes, machine, *arguments):
    host = processes.piped("host", "--name", "Ada", *arguments, **machine.user)
    return host, *host.expect(INVITATION).groups()


def under_way(processes, pair):
    ada, _, code = hosted(processes, pair[0])
    bo = processes.piped("join", code.lower(), "--name", "Bo", **pair[1].user)
    for client in (ada, bo):
        client.type("start hall")
    for client in (ada, bo):
        client.expect("the toss")
    return ada, bo


def test_the_shown_command_has_the_real_interface_first_and_works_without_multicast(processes, pair):
    pair[0].ip("link add docker0 up type veth peer name vethx")
    pair[0].ip("link set vethx up")
    pair[0].ip("address add 172.17.0.1/16 dev docker0")
    pair[1].filter("udp dport 5353 drop")
    ada, address, code = hosted(processes, pair[0], "--host", "0.0.0.0")
    assert (address, ada.expect(r"try: (.*)")[1]) == ("198.51.100.1:8765", "172.17.0.1:8765")
    play_out(ada, processes.piped("join", address, code, **pair[1].user))


def test_join_lists_the_open_tables_and_one_key_sits_down(processes, lan, pair):
    third = lan.machine("198.51.100.3/24")
    hosted(processes, third, "--unlisted", "--name", "Shy")
    hosted(processes, third, "--password", "sesame", "--name", "Locked")
    terminal = processes.terminal("join", "--name", "Bo", **pair[1].user)
    terminal.see("Still listening")
    ada, _, code = hosted(processes, pair[0], "--name", "[b]Ada")
    assert not re.search("Shy|Locked", terminal.see(f"[1] [b]Ada, table {code} at 198.51.100.1:8765"))
    terminal.do("1", "YOUR MOVE")
    ada.expect("against Bo")


def test_a_code_alone_finds_even_an_unlisted_table_among_servers(processes, lan, pair):
    hosted(processes, lan.machine("198.51.100.3/24"))
    ada, _, code = hosted(processes, pair[0], "--unlisted")
    play_out(ada, processes.piped("join", code, **pair[1].user))


def test_a_code_alone_gives_a_password_to_no_server_until_one_is_picked(processes, pair):
    ada, address, code = hosted(processes, pair[0], "--password", "sesame")
    joining = ("join", code, "--password", "sesame", "--name", "Bo")
    status, output = processes.run(*joining, **pair[1].user)
    assert (status, f"wants a password: {address}" in output) == (1, True), output
    terminal = processes.terminal(*joining, **pair[1].user)
    terminal.see(f"[1] {address}")
    terminal.press("1")
    ada.expect("against Bo")


def test_ipv6_alone(processes, lan):
    one, other = lan.machine("2001:db8::1/64"), lan.machine("2001:db8::2/64")
    ada, address, _ = hosted(processes, one)
    assert address == '"[2001:db8::1]:8765"'
    play_out(ada, processes.piped("join", **other.user))


def test_a_game_is_found_and_played_through_packet_loss(processes, pair):
    for machine in pair:
        machine.filter('iifname "eth0" numgen inc mod 5 == 4 drop')
    ada, bo = under_way(processes, pair)
    play_out(ada, bo, done=1)
    assert ada.output.count("You set a trap") == 1


def test_a_partition_heals_and_what_was_typed_in_it_happens_once(processes, pair):
    ada, bo = under_way(processes, pair)
    pair[0].filter('iifname "eth0" drop')
    ada.type("set_trap", "detonate hall", "end_turn")
    bo.type("end_turn")
    bo.expect("Reconnecting")
    pair[0].filter("")
    ada.type("shoot hall")
    bo.type("end_turn")
    bo.expect("You lose")
    assert bo.output.count("Ada sets a trap") == 1


def test_a_host_that_comes_back_at_another_address_is_found_again(processes, lan, pair):
    ada, bo = under_way(processes, pair)
    ada.kill()
    bo.expect("Reconnecting")
    pair[0].ip("address flush dev eth0")
    pair[0].ip("address add 198.51.100.77/24 dev eth0")
    hosted(processes, lan.machine("198.51.100.1/24"))  # a stranger has its old one
    play_out(processes.piped("resume", **pair[0].user), bo, done=1)


def test_a_name_that_is_nobodys_and_an_address_that_is_silent(processes, pair):
    pair[0].filter("tcp dport 8765 drop")
    attempts = {"No machine has the name": "nobody.invalid", "No answer from": "198.51.100.1"}
    for cause, address in attempts.items():
        status, output = processes.run("join", address, "AAAAA", **pair[1].user)
        assert (status, cause in output) == (1, True), output


def test_a_word_shaped_like_a_code_is_tried_as_a_code_first(processes, pair):
    status, output = processes.run("join", "k7qmx", **pair[1].user)
    assert (status, "No server nearby has a table K7QMX" in output) == (1, True)


def test_a_host_whom_nobody_reaches_gets_a_hint(processes, pair):
    hurried = (
        "import revolver_noir.hosting.own_table as t; t.FIREWALL_SECONDS = 0.1; import revolver_noir.__main__"
    )
    host = processes.piped(
        "host", **{**pair[0].user, "program": (*pair[0].inside, sys.executable, "-c", hurried)}
    )
    host.expect("TCP port 8765 .* firewall")
    host.process.send_signal(signal.SIGTERM)
    assert host.wait() == 0


def test_a_host_with_nine_bridges_is_found_at_its_lan_address(processes, pair):
    for number in range(9):
        pair[0].ip(f"link add br-{number} up type veth peer name veth{number}")
        pair[0].ip(f"link set veth{number} up")
        pair[0].ip(f"address add 172.{17 + number}.0.1/16 dev br-{number}")
    _, _, code = hosted(processes, pair[0])
    processes.terminal("join", **pair[1].user).see(f"table {code} at 198.51.100.1:8765")


@pytest.mark.parametrize(
    ("flags", "variables"), [(["--no-discovery"], {}), ([], {"REVOLVER_NO_DISCOVERY": '"Yes"\r'})]
)
def test_coming_back_without_discovery_neither_announces_nor_searches(processes, pair, flags, variables):
    ada, bo = under_way(processes, pair)
    ada.kill()
    bo.kill()
    quiet = [{**machine.user, **variables, "PYTHONPROFILEIMPORTTIME": "1"} for machine in pair]
    ada = processes.piped("resume", *flags, **quiet[0])
    ada.expect("the toss")
    bo = processes.piped("resume", *flags, **quiet[1])
    bo.expect("the toss")
    ada.kill()
    bo.expect("Reconnecting")
    again = processes.piped("resume", *flags, **quiet[0])
    bo.expect("Connected again")
    assert [each for each in (ada, bo, again) if "zeroconf" in each.output] == []


def test_a_table_that_is_heard_of_but_cannot_be_reached_is_not_called_missing(processes, pair):
    _, _, code = hosted(processes, pair[0])
    pair[0].filter('iifname "eth0" tcp dport 8765 reject with tcp reset')
    status, output = processes.run("join", code, **pair[1].user)
    assert (status, "198.51.100.1:8765 was refused" in output) == (1, True), output


def test_a_plain_host_is_in_its_lobby_for_a_neighbour_unless_unlisted(processes, pair):
    _, unlisted, _ = hosted(processes, pair[0], "--unlisted")
    _, address, _ = hosted(processes, pair[0])
    for where, status in ((unlisted, 1), (address, 0)):
        assert processes.run("join", where, "--no-discovery", **pair[1].user)[0] == status


def test_a_table_that_only_mdns_lists_is_still_found_by_its_address(processes, pair):
    processes.piped("serve", **pair[0].user).expect("listening on port 8765")
    processes.piped("host", "--server", "127.0.0.1", "--name", "Ada", **pair[0].user).expect(INVITATION)
    assert "against Ada" in processes.run("join", "198.51.100.1", **pair[1].user)[1]
