"""The lobby between two machines of one network, where mDNS is on."""

from tests.command.test_lan import hosted, lan, pair  # noqa: F401 (fixtures)
from tests.support.duels import INVITATION


def test_a_plain_host_is_in_its_lobby_for_a_neighbour_unless_unlisted(processes, pair):  # noqa: F811
    _, unlisted, _ = hosted(processes, pair[0], "--unlisted")
    _, address, _ = hosted(processes, pair[0])
    for where, status in ((unlisted, 1), (address, 0)):
        assert processes.run("join", where, "--no-discovery", **pair[1].user)[0] == status


def test_a_table_that_only_mdns_lists_is_still_found_by_its_address(processes, pair):  # noqa: F811
    processes.piped("serve", **pair[0].user).expect("listening on port 8765")
    processes.piped("host", "--server", "127.0.0.1", "--name", "Ada", **pair[0].user).expect(INVITATION)
    assert "against Ada" in processes.run("join", "198.51.100.1", **pair[1].user)[1]
