import sys
from dataclasses import replace
from pathlib import Path

import pytest

from revolver_client.files.home import home
from revolver_client.language.words import Words
from revolver_noir.process.arguments import parse
from tests.support.duels import INVITATION
from tests.support.games import STANDARD_TEXT
from tests.support.processes import free_port

CLEAN = {
    "HOST": "127.0.0.1",
    "PORT": "9000",
    "DATA": "my games/#1",
    "MANSION": "C:\\new\\mine.toml",
    "PUBLIC_ADDRESS": "https://example.org/noir",
    "TRUSTED_PROXIES": "127.0.0.1, 10.0.0.0/8",
    "ALLOWED_ORIGINS": "https://example.org",
    "NO_DISCOVERY": "True",
    "NO_RATE_LIMITS": "FALSE",
}


@pytest.fixture
def read(monkeypatch):
    def options(*argv, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"REVOLVER_{name}", value)
        return parse(list(argv), Words("en"))

    return options


@pytest.mark.parametrize("form", ['"{}"', "'{}'", " {} ", "{}\r", ' "{}" \r', '"{}" # why'])
def test_every_variable_reads_as_an_env_file_has_it(read, tmp_path, form):
    clean = read("serve", **CLEAN)
    assert (clean.port, clean.no_discovery, clean.no_rate_limits) == (9000, True, False)
    assert (clean.data, len(clean.trusted_proxies)) == (Path("my games/#1"), 2)
    written = {name: form.format(value) for name, value in {**CLEAN, "HOME": tmp_path}.items()}
    assert (read("serve", **written), home()) == (clean, tmp_path)


@pytest.mark.parametrize("empty", ["", '""', " \r"])
def test_an_empty_variable_is_not_set(read, empty):
    options = read("serve", **dict.fromkeys([*CLEAN, "PASSWORD"], empty))
    assert options == replace(type(options)(), command="serve", typed=options.typed)


def test_comments_persian_digits_and_a_name_in_small_letters(read, monkeypatch):
    monkeypatch.setenv("revolver_no_rate_limits ", "۱")
    options = read("serve", PORT="۹۰۰۰ # usually 8765", TRUSTED_PROXIES='["127.0.0.1", "::1"]')
    assert (options.port, options.no_rate_limits, len(options.trusted_proxies)) == (9000, True, 2)


def test_a_persian_digit_stays_in_a_name_as_it_does_in_the_option(read):
    typed = read("serve", "--public-address", "بازی۱.ایران:۹۰۰۰").public_address
    options = read("serve", PUBLIC_ADDRESS="بازی۱.ایران:۹۰۰۰", TRUSTED_PROXIES="۱۲۷.۰.۰.۱")
    assert (options.public_address, str(options.trusted_proxies[0])) == (typed, "127.0.0.1/32")


def test_an_allowed_origin_is_read_as_a_browser_will_send_it(read):
    options = read(
        "serve", ALLOWED_ORIGINS="https://Example.org:443/noir/, http://مثال.ایران:۸۱, *, app://X/"
    )
    persian = "http://xn--mgbh0fb.xn--mgba3a4f16a:81"
    assert options.allowed_origins == ("https://example.org", persian, "*", "app://x")


def test_a_proxy_may_be_written_in_persian_digits(processes):
    output = processes.run("join", "game.invalid", "AAAAA", ALL_PROXY="socks5h://۱۲۷.۰.۰.۱:۱")[1]
    assert "Your proxy at 127.0.0.1:1 cannot be reached" in output


@pytest.mark.parametrize(
    ("argv", "name"), [(["serve"], "NO_RATE_LIMITS"), (["resume"], "NO_DISCOVERY"), ([], "NO_DISCOVERY")]
)
def test_a_doubtful_switch_is_refused_by_name(read, capsys, argv, name):
    with pytest.raises(SystemExit):
        read(*argv, **{name: "flase"})
    assert f"REVOLVER_{name}: flase is neither" in capsys.readouterr().err


def test_a_tilde_that_names_nobody_is_part_of_the_name(read):
    assert read("backup", "~games.bak").file == Path("~games.bak")
    assert read("backup", "~/games.bak", HOME="~no.one").file == Path.home() / "games.bak"
    assert home().name == "~no.one"


@pytest.mark.parametrize("theirs", ["sesame", '"sesame"\r'])
def test_a_password_from_an_env_file_works_with_or_without_its_quotes(processes, theirs):
    server = processes.server("--password", theirs)
    assert processes.run("host", "--server", server.address, REVOLVER_PASSWORD='"sesame"\r')[0] == 0


def test_a_hosts_password_from_an_env_file_lets_in_either_reading(processes):
    host = processes.piped("host", "--host", "127.0.0.1", "--port", 0, REVOLVER_PASSWORD='"sesame"')
    invitation = host.expect(INVITATION).groups()
    assert processes.run("join", *invitation, "--password", "sesam", user="bo")[0] == 1
    assert processes.run("join", *invitation, "--password", "sesame", user="bo")[0] == 0
    processes.piped("watch", *invitation, "--password", '"sesame"', user="cy").expect(" against ")


def test_advice_names_the_command_as_it_was_started(processes, tmp_path):
    farewell = "To return to it: {} resume\n".format
    assert processes.run("practice", REVOLVER_COMMAND="py run.py")[1].endswith(farewell("py run.py"))
    python = Path(sys.executable)
    _, output = processes.run(
        "host", "--host", "127.0.0.1", "--port", 0, REVOLVER_COMMAND=None, PATH=str(python.parent)
    )
    assert output.endswith(farewell(f"{python.name} -m revolver_noir"))
    assert "  revolver-noir join 127.0.0.1" in output  # what the friend types


def test_an_effect_that_nobody_can_pay_for_is_warned_of(processes, tmp_path):
    (tmp_path / "dear.toml").write_text(
        STANDARD_TEXT.replace("flood = { cost = 1", "flood = { cost = 3"), "utf-8"
    )
    status, output = processes.run("practice", "--mansion", "dear.toml")
    assert (status, "Nobody can pay for Flood" in output) == (0, True)
    assert "nobody can pay for flood" in processes.server("--mansion", "dear.toml").output


@pytest.mark.parametrize(
    "url",
    [
        "ntfy.example",
        "ftp://ada:hush@x",
        "https://ada:12/hush@x",
        "https://ada:hush#1@x",
        "http://ada:hush@x:y",
    ],
)
def test_a_bad_address_for_alerts_is_refused_without_showing_its_password(url, monkeypatch, capsys):
    monkeypatch.setenv("REVOLVER_ALERTS_URL", url)
    for argv in (["serve"], ["serve", "--alerts-public-url", url], ["health", "--alerts-url", url]):
        with pytest.raises(SystemExit):
            parse(argv, Words("en"))
    said = capsys.readouterr().err
    assert (said.count("give the address of an ntfy server"), "hush" in said) == (2, False)


def test_the_log_says_where_alerts_go_and_they_need_a_public_address(processes):
    url = f"http://ada:hush@127.0.0.1:{free_port()}"
    status, output = processes.run("serve", "--host", "127.0.0.1", "--port", 0, REVOLVER_ALERTS_URL=url)
    assert (status, "need --public-address" in output) == (1, True)
    output = processes.server("--alerts-url", url, "--public-address", "den.lan").output
    assert f"alerts go through {url.replace('ada:hush@', '')}/" in output
    assert "no phone can reach" in output and "hush" not in output
