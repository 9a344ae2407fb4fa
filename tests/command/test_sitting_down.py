"""Between `join` and `seated`: lost answers, kills, and who is told a token or a password."""

import asyncio

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.preferences import Preferences
from revolver_client.files.saved_seats import SavedSeat
from tests.support.duels import HOST
from tests.support.go_between import before
from tests.support.processes import PROGRAM
from tests.support.wire import eventually


async def run(processes, *arguments, **options):
    return await asyncio.to_thread(processes.run, *arguments, **options)


async def test_a_join_whose_answer_is_lost_is_sent_again(wire, processes):
    ada = await wire.enter(type="create", name="Ada")
    async with before(wire, "cut") as between:
        status, output = await run(processes, "join", between.address, ada.code, typed="start hall\n")
    assert (status, "You hide in the Hall" in output) == (0, True), output
    (seat,) = saved_seats.saved_seats()
    assert (between.sent("token"), seat.is_joining) == ([seat.token] * 2, False)


@pytest.mark.parametrize("mishap", ["answer lost", "join lost"])
@pytest.mark.parametrize("way_back", ["resume", "join"])
async def test_a_client_killed_while_joining_still_gets_the_seat(wire, processes, mishap, way_back):
    ada = await wire.enter(type="create", name="Ada")
    async with before(wire, mishap) as between:
        joining = ("join", between.address, ada.code)
        bo = processes.piped(*joining)
        await eventually(lambda: between.has_struck)
        bo.kill()
        status, output = await run(
            processes, *(joining if way_back == "join" else ["resume"]), typed="start hall\n"
        )
    assert (status, "You hide in the Hall" in output) == (0, True), output
    assert [(seat.opponent, seat.is_joining) for seat in saved_seats.saved_seats()] == [("Ada", False)]


async def test_a_refused_join_leaves_no_seat_and_no_token_is_used_twice(wire, processes):
    async with before(wire) as between:
        for _ in range(2):
            assert (await run(processes, "join", between.address, "AAAAA"))[0] == 1
    assert (len(set(between.sent("token"))), saved_seats.saved_seats()) == (2, [])


@pytest.mark.parametrize(
    ("wanted", "is_named", "typed", "sent"),
    [
        (None, True, (), [None]),
        ("mine", True, (), [None, "mine"]),
        ("theirs", True, ("--password", "theirs"), ["theirs"]),
        ("mine", False, (), [None]),
        ("theirs", False, ("--password", "theirs"), [None]),
    ],
    ids=["not asked for", "named and asked for", "named and typed", "found", "found and typed"],
)
async def test_who_is_told_a_password(serve, processes, wanted, is_named, typed, sent):
    wire = await serve(password=wanted)
    ada = await wire.enter(type="create", name="Ada", password=wanted)
    async with before(wire) as between:
        Preferences().remember(server=between.address)
        address = [between.address] if is_named else []
        status, output = await run(processes, "join", *address, ada.code, *typed, REVOLVER_PASSWORD="mine")
    first = "hello" if is_named else "join"  # no player is made on a server that is only being tried
    assert (between.sent("password", first)[: len(sent)], status) == (sent, 0 if is_named else 1)
    assert {request.get("password") for request in between.requests} <= {None, *sent}
    assert (f"wants a password: {between.address}" in output) == (not is_named)


async def test_a_server_that_was_found_gets_the_password_once_it_is_picked(serve, processes):
    wire = await serve(password="sesame")
    ada = await wire.enter(type="create", name="Ada", password="sesame")
    async with before(wire) as between:
        Preferences().remember(server=between.address)
        terminal = processes.terminal("join", ada.code, "--password", "sesame")
        await asyncio.to_thread(terminal.see, f"[1] {between.address}")
        assert {request.get("password") for request in between.requests} == {None}
        await asyncio.to_thread(terminal.do, "1", "Choose the room where you start")


async def test_joining_by_a_code_alone_asks_about_a_taken_name(wire, processes):
    ada = await wire.player("Ada")
    await ada.enter(type="create")
    Preferences().remember(server=f"127.0.0.1:{wire.port}")
    terminal = processes.terminal("join", ada.code, "--name", "Ada")
    await asyncio.to_thread(terminal.see, "Is that you?")
    await asyncio.to_thread(terminal.do, "1", "Choose the room where you start")
    assert [game["opponent"] for game in (await ada.listed())["unfinished"]] == ["Ada II"]


async def test_a_watcher_gives_no_password_to_the_next_server_on_the_port(serve, processes):
    wire = await serve(password="sesame")
    ada, _ = await wire.table(password="sesame")
    async with before(wire) as between:
        watcher = processes.piped("watch", between.address, ada.code, "--password", "sesame")
        await asyncio.to_thread(watcher.expect, "Ada against Bo")
        between.become("another")
        await asyncio.to_thread(watcher.expect, "Another server is answering")
        assert between.requests == []
        between.become("the same")
        await asyncio.to_thread(watcher.expect, "Connected again")


@pytest.mark.parametrize("given", [("--password", "sesame"), ()], ids=["option", "variable"])
async def test_a_lobby_gives_no_password_to_the_next_server_on_the_port(serve, processes, given):
    async with before(await serve(password="sesame")) as between:
        terminal = processes.terminal("join", between.address, *given, REVOLVER_PASSWORD="sesame")
        await asyncio.to_thread(terminal.see, "No table is open")
        between.become("another")
        await asyncio.to_thread(terminal.see, "wants its password")
        assert {request["password"] for request in between.requests} == {None}


async def test_a_host_sends_nothing_to_another_program_on_its_port(wire, processes):
    async with before(wire) as between:
        host, port = between.address.split(":")
        shadowed = (
            f"import revolver_shared.address as a; a.Address.own = lambda *_: a.Address('{host}', {port})\n"
            "import revolver_noir.__main__"
        )
        status, output = await run(processes, *HOST, "--password", "x", program=(PROGRAM[0], "-c", shadowed))
    assert (status, "already in use" in output, between.requests) == (1, True, [])


@pytest.mark.parametrize("release", [None, "1.0.9"])
async def test_an_older_server_is_sent_nothing_and_its_seat_is_kept(wire, processes, release):
    ada, _ = await wire.table()
    async with before(wire) as between:
        between.release = release
        saved_seats.save(SavedSeat(ada.code, ada.seated["token"], f"ws://{between.address}/v1"))
        for command in (["resume"], ["host", "--server", between.address]):
            status, output = await run(processes, *command)
            assert (status, output.count("\n"), "upgrade it" in output) == (1, 1, True), output
        assert "must be upgraded" in (await run(processes, "games"))[1]
        assert between.requests == []
        between.release = "1.10.0"
        assert "Choose the room where you start" in (await run(processes, "resume"))[1]
