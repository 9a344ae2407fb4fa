import socket

import pytest

from tests.support.processes import PATIENCE


@pytest.mark.parametrize("answer", [b"HTTP/1.1 200 OK\r\n\r\n", b"SSH-2.0-OpenSSH\r\n"], ids=["web", "other"])
def test_another_program_on_the_port_is_not_a_healthy_server(processes, answer):
    with socket.create_server(("127.0.0.1", 0)) as other:
        other.settimeout(PATIENCE)
        health = processes.piped("health", "--host", "127.0.0.1", "--port", other.getsockname()[1])
        with other.accept()[0] as asking:
            asking.sendall(answer)
            assert (health.wait(), "is not a Revolver Noir server" in health.output) == (1, True)
