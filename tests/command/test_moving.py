"""A seat that moves between devices, and a table that is withdrawn."""

import json
import re

from tests.support.duels import HOST, INVITATION
from tests.support.wire import Wire

LINK = r"(http://\S+/)#(\w{5})\.([0-9a-f]{48})"


async def test_a_host_whose_seat_moves_keeps_serving_and_gets_the_game_and_its_rematch(processes, tmp_path):
    ada = processes.piped(*HOST, "--name", "Ada", user="ada")
    address, code = ada.expect(INVITATION).groups()
    assert "#" + code + "." not in ada.output
    ada.type("qr")
    token = ada.expect(LINK)[3]
    ada.expect("[█▀▄ ]{30}")
    async with Wire(int(address.split(":")[1])) as wire:
        phone = await wire.enter(type="resume", code=code, token=token)
        ada.expect("Your seat is on another device now")
        bo = await wire.enter(type="join", code=code, name="Bo")
        await bo.act("resign")
        ada.expect("is in your record")
        (replay,) = (tmp_path / "ada/replays").glob("*.json")
        assert [json.loads(replay.read_text())[fact] for fact in ("seat", "winner")] == [0, 0]

        for player in (phone, bo):
            await player.send(type="rematch", wait=True)
        await bo.next("seated")
        ada.type("1")
        ada.expect("Choose the room where you start")
        ada.expect("All time: 1 won, 0 lost")
        assert ada.finish() == 0
    seats = json.loads((tmp_path / "ada/seats.json").read_text())["seats"]
    assert [(seat["code"], seat["is_finished"]) for seat in seats if seat["embedded"]] == [
        (code, True),
        (bo.code, False),
    ]


def test_a_private_link_carries_a_seat_to_another_console_and_to_no_other_server(processes, tmp_path):
    server, stranger = processes.server(), processes.server(data="other")
    processes.run("host", "--server", server.address, "--name", "Ada", user="namesake")
    ada = processes.piped("host", "--server", server.address, "--open", "--name", "Ada", user="ada")
    ada.expect("Anyone on this server")
    ada.type("link")  # her name is taken, so the seat is only a token's
    link = ada.expect(LINK)
    page, code, token = link.groups()

    for wrong in (f"http://{stranger.address}/#{code}.{token}", link[0][:-20], f"ftp://x/#{code}.{token}"):
        status, output = processes.run("resume", wrong, user="laptop")
        assert (status, token[:20] in output) == (1, False)
    assert not (tmp_path / "laptop/seats.json").exists()

    status, output = processes.run("resume", f"{page}#{code}.{token[:30]}\n{token[30:]}", user="laptop")
    assert (status, "Your seat is kept" in output, token in output) == (0, True, False)
    assert (ada.wait(), "resumed somewhere else" in ada.output) == (1, True)

    laptop = processes.terminal("resume", user="laptop")
    laptop.see("[O] withdraw the table")
    laptop.do("o", "Withdraw this table?")
    laptop.do("y", "The table is withdrawn.")
    assert laptop.wait() == 0
    assert json.loads((tmp_path / "laptop/seats.json").read_text())["seats"] == []


def test_a_players_seat_moves_to_a_phone_which_signs_the_borrowed_laptop_out(processes):
    server = processes.server()
    processes.run("host", "--server", server.address, "--name", "Ada", user="laptop")  # not the one to open
    laptop = processes.terminal("host", "--server", server.address, "--name", "Ada", user="laptop")
    code = re.search(r"/#(\w{5})", laptop.see("[P] private link"))[1]
    shown = laptop.do("p", "#link.")
    assert "sign this one out" in " ".join(re.sub("[█▀▄]", "", shown).split())
    link = re.search(rf"http://\S+/#link\.[0-9a-f]{{32}}\.{code}", shown)[0]

    status, output = processes.run("resume", link, typed="qr\n", user="phone")
    assert (status, re.search(INVITATION, output)[2], "now plays as Ada" in output) == (0, code, True)
    assert re.search(rf"#link\.\w+\.{code}\n", output)
    assert (laptop.wait(), "resumed somewhere else" in laptop.text) == (1, True)
    assert processes.run("resume", link, user="stranger")[0] == 1

    phone = processes.terminal(user="phone")
    phone.see("[9]")
    phone.do("9", "signed in as you: 2")
    phone.do("3", "Your other devices are signed out")
    assert [processes.run("resume", code, user=user)[0] for user in ("laptop", "phone")] == [1, 0]


def test_resuming_by_an_invitation_returns_to_that_game_and_no_other(processes):
    server = processes.server()
    first, last = (
        re.search(INVITATION, processes.run("host", "--server", server.address)[1])[2] for _ in "12"
    )
    status, output = processes.run("resume", f"http://{server.address}/#{first}")
    assert (status, first in output, last in output) == (0, True, False)
    assert processes.run("resume", f"http://{server.address}/#00000")[0] == 1
