"""Between `join` and `seated`: lost answers, kills, and who is told a token or a password."""

import asyncio

import pytest

from revolver_client.files import saved_seats
from revolver_client.files.preferences import Preferences
from tests.support.go_between import before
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
        ("theirs", False, (), [None]),
        ("theirs", False, ("--password", "theirs"), ["theirs"]),
    ],
    ids=["not asked for", "named and asked for", "found", "typed"],
)
async def test_who_is_told_the_password_variable(serve, processes, wanted, is_named, typed, sent):
    wire = await serve(password=wanted)
    ada = await wire.enter(type="create", name="Ada", password=wanted)
    async with before(wire) as between:
        Preferences().remember(server=between.address)
        address = [between.address] if is_named else []
        status, _ = await run(processes, "join", *address, ada.code, *typed, REVOLVER_PASSWORD="mine")
    assert (between.sent("password"), status) == (sent, 0 if sent[-1] == wanted else 1)
