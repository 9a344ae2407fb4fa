"""The real Compose reads our files, which needs no engine. A server is then started as it would start one."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.ntfy import messages_at, real_ntfy
from tests.support.processes import free_port
from tests.support.wire import Wire, eventually

ROOT = Path(__file__).parents[2]
HOST_NETWORK = ("-f", "docker-compose.yml", "-f", ROOT / "deploy/host-network.yml")


@pytest.fixture(scope="module")
def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            version = subprocess.run([*command, "version", "--short"], capture_output=True, text=True).stdout
            if version and not re.match(r"1\.|2\.[12]?\d\.", version):
                return command
    return pytest.skip("needs Docker Compose 2.30 or later")


@pytest.fixture
def service(compose, tmp_path):
    """Gives a service, by default the server's, for the text of a `.env` file and the shell's variables."""
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def configured(dot_env=None, *options, name="server", **shell):
        if dot_env is not None:
            (tmp_path / ".env").write_bytes(dot_env.encode())
        command = [*compose, *options, "config", "--format", "json"]
        printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | shell, text=True)
        return json.loads(printed.replace("$$", "$"))["services"].get(name)  # it prints each $ twice

    return configured


@pytest.mark.parametrize(
    ("dot_env", "shell", "password"),
    [
        ("REVOLVER_PASSWORD=pa#word", {}, "pa#word"),
        ("REVOLVER_PASSWORD='$ecret #1'", {}, "$ecret #1"),
        ('\ufeffREVOLVER_PASSWORD="کنجد ۱" # for friends\r\n', {}, "کنجد ۱"),
        ("REVOLVER_PASSWORD=", {"REVOLVER_PASSWORD": "$ecret"}, "$ecret"),
        (None, {"REVOLVER_PASSWORD": "pa$word"}, "pa$word"),
    ],
)
async def test_the_password_is_the_one_that_was_typed(service, processes, dot_env, shell, password):
    async with Wire(processes.server(**service(dot_env, **shell)["environment"]).port) as wire:
        client = await wire.connect()
        assert (await client.ask(type="tables", password=password[:2]))["code"] == "wrong_password"
        assert (await client.ask(type="tables", password=password))["type"] == "tables"


@pytest.mark.parametrize("typed", ["$ecret", "pa$word", '"pa$word"', "pa$$word", "pa #word", '"pa"word'])
def test_a_password_that_compose_changes_starts_no_server(service, processes, typed):
    variables = service(f"REVOLVER_PASSWORD={typed}\n")["environment"]
    status, output = processes.run("serve", "--host", "127.0.0.1", "--port", 0, "--data", "data", **variables)
    assert (status, "single quotes" in output, "ecret" in output) == (1, True, False)


def test_with_no_settings_the_log_says_how_to_find_an_address_that_works(service, processes):
    plain = service()
    assert [port.get("host_ip") for port in plain["ports"]] == [None]
    server = processes.server(**plain["environment"])
    server.expect(f"(?s)http://localhost:{server.port}/.*hostname -I")
    assert "no password is set" in server.output


@pytest.mark.parametrize(
    ("dot_env", "page"),
    [
        ("REVOLVER_HOST=192.168.1.5", "http://192.168.1.5:{port}/"),
        ("REVOLVER_PUBLIC_ADDRESS=den.lan", "http://den.lan:8765/"),
    ],
)
def test_the_log_gives_the_address_that_the_settings_tell(service, processes, dot_env, page):
    server = processes.server(**service(dot_env)["environment"])
    assert server.expect(r"in a browser: (\S+)")[1] == page.format(port=server.port)


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_the_host_is_where_the_port_is_published_or_on_the_hosts_network_where_it_listens(service, host):
    port = free_port()
    dot_env = f"REVOLVER_HOST={host}\nREVOLVER_PORT={port}\nREVOLVER_DATA=/tmp/lost"
    bridged, direct = service(dot_env), service(dot_env, *HOST_NETWORK)
    assert [(each["host_ip"], each["target"]) for each in bridged["ports"]] == [(host, port)]
    assert (bridged["environment"]["REVOLVER_HOST"], direct["environment"]["REVOLVER_HOST"]) == ("", host)
    assert not direct.get("ports") and not direct["environment"]["REVOLVER_PUBLISHED_ON"]
    assert bridged["environment"]["REVOLVER_DATA"] == bridged["volumes"][0]["target"]


@pytest.mark.parametrize(("host", "is_believed"), [("127.0.0.1", True), ("", False)])
async def test_a_proxy_is_believed_across_the_bridge_only_if_nobody_else_can_cross_it(
    service, processes, host, is_believed
):
    """127.0.0.2 stands for the bridge's gateway: on the server's own network, but not the proxy's address."""
    variables = service(f"REVOLVER_HOST={host}\nREVOLVER_TRUSTED_PROXIES=127.0.0.1")["environment"]
    async with Wire(processes.server(**variables).port) as wire:

        async def guess(player):
            forwarded = {"X-Forwarded-For": player}
            client = await wire.connect(local_addr=("127.0.0.2", 0), additional_headers=forwarded)
            return (await client.ask(type="watch", code="AAAAA"))["code"]

        assert "rate_limited" in {await guess("192.0.2.1") for _ in range(40)}
        answers = {await guess("192.0.2.2") for _ in range(5)}
        assert ("rate_limited" not in answers) == is_believed


async def test_the_alerts_profile_runs_an_ntfy_where_phones_are_sent(service, processes, tmp_path):
    assert service(name="ntfy") is None and not service()["environment"]["REVOLVER_ALERTS_URL"]
    public = f"http://127.0.0.1:{(port := free_port())}"
    dot_env = (
        f"COMPOSE_PROFILES=alerts\nREVOLVER_PUBLIC_ADDRESS=den.lan\nREVOLVER_ALERTS_PUBLIC_URL={public}\n"
    )
    ntfy = service(f"{dot_env}NTFY_PORT={port}", name="ntfy")
    (published,), settings = ntfy["ports"], ntfy["environment"]
    assert (published.get("host_ip"), published["published"]) == (None, str(port))
    assert (
        settings["NTFY_LISTEN_HTTP"] == f":{published['target']}" and not settings["NTFY_UPSTREAM_BASE_URL"]
    )
    assert service()["environment"]["REVOLVER_ALERTS_URL"] == f"http://ntfy:{published['target']}"

    settings = {name: value or "" for name, value in settings.items()}
    with real_ntfy(tmp_path, port, **settings | {"NTFY_CACHE_FILE": str(tmp_path / "cache.db")}):
        async with Wire(processes.server(**service(None, *HOST_NETWORK)["environment"]).port) as wire:
            url = (await (await wire.player("Ada")).ask(type="alerts", on=True))["url"]
            await eventually(lambda: messages_at(url))
        assert messages_at(url)[0]["click"] == "http://den.lan:8765/"

    for_iphones = service(f"{dot_env}NTFY_UPSTREAM_BASE_URL=https://ntfy.example", name="ntfy")["environment"]
    assert for_iphones["NTFY_BASE_URL"] == public
