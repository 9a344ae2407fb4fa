"""The list of the player's games, and their record."""

import asyncio
import json
import socket
from pathlib import Path

from revolver_client.files import saved_seats
from revolver_client.files.finished_games import finished_games
from revolver_client.files.preferences import Preferences
from revolver_client.files.replays import load_record, save_record
from revolver_client.files.saved_seats import Embedded, SavedSeat, Seen
from revolver_noir.your_games.game_list import GameList
from revolver_noir.your_games.peeking import MOST_DENIALS
from tests.support.go_between import before
from tests.support.processes import PROGRAM
from tests.support.replays import NOON, record
from tests.support.wire import Wire


def keep(wire, client, **fields):
    seat = SavedSeat(client.code, client.seated["token"], f"ws://127.0.0.1:{wire.port}/v1", **fields)
    saved_seats.save(seat)
    return seat


async def states():
    async with GameList(Preferences()) as games:
        games.refresh()
        await games.settled()
        return [(each.code, each.state) for each in games.rows if each.state != "finished"]


async def test_your_move_comes_first_and_practice_last_and_no_table_is_disturbed(wire):
    owing, listener = await wire.table("hall foyer", "A listen")
    waiting = await wire.enter(type="create", name="Ada")
    for client in (listener, owing, waiting):
        keep(wire, client)
    off = "ws://127.0.0.1:9/v1"
    saved_seats.save(SavedSeat("OFF", "1", off, opponent="Cy", seen=Seen(is_my_move=True)))
    own = {"opponent": "Di", "embedded": Embedded("nowhere", "", 0), "seen": Seen(is_my_move=True)}
    saved_seats.save(SavedSeat("HOSTED", "2", off, **own))
    saved_seats.save(SavedSeat("PRACTICE", "3", off, is_practice=True, **own))
    hosted_last = {**own, "seen": Seen(rematch="asked"), "is_finished": True}
    saved_seats.save(SavedSeat("OFFER", "4", off, **hosted_last))
    assert await states() == [
        ("HOSTED", "your_move"),
        (owing.code, "your_move"),
        ("OFFER", "rematch_asked"),
        (owing.code, "their_move"),
        ("OFF", "unknown"),
        (waiting.code, "waiting"),
        ("PRACTICE", "your_move"),
    ]
    assert [await client.is_quiet() for client in (owing, listener, waiting)] == [True] * 3


async def test_a_server_that_cannot_prove_itself_gets_no_token(wire):
    async with before(wire) as between:
        saved_seats.save(SavedSeat("K7QMX", "0a1b" * 12, f"ws://{between.address}/v1", server="the same"))
        assert [await states(), await states()] == [[("K7QMX", "gone")]] * 2
    assert [request["type"] for request in between.requests] == ["challenge"] * 2


async def test_seats_that_a_server_has_denied_cost_few_of_its_guesses(wire):
    async with before(wire) as between:
        for token in "abcdef":
            saved_seats.save(SavedSeat("K7QMX", token * 48, f"ws://{between.address}/v1", is_gone=True))
        assert await states() == [("K7QMX", "gone")] * 6
    assert len(between.requests) == MOST_DENIALS


async def test_a_timed_games_row_and_its_farewell_say_that_the_clock_runs_on(wire, processes):
    timed, untimed = (await wire.table("hall foyer", clock=600))[0], (await wire.table("hall foyer"))[0]
    for client in (timed, untimed):
        keep(wire, client)
        farewell = (await asyncio.to_thread(processes.run, "resume", client.code))[1].splitlines()[-2:]
        assert ("runs on while you are away" in farewell[0], "resume" in farewell[1]) == (
            client is timed,
            True,
        )
    rows = (await asyncio.to_thread(processes.run, "games"))[1].splitlines()
    assert [timed.code in row for row in rows if "the clock is running" in row] == [True]


async def test_a_game_that_ended_unseen_goes_into_the_record_unless_it_was_called_off(wire):
    (ada, bo), (cy, di) = await wire.table("hall foyer"), await wire.table()
    await ada.act("resign")
    await di.send(type="call_off")
    await cy.next("update")
    keep(wire, cy)
    keep(wire, bo)
    assert await states() == await states() == [(bo.code, "over"), (cy.code, "over")]
    assert [(game.code, game.opponent, game.is_won) for game in finished_games()] == [(bo.code, "Ada", True)]


async def test_a_finished_game_is_shown_only_with_news_and_gives_way_to_its_rematch(wire):
    ada, bo = await wire.table("hall foyer", "A resign")
    keep(wire, ada, is_finished=True)
    assert await states() == []
    for request, state in (
        ({"type": "chat", "text": "again?"}, "chat_waits"),
        ({"type": "rematch", "wait": True}, "rematch_asked"),
    ):
        await bo.send(**request)
        await ada.next(request["type"])
        assert await states() == [(ada.code, state)]
    await ada.send(type="rematch", wait=True)
    following = await bo.next("seated")
    assert await states() == await states() == [(following["code"], "your_move")]


async def test_what_another_device_has_left_behind_is_recorded_and_no_longer_listed(wire):
    ada, bo = await wire.table("hall foyer", "A resign")
    withdrawn = await wire.enter(type="create", name="Ada")
    first = keep(wire, ada)
    keep(wire, withdrawn)
    await withdrawn.ask(type="call_off")
    for is_last in (False, True):
        for client in (ada, bo):
            await client.send(type="rematch", wait=True)
        for client in (ada, bo):
            await client.next("seated")
        if not is_last:
            keep(wire, ada)
            await ada.send(type="call_off")
            while (await bo.next("update"))["view"]["phase"] != "over":
                pass
    assert await states() == [(ada.code, "your_move")]
    assert saved_seats.saved_seats() == []
    assert [(game.code, game.is_won) for game in finished_games()] == [(first.code, False)]


async def test_the_first_screen_fills_in_beside_a_silent_server_and_one_key_resumes(processes):
    async with Wire(processes.server().port) as wire:
        ada, _ = await wire.table()
        keep(wire, ada)  # as its host left it, with no opponent yet
        with socket.create_server(("127.0.0.1", 0)) as silent:
            url = f"ws://127.0.0.1:{silent.getsockname()[1]}/v1"
            saved_seats.save(SavedSeat("QUIET", "1", url, opponent="Cy"))
            terminal = processes.terminal()
            assert "[A] Against Cy" in terminal.see("[B] Against Bo  Your move")
            assert json.loads(processes.run("games", "--json")[1])["unfinished"] == [
                {"code": ada.code, "opponent": "Bo", "your_move": True},
                {"code": "QUIET", "opponent": "Cy", "your_move": None},
            ]
        terminal.do("b", f"Game {ada.code} on this device was played as Ada")
        terminal.do("n", "Choose the room where you start")


def test_a_silent_name_server_holds_nothing_up(processes):
    saved_seats.save(SavedSeat("K7QMX", "1", "ws://localhost:9/v1", opponent="Bo"))
    stalled = (
        "import socket, time; socket.getaddrinfo = lambda *_, **__: time.sleep(600)\n"
        "import revolver_noir.your_games.report as i; i.PATIENCE = 0.1; import revolver_noir.__main__"
    )
    status, output = processes.run("games", program=(PROGRAM[0], "-c", stalled))
    assert (status, "Against Bo: The server cannot be asked" in output) == (0, True)


def test_a_mistyped_code_is_not_blamed_on_a_machines_name(processes):
    saved_seats.save(SavedSeat("K7QMX", "1", "ws://127.0.0.1:9/v1", opponent="Bo"))
    no_names = (
        "import socket\n"
        "def fail(*_, **__): raise socket.gaierror\n"
        "socket.getaddrinfo = fail; import revolver_noir.__main__"
    )
    status, output = processes.run("resume", "k7qmz", program=(PROGRAM[0], "-c", no_names))
    assert (status, output.startswith("None of your games has the code K7QMZ.")) == (1, True)


def test_the_record_is_listed_for_a_script_and_paged_for_a_player(processes):
    for number in range(10):
        save_record(
            record("Bo" if number else "Cy", ended_at=NOON + number, winner=number % 2), f"GAME{number}", 0
        )
    told = json.loads(processes.run("games", "--json", "--lang", "fa")[1])
    assert told["tally"] == [{"opponent": "Bo", "won": 4, "lost": 5}, {"opponent": "Cy", "won": 1, "lost": 0}]
    oldest = told["finished"][-1]
    assert (oldest["opponent"], oldest["won"], oldest["turns"]) == ("Cy", True, 3)
    assert load_record(Path(oldest["replay"]))["ended_at"] == NOON
    terminal = processes.terminal("replay", "--lang", "en")
    terminal.see("Bo  4 won, 5 lost  lost the last one")
    terminal.do("m", "[1] Cy  Won  3 turns, 2026-03-01")
    terminal.do("1", "Library")
    terminal.do("q", "[1] Cy  Won")
