import shutil
import socket
from pathlib import Path

import pytest

from revolver_shared import __version__
from tests.support.games import STANDARD_TEXT
from tests.support.processes import PROGRAM, free_port

SERVE = ("serve", "--host", "127.0.0.1", "--port", 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("join", "{closed}", "AAAAA"), "was refused"),
        (("join", "ftp://x", "AAAAA"), "is not an address"),
        (("join",), "No open table was found"),
        (("health", "--port", "{closed_port}"), "was refused"),
        (("health", "--host", "a..b"), "No machine has the name"),
        (("serve", "--host", "بازی۱..", "--port", 0), "Cannot listen on"),
        (("host", "--server", ""), "is not an address"),
        (("host", "--server", "{closed}", "--port", 1), "--port belongs to the server"),
        (("resume",), "no unfinished game"),
        (("serve", "--host", "127.0.0.1", "--port", "{taken}"), "already in use"),
        (("host", "--host", "127.0.0.1", "--port", "{taken}"), "already in use"),
        ((*SERVE, "--data", "bad.toml/data"), "Cannot keep games in the data folder"),
        (("practice", "--data", "bad.toml"), "Cannot keep games in the data folder"),
        ((*SERVE, "--mansion", "bad.toml"), "bad.toml: room bedroom, move: unknown room attic"),
        (("replay", "bad.toml"), "bad.toml is damaged"),
        (("replay", "missing.json"), "Cannot read missing.json"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_a_failure_is_one_line_that_names_its_cause(processes, tmp_path, arguments, cause):
    (tmp_path / "bad.toml").write_text(STANDARD_TEXT.replace('["hall", "kitchen"]', '["attic"]'), "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = free_port()
        facts = {"closed": f"127.0.0.1:{port}", "closed_port": port, "taken": taken.getsockname()[1]}
        status, output = processes.run(*(str(argument).format(**facts) for argument in arguments))
    assert (status, output.count("\n"), cause in output) == (1, 1, True), output


def test_https_to_a_server_without_it_is_not_taken_for_a_full_server(processes):
    status, output = processes.run("join", f"https://{processes.server().address}", "AAAAA")
    assert (status, "whether it uses https at all" in output) == (1, True), output


@pytest.mark.skipif(not shutil.which("sh"), reason="a shell closes the input")
def test_a_restore_from_a_closed_input_is_refused(processes):
    status, output = processes.run("restore", "-", program=("sh", "-c", '"$@" <&-', "sh", *PROGRAM))
    assert (status, "Nothing was changed" in output) == (1, True), output


def test_a_bad_option_or_variable_is_named(processes):
    assert "a name has 1 to 32" in processes.run("practice", "--name", "x" * 33)[1]
    assert processes.run("serve", REVOLVER_PORT="http")[1].endswith(
        "REVOLVER_PORT: http is not a number from 0 to 65535\n"
    )


def test_version_and_help(processes):
    assert processes.run("--version") == (0, f"revolver-noir {__version__}\n")
    assert "play the computer" in processes.run("--help")[1]
    assert "کد میز" in processes.run("join", "--lang", "fa", "--help")[1]


def test_the_server_takes_its_settings_from_variables_and_is_healthy(processes, tmp_path):
    settings = {"REVOLVER_HOST": "127.0.0.1", "REVOLVER_PORT": str(free_port()), "REVOLVER_DATA": "kept"}
    processes.piped("serve", REVOLVER_PUBLIC_ADDRESS="den.lan", **settings).expect("--server den.lan:8765")
    assert processes.run("health", http_proxy="http://127.0.0.1:9", **settings) == (0, "")
    assert (tmp_path / "kept/games.sqlite3").exists()
    assert (
        "join den.lan:8765 " in processes.run("host", "--server", f"localhost:{settings['REVOLVER_PORT']}")[1]
    )


def test_a_server_without_computer_players_loads_neither_them_nor_the_screen(processes):
    server = processes.server(PYTHONPROFILEIMPORTTIME="1")
    assert processes.run("host", "--server", server.address)[0] == 0
    loaded = {line.rpartition("|")[2].strip() for line in server.output.splitlines()}
    assert "revolver_server.tables.dealer" in loaded
    assert not loaded & {"numpy", "revolver_server.bots", "rich", "prompt_toolkit", "zeroconf"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(("redirection", "expected"), [(">/dev/full", (1, True)), (">&-", (0, False))])
def test_output_that_cannot_be_written_is_no_crash(processes, redirection, expected):
    status, output = processes.run(program=("sh", "-c", f'"$@" practice {redirection}', "sh", *PROGRAM))
    assert (status, "No space left" in output) == expected
