"""The documented nginx set-up, with a real nginx on loopback."""

import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.duels import INVITATION, play_out
from tests.support.processes import free_port, wait_until

pytestmark = pytest.mark.skipif(
    not (shutil.which("nginx") and shutil.which("openssl")), reason="needs nginx and openssl"
)

SITE = Path(__file__).parents[2] / "deploy/nginx.conf"
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost"
)
CERTIFICATE += " -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_game_over_tls_under_a_path_prefix(processes, tmp_path):
    port = free_port()
    url = f"https://localhost:{port}/games/noir/"
    server = processes.server("--public-address", url, "--trusted-proxies", "127.0.0.1")
    subprocess.run(CERTIFICATE.split(), cwd=tmp_path, check=True, capture_output=True)
    site = (
        SITE.read_text()
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("127.0.0.1:8765", server.address)
    )
    site = site.replace("/etc/letsencrypt/live/example.org", str(tmp_path))
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
    )
    processes.piped("-p", tmp_path, "-c", "nginx.conf", "-e", "stderr", program=("nginx",))
    wait_until(lambda: is_open(port))

    status, output = processes.run("host", "--server", url)
    assert (status, "No secure connection" in output) == (1, True)
    trusting = {"SSL_CERT_FILE": str(tmp_path / "fullchain.pem")}
    ada = processes.piped("host", "--server", url, user="ada", **trusting)
    address, code = ada.expect(INVITATION).groups()
    assert address == url.rstrip("/")
    assert processes.run("join", address, code, user="bo", **trusting)[0] == 0
    play_out(ada, processes.piped("resume", user="bo", **trusting))
