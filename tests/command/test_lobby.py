"""Finding a table by a server's address alone."""

from revolver_client.files import saved_seats
from revolver_client.files.preferences import Preferences
from revolver_shared.address import Address
from tests.support.duels import HOST, INVITATION
from tests.support.wire import Wire


async def opened(wire, name, **terms):
    return await wire.enter(type="create", name=name, lobby=True, **terms)


async def names_in_lobby(port):
    async with Wire(port) as wire:
        return [table["name"] for table in (await (await wire.connect()).ask(type="tables"))["open"]]


async def test_the_list_keeps_current_while_its_keys_and_cursor_stay_with_their_tables(processes):
    server = processes.server()
    async with Wire(server.port) as wire:
        await wire.enter(type="create", name="Shy")
        cy, ada = await opened(wire, "Cy", clock=180, notebook=False), await opened(wire, "Ada")
        terminal = processes.terminal("join", server.address, "--name", "Bo")
        assert "Shy" not in terminal.see("[2] Cy's table   here now  3 minutes a turn, no notebook, just now")
        terminal.press("\x1b[B")
        await opened(wire, "Di")
        await wire.enter(type="join", code=ada.code, name="Ed")
        terminal.until(lambda: all(text in terminal.text for text in ("[3] Di", "[4] Ada against Ed")))
        assert "[1] Ada's table  no longer listed" in terminal.text
        terminal.do("\r", "YOUR MOVE")
        assert (await cy.next("update"))["view"]["opponent"]["name"] == "Bo"


async def test_in_lines_a_lost_race_returns_to_the_list_behind_one_password(processes):
    server = processes.server("--password", "sesame")
    async with Wire(server.port) as wire:
        ada = await opened(wire, "Ada", password="sesame")
        terminal = processes.terminal("join", server.address, "--plain", size=(99, 99))
        terminal.see("wants its password")
        terminal.do("sesame\n", "1. Ada's table")
        await wire.enter(type="join", code=ada.code, name="Ed", password="sesame")
        hidden = await wire.enter(type="create", name="Shy", password="sesame")
        terminal.do("1\n", "Someone else has just taken that seat.")
        terminal.see("1. Ada against Ed")
        terminal.do(f"{hidden.code.lower()}\n", "against Shy")
        assert terminal.text.count("password") == 1


async def test_from_a_pipe_only_a_lone_table_is_taken(processes):
    server = processes.server()
    status, output = processes.run("join", server.address)
    assert (status, "No open table is listed there" in output) == (1, True)
    async with Wire(server.port) as wire:
        ada, cy = await opened(wire, "Ada"), await opened(wire, "Cy")
        status, output = processes.run("join", server.address)
        assert (status, ada.code in output, cy.code in output) == (1, True, True)
        await wire.enter(type="join", code=cy.code, name="Ed")
        processes.piped("watch", server.address).expect("Cy against Ed")
        assert "Bo against Ada" in processes.run("join", server.address, "--name", "Bo")[1]


async def test_only_a_table_that_was_opened_is_shown_and_its_host_resumes_it(processes):
    server = processes.server()
    processes.run("host", "--server", server.address, "--name", "Shy", user="shy")
    Preferences().remember(name="Ada", server=server.address)
    terminal = processes.terminal()
    terminal.see("Host a game")
    terminal.do("3", "Who may join?")
    terminal.do("3\r", "Waiting")
    (seat,) = saved_seats.saved_seats()
    terminal.kill()
    assert await names_in_lobby(server.port) == ["Ada"]
    assert "Waiting for the other player" in processes.run("join", server.address)[1]
    assert [each.token for each in saved_seats.saved_seats()] == [seat.token]
    assert "Bo against Ada" in processes.run("join", server.address, "--name", "Bo")[1]  # a housemate


async def test_a_host_of_its_own_server_is_in_the_lobby_when_asked(processes):
    hosts = [processes.piped(*HOST, "--name", "Ada", *flags) for flags in ((), ("--open",))]
    ports = [Address.parse(host.expect(INVITATION)[1]).port for host in hosts]
    assert [await names_in_lobby(port) for port in ports] == [[], ["Ada"]]  # here, mDNS is off


async def test_a_watcher_who_leaves_is_back_at_the_list_which_outlasts_its_server(processes):
    server = processes.server()
    async with Wire(server.port) as wire:
        ada = await opened(wire, "Ada")
        await wire.enter(type="join", code=ada.code, name="Ed")
    terminal = processes.terminal("watch", server.address)
    terminal.see("[1] Ada against Ed")
    terminal.do("1", "Library")
    terminal.do("q", "[1] Ada against Ed")
    server.kill()
    terminal.see("was refused")
    processes.server(port=server.port)
    async with Wire(server.port) as wire:
        await (await wire.enter(**ada.resume)).act("resign")
    terminal.see("no longer listed")


def test_a_private_link_is_neither_joined_nor_repeated(processes):
    link = "http://127.0.0.1:9/#K7QMX." + "0a1b" * 12
    for arguments, status, advice in ((("join", link), 1, "resume LINK"), ((link,), 2, "invalid choice")):
        ended, output = processes.run(*arguments)
        assert (ended, advice in output, "0a1b" in output) == (status, True, False)
