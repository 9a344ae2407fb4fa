"""The documented nginx set-up, with a real nginx on loopback."""

import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import wait_until

needs_nginx = pytest.mark.skipif(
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


def start_nginx(processes, port, server, without=(), connections=512):
    """Returns the variables that make a client trust it. Lines that hold any of `without` are left out."""
    tmp_path = processes.folder
    subprocess.run(CERTIFICATE.split(), cwd=tmp_path, check=True, capture_output=True)
    site = (
        SITE.read_text()
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("127.0.0.1:8765", server.address)
    )
    site = site.replace("/etc/letsencrypt/live/example.org", str(tmp_path))
    site = "\n".join(line for line in site.splitlines() if not any(word in line for word in without))
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{ worker_connections {connections}; }}"
        f"http {{ access_log off; {scratch}\n{site} }}"
    )
    processes.piped("-p", tmp_path, "-c", "nginx.conf", "-e", "stderr", program=("nginx",))
    wait_until(lambda: is_open(port))
    return {"SSL_CERT_FILE": str(tmp_path / "fullchain.pem")}
