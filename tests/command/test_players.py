"""The console as a player: its keys, its devices, its friends, and a record that follows it."""

import asyncio
import json
import re
from dataclasses import replace
from datetime import datetime

import pytest

from revolver_client.files import saved_players, saved_seats
from revolver_client.files.finished_games import finished_games, replays_against_the_computer, tallies
from revolver_client.files.preferences import Preferences
from revolver_client.files.replays import save_record
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.language.words import Words
from revolver_client.net.connection import Connection
from revolver_client.net.links import DeviceLink
from revolver_noir.friends.standings import start_of
from revolver_noir.players import keys
from revolver_noir.your_games.game_list import GameList
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from tests.support.duels import HOST, INVITATION, play_out
from tests.support.go_between import before
from tests.support.replays import NOON, record
from tests.support.storage import run_on
from tests.support.wire import Wire, sit


def dial(port):
    return Connection.dial(Address("127.0.0.1", port))


async def enrolled(wire, name):
    """This home's player, and another connection with the same key."""
    Preferences().remember(name=name)
    with await dial(wire.port) as connection:
        player = await keys.enrol(connection, name, name, None)
    return player, await wire.player(key=player.key)


async def rows():
    async with GameList(Preferences()) as games:
        games.refresh()
        await games.settled()
        return games.rows


def score():
    return [(each.player, each.opponent, each.won, each.lost) for each in tallies(finished_games())]


def listed(processes, user="home"):
    return json.loads(processes.run("games", "--json", user=user)[1])


async def test_a_key_goes_only_to_its_own_server_once_that_has_proved_itself(serve):
    wire, stranger = await serve(), await serve()
    player, _ = await enrolled(wire, "Ada")
    for server, outcome in ((stranger, None), (wire, "impostor")):  # it has no proof; it passes the proof on
        async with before(server) as between:
            between.server_id = player.server
            with await Connection.dial(Address.parse(between.address)) as connection:
                try:
                    result = await keys.sign_in_as(connection, "ada")
                except Failure as failure:
                    result = failure.cause
        assert (result, [request["type"] for request in between.requests]) == (outcome, ["challenge"])
    assert saved_players.saved_players() == [player]


async def test_a_key_is_saved_before_it_is_sent_so_a_lost_answer_costs_no_name(wire, monkeypatch):
    async def lose_the_answer(connection, hello):
        await say_hello(connection, hello)
        raise Failure("no_answer")

    say_hello = Connection.say_hello
    with monkeypatch.context() as patch, pytest.raises(Failure):
        patch.setattr(Connection, "say_hello", lose_the_answer)
        await enrolled(wire, "Ada")
    assert (await enrolled(wire, "Ada"))[0].name == "Ada"


async def test_stored_seats_are_adopted_at_first_contact_but_not_those_under_another_name(wire):
    Preferences().remember(name="Ada")
    (playing, _), (offering, bo) = await wire.table("hall foyer"), await wire.table("hall foyer", "A resign")
    await offering.send(type="rematch", wait=True)
    await offering.next("rematch")
    for client in (playing, offering, bo):
        url = f"ws://127.0.0.1:{wire.port}/v1"
        saved_seats.save(
            SavedSeat(client.code, client.seated["token"], url, is_finished=client is not playing)
        )
    assert [row.state for row in await rows()] == ["your_move", "rematch_asked", "rematch_offered"]
    (ada,) = saved_players.saved_players()
    assert sorted((seat.name, seat.player) for seat in saved_seats.every_seat()) == [
        ("Ada", ada.id),
        ("Ada", ada.id),
        ("Bo", ""),
    ]
    games = await (await wire.player(key=ada.key)).listed()
    assert [[game["code"] for game in games[kind]] for kind in ("unfinished", "finished")] == [
        [playing.code],
        [offering.code],
    ]


@pytest.mark.parametrize(("kind", "count", "adopted"), [("hello", 1, 0), ("adopt", 2, 1)])
async def test_a_console_that_is_killed_while_its_seats_are_adopted_loses_none(
    wire, processes, kind, count, adopted
):
    def kill_before_the_answer(_):
        if len(between.sent("type", kind)) == count:
            console.kill()

    Preferences().remember(name="Ada")
    seated = [(await wire.table("hall foyer"))[0].seated for _ in range(3)]
    async with before(wire) as between:
        for each in seated:
            saved_seats.save(SavedSeat(each["code"], each["token"], f"ws://{between.address}/v1"))
        between.before_passing = kill_before_the_answer
        console = processes.piped("games")
        assert await asyncio.to_thread(console.wait) != 0
        assert sum(bool(seat.player) for seat in saved_seats.every_seat()) == adopted
        await rows()
    (ada,) = saved_players.saved_players()
    assert {seat.token: seat.player for seat in saved_seats.every_seat()} == {
        each["token"]: ada.id for each in seated
    }
    games = await (await wire.player(key=ada.key)).listed()
    assert {game["code"] for game in games["unfinished"]} == {each["code"] for each in seated}


async def test_the_record_catches_up_with_old_games_and_new_names_but_a_deleted_replay_stays_so(
    wire, monkeypatch
):
    monkeypatch.setattr("revolver_server.players.roster.LATEST_FINISHED", 1)
    (_, ada), bo = await enrolled(wire, "Ada"), await wire.player("Bo")
    for loser in "ABB":
        await sit(ada, bo, "hall foyer", f"{loser} resign")
    await rows()
    assert score() == [("", "Bo", 2, 1)]
    next(game for game in finished_games() if not game.is_won).path.unlink()
    await bo.expect("player", type="rename", name="Bob")
    await rows()
    assert score() == [("", "Bob", 2, 0)]


async def test_games_against_one_friend_differ_and_the_least_time_comes_first(wire):
    (_, ada), bo = await enrolled(wire, "Ada"), await wire.player("Bo")
    codes = [await sit(ada, bo, "hall foyer", days=days) for days in (2, 5)]
    codes.append(await sit(ada, bo, "hall foyer", "A end_turn", days=1))
    run_on(wire, 36 * 3600)
    shown = [row.choice(Words("en")) for row in await rows()]
    assert [(choice.state, choice.aside) for choice in shown] == [
        ("Your move", f"12 hours left, turn 1, {codes[0]}, begun just now"),
        ("Your move", f"3 days and 12 hours left, turn 1, {codes[1]}, begun just now"),
        ("Claim the win", f"no time left, turn 2, {codes[2]}, begun just now"),
    ]


@pytest.mark.parametrize(
    ("guest", "tally"),
    [
        ("Bo", [("Ada", "Bo", 1, 0), ("Bo", "Ada", 0, 1)]),
        ("Ada", [("", "Ada", 1, 1)]),
    ],
)
def test_two_terminals_with_one_home_play_each_other_and_each_has_a_result(processes, guest, tally):
    host = processes.piped(*HOST, "--name", "Ada")
    play_out(host, processes.piped("join", *host.expect(INVITATION).groups(), "--name", guest))
    assert sorted(score()) == tally


def test_two_friends_of_one_name_are_one_opponent_whoever_hosts():
    for seat in (0, 1):
        save_record(record("Ada II", ended_at=NOON + seat), f"GAME{seat}", seat)
    assert score() == [("", "Ada", 1, 1)]


async def test_a_taken_name_is_linked_and_then_signed_out_from_the_other_device(processes):
    server = processes.server()
    async with Wire(server.port) as wire:
        phone, bo = await wire.player("Ada"), await wire.player("Bo")
        await sit(phone, bo, "hall foyer", "B resign")
        await bo.enter(type="create")
        status, output = processes.run("host", "--server", server.address, "--name", "Ada", user="script")
        assert (status, "Is that you?" in output, "Your seat is kept" in output) == (0, False, True)

        laptop = processes.terminal("join", server.address, bo.code, "--name", "Ada")
        assert "No, play as Ada II" in laptop.see("Is that you?")
        laptop.do("3", "that you played on")
        secret = (await phone.expect("link", type="link"))["secret"]
        laptop.do(f"http://{server.address}/#link.{secret}\r", "all time 1-0")

        await phone.expect("signed_out", type="sign_out", others=True)
        assert (laptop.wait(), "has been signed out" in laptop.text) == (1, True)
        assert "This device is signed out" in processes.run("games")[1]
        laptop = processes.terminal("host", "--server", server.address)
        laptop.see("does not know this device as Ada")
        laptop.do("\x1b", "")
        assert (laptop.wait(), len(saved_players.saved_players())) == (0, 1)

        secret = (await phone.expect("link", type="link"))["secret"]
        assert "now plays as Ada" in processes.run("resume", f"http://{server.address}/#link.{secret}")[1]
        assert "Choose the room where you start" in processes.run("resume", bo.code)[1]  # by the key
        assert listed(processes)["unfinished"] == [{"code": bo.code, "opponent": "Bo", "your_move": True}]
        status, output = processes.run("resume", f"http://{server.address}/#link.{secret}", user="thief")
        assert (status, "has been used" in output, secret in output) == (1, True, False)


async def test_signing_out_of_a_borrowed_console_leaves_no_key_and_gives_it_back_to_its_owner(processes):
    server = processes.server()
    async with Wire(server.port) as wire:
        (owner, _), phone = await enrolled(wire, "Ada"), await wire.player("Bo")
        for _ in range(2):
            secret = (await phone.expect("link", type="link"))["secret"]
            await keys.link(DeviceLink(Address("127.0.0.1", server.port), secret))
    laptop = processes.terminal("--name", "Bo")
    laptop.see("[9]")
    laptop.do("9", "You play here as Bo")
    laptop.do("4", "This device is signed out.")
    assert ([each.key for each in saved_players.saved_players()], Preferences().name) == ([owner.key], "Ada")


async def test_an_evening_from_the_standings_with_news_of_other_games_at_the_table(processes):
    server = processes.server()
    Preferences().remember(name="Ada", server=server.address)
    async with Wire(server.port) as wire:
        bo, cy = await wire.player("Bo"), await wire.player("Cy")
        await bo.expect("standings", type="enter_standings")
        ada = processes.terminal()
        ada.see("[7] Standings")
        ada.do("7", "[E] Enter the standings")
        ada.do("e", "Ada  0 won, 0 lost")
        ada.do("1", "Waiting for Bo to take up")
        (invitation,) = (await bo.listed())["unfinished"]
        await bo.enter(type="join", code=invitation["code"])
        ada.see("Choose the room where you start")

        await cy.enter(type="create", days=2, **{"for": invitation["opponent_id"]})
        ada.see("Elsewhere: Cy challenges you.")
        await bo.act("resign")
        ada.see("The replay is saved")
        assert re.search(r"Ada +1 won, 0 lost +1-0", ada.do("q", "Ada beat Bo"))
        again = await wire.player(key=bo.key)
        await again.enter(type="create", **{"for": invitation["opponent_id"]})
        ada.see("You are challenged by Bo.")
        await again.send(type="decline", code=again.code)
        await asyncio.to_thread(ada.until, lambda: "You are challenged" not in ada.text)
        assert "[B] Against Bo  Over: chat or play again" in ada.do("q", "[A] Against Cy  Challenges you")
        assert "The game is private" in ada.do("a", "Each move may take 2 days")
        ada.do("2", "You have declined Cy's challenge.")
        assert (await cy.next("declined"))["seat"] == 1

        ada.do("8", "Challenge a friend")
        ada.do("1", "[T] Terms: the clock, the notebook, days")  # a server has its own mansion
        ada.do("t3", "How many days")
        ada.do("2\rd", "A private game")
        assert "2 days" in ada.text
        ada.do("q", "[9]")
        assert "days" not in ada.do("2", "[T] Terms: the clock, the notebook, the mansion")
        ada.do("q", "[9]")

        ada.do("9", "You play here as Ada")
        ada.do("2Ada L\r", "is now Ada L")
        told = json.loads(processes.run("standings", server.address, "--json", user="anyone")[1])
        assert [(row["name"], row["won"]) for row in told["players"]] == [("Ada L", 1), ("Bo", 0)]
        status, output = processes.run("host", "--server", server.address, "--challenge", "bo", "--days", 3)
        assert (status, (await bo.listed())["unfinished"][0]["days"]) == (0, 3), output
        ada.do("4", "This is your only device")
        ada.do("y", "This device is signed out.")
        assert (saved_players.saved_players(), saved_seats.every_seat(), score()) == (
            [],
            [],
            [("", "Bo", 1, 0)],
        )


async def test_in_lines_news_comes_with_a_bell_and_a_dead_token_gives_way_to_the_key(processes):
    server = processes.server()
    async with Wire(server.port) as wire:
        (_, elsewhere), bo = await enrolled(wire, "Ada"), await wire.player("Bo")
        await sit(elsewhere, bo, "hall foyer", "A resign")
        code = processes.piped("host", "--server", server.address).expect(INVITATION)[2]
        (seat,) = saved_seats.saved_seats()
        saved_seats.forget(seat)
        saved_seats.save(replace(seat, token="0" * 48, player=elsewhere.id))
        ada = processes.terminal("resume", code, "--plain", size=(99, 99))
        ada.see("Waiting for the other player")
        await bo.send(type="rematch", wait=True)
        ada.see("Elsewhere: Bo wants a rematch.")
        await asyncio.to_thread(ada.until, lambda: "\a" in ada.written)
        assert ada.text.count("Elsewhere") == 1


@pytest.mark.parametrize(("now", "dawn"), [("03-01 05:59", "02-28 06:00"), ("03-01 06:00", "03-01 06:00")])
def test_tonight_began_at_six_in_the_morning(now, dawn):
    now, dawn = (datetime.fromisoformat(f"2026-{each}") for each in (now, dawn))
    assert [start_of(period, now) for period in ("tonight", "month", "all")] == [
        dawn.timestamp(),
        dawn.replace(day=1).timestamp(),
        0,
    ]


def test_the_record_names_the_players_tells(processes):
    for number in range(12):
        game = record("Computer", strength=3, ended_at=NOON + number)
        save_record(game, f"GAME{number}", 0)
    terminal = processes.terminal("replay")
    terminal.see("[Y] Your tells")
    terminal.do("y", "12 times out of 12")


def test_the_computer_studies_whoever_sat_down_although_a_housemate_has_come_since():
    for seat in (0, 1):  # Ada and Bo have played each other here
        save_record(record(ended_at=NOON), "DUEL1", seat)
    save_record(record("Computer", strength=5, ended_at=NOON + 1), "GAME1", 0)
    Preferences().remember(name="Bo")
    assert [len(list(replays_against_the_computer(name))) for name in ("Ada", "Bo")] == [1, 0]


async def test_in_lines_q_leaves_the_standings_and_challenges_nobody(processes):
    server = processes.server()
    Preferences().remember(name="Ada", server=server.address)
    async with Wire(server.port) as wire:
        quinn = await wire.player("Quinn")
        await quinn.expect("standings", type="enter_standings")
        ada = processes.terminal("--plain", size=(99, 99))
        ada.do("7\n", "1. Quinn")
        ada.press("q\nq\n")
        assert (ada.wait(), (await quinn.listed())["unfinished"]) == (0, [])


async def test_games_of_other_devices_that_overflow_the_first_screen_have_their_key(wire, processes):
    (_, ada), bo = await enrolled(wire, "Ada"), await wire.player("Bo")
    codes = [await sit(ada, bo) for _ in range(10)]
    terminal = processes.terminal(size=(80, 40))
    await asyncio.to_thread(terminal.see, "And 1 more")
    listed = await asyncio.to_thread(terminal.do, "r", "Which game?")
    assert [code for code in codes if code not in listed] == []
