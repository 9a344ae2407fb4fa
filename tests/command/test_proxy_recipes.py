"""The files in deploy/, each with its real proxy on loopback."""

import shutil
import ssl
import subprocess
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.duels import INVITATION, play_out
from tests.support.nginx import CERTIFICATE, start_nginx
from tests.support.processes import free_port, wait_until

DEPLOY = Path(__file__).parents[2] / "deploy"


def recipe(name, server):
    return (DEPLOY / name).read_text().replace("127.0.0.1:8765", server.address)


def start_caddy(processes, port, server):
    """With a certificate at hand, it asks nobody for one."""
    own = f"localhost:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    site = recipe("Caddyfile", server).replace("example.org {", own)
    (processes.folder / "Caddyfile").write_text("{\nadmin off\nauto_https off\n}\n" + site)
    subprocess.run(CERTIFICATE.split(), cwd=processes.folder, check=True, capture_output=True)
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(processes.folder))
    processes.piped("run", program=("caddy",), **homes)


def start_traefik(processes, port, server):
    site = recipe("traefik.yml", server).replace("example.org", "localhost")
    own = "tls: { certificates: [{ certFile: fullchain.pem, keyFile: privkey.pem }] }"
    (processes.folder / "site.yml").write_text(site.replace("certResolver: letsencrypt", "") + own)
    subprocess.run(CERTIFICATE.split(), cwd=processes.folder, check=True, capture_output=True)
    options = (
        "--global.checkNewVersion=false",
        "--global.sendAnonymousUsage=false",
        f"--entryPoints.websecure.address=127.0.0.1:{port}",
        "--providers.file.filename=site.yml",
    )
    processes.piped(*options, program=("traefik",))


@pytest.mark.parametrize("start", [start_nginx, start_caddy, start_traefik])
def test_a_game_and_the_page_over_tls_under_a_path(processes, start):
    proxy = start.__name__.removeprefix("start_")
    if not (shutil.which(proxy) and shutil.which("openssl")):
        pytest.skip(f"needs {proxy} and openssl")
    port, certificate = free_port(), str(processes.folder / "fullchain.pem")
    url = f"https://localhost:{port}/games/noir"
    start(processes, port, processes.server("--public-address", url, "--trusted-proxies", "127.0.0.1"))

    def page():
        try:
            with urlopen(url, context=ssl.create_default_context(cafile=certificate)) as response:
                return response.url, response.headers.get_content_type()
        except OSError:  # Traefik listens before it has read its file
            return None

    assert wait_until(page) == (f"{url}/", "text/html")
    ada = processes.piped("host", "--server", url, user="ada", SSL_CERT_FILE=certificate)
    invitation = ada.expect(INVITATION).groups()
    assert processes.run("join", *invitation, user="bo", SSL_CERT_FILE=certificate)[0] == 0
    play_out(ada, processes.piped("resume", user="bo", SSL_CERT_FILE=certificate))
