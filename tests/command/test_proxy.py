"""The console behind the documented nginx."""

import pytest

from tests.support.duels import INVITATION, play_out
from tests.support.nginx import needs_nginx, start_nginx
from tests.support.processes import free_port

pytestmark = needs_nginx


def test_a_game_over_tls_under_a_path_prefix(processes):
    port = free_port()
    url = f"https://localhost:{port}/games/noir/"
    server = processes.server("--public-address", url, "--trusted-proxies", "127.0.0.1")
    trusting = start_nginx(processes, port, server)
    status, output = processes.run("host", "--server", url)
    assert (status, "No secure connection" in output) == (1, True)
    ada = processes.piped("host", "--server", url, user="ada", **trusting)
    address, code = ada.expect(INVITATION).groups()
    assert address == url.rstrip("/")
    assert processes.run("join", address, code, user="bo", **trusting)[0] == 0
    play_out(ada, processes.piped("resume", user="bo", **trusting))


@pytest.mark.parametrize("left_out", [["Upgrade"], ["Upgrade", "Connection", "proxy_http_version"]])
def test_a_proxy_that_does_not_pass_websockets_on_is_blamed(processes, left_out):
    port = free_port()
    trusting = start_nginx(processes, port, processes.server(), without=left_out)
    status, output = processes.run("host", "--server", f"https://localhost:{port}/games/noir", **trusting)
    assert (status, "does not pass websockets on" in output) == (1, True), output


@pytest.mark.parametrize("connections", [4, 5])
def test_a_full_proxy_is_blamed(processes, connections):
    """One connection is its listener, and each player takes at least two."""
    port = free_port()
    trusting = start_nginx(processes, port, processes.server(), connections=connections)
    host = ("host", "--server", f"https://localhost:{port}/games/noir")
    answers = (processes.piped(*host, **trusting) for _ in range(connections))
    refused = next(each for each in answers if each.expect(f"{INVITATION}|proxy")[0] == "proxy")
    assert (refused.wait(), "may be full" in refused.output) == (1, True), refused.output
