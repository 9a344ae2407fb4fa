"""The invitation as a link and a QR code."""

import re

import pytest

from revolver_shared.qr import qr_blocks, qr_code
from tests.support.duels import HOST, play_out

LINK = r"http://127\.0\.0\.1:\d+/#\w{5}"


def test_a_link_serves_as_address_and_code(processes):
    ada = processes.piped(*HOST, "--name", "Ada", user="ada")
    link = ada.expect(LINK)[0]
    assert "█" not in ada.output  # the line mode is heard
    bo = processes.piped("join", f"<{link.lower()}>", "--name", "Bo", user="bo")
    bo.expect("Bo against Ada")
    processes.piped("watch", link, user="cy").expect("Ada against Bo")
    play_out(ada, bo)


def test_blocks_hold_the_light_squares():
    link = "http://192.168.100.200:8765/#K7QMX"
    halves = [[block not in lit for block in row] for row in qr_blocks(link) for lit in ("█▀", "█▄")]
    assert halves[:-1] == qr_code(link)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_serve_logs_its_page_and_draws_it_only_on_a_terminal(processes, tmp_path, is_terminal):
    options = ("--host", "127.0.0.1", "--port", 0, "--data", tmp_path, "--public-address", "den:8000")
    if is_terminal:
        terminal = processes.terminal("serve", *options, size=(80, 40))
        assert "in a browser: http://den:8000/" in terminal.see(qr_blocks("http://den:8000/")[-2])
    else:
        server = processes.piped("serve", *options)
        server.expect("the wall on a television: http://den:8000/#wall\n")
        server.expect("in a browser: http://den:8000/\n")
        server.kill()
        assert "█" not in server.output


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_the_whole_invitation_and_its_qr_code_fit_the_smallest_screen(processes, lang):
    public = ("--public-address", "192.168.100.20:8765", "--password", "x", "--bidi", "visual")
    terminal = processes.terminal(*HOST, *public, "--name", "Ada", "--lang", lang)
    text = terminal.see("run.py join 192.168.100.20:8765")
    link = re.search(r"http://192\.168\.100\.20:8765/#(\w{5})", text)
    assert f"revolver-noir join 192.168.100.20:8765 {link[1]}" in text
    rows = qr_blocks(link[0])
    assert "\n".join(rows) in "\n".join(line[1 : 1 + len(rows[0])] for line in text.splitlines())
