"""A player's games, as the server tells them."""

from revolver_server.players import roster
from revolver_server.store.games import StoredGames
from tests.support.storage import forget_all, sql
from tests.support.wire import Wire, play, sit


def brief(entries, *fields):
    return [tuple(entry.get(field) for field in fields) for entry in entries]


async def test_every_device_is_told_of_each_change_and_of_nothing_else(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    phone = await wire.player(key=ada.key)
    await sit(ada, bo, "hall hall", "A set_trap, detonate hall, end_turn; B resign")
    seen = []
    while not phone.games["finished"]:
        await phone.next("games")
        seen += brief(phone.games["unfinished"], "phase", "opponent", "your_move", "hits_taken")
    assert seen == [
        ("waiting", None, False, [0, 0]),
        ("setup", "Bo", True, [0, 0]),
        ("setup", "Bo", False, [0, 0]),
        ("playing", "Bo", True, [0, 0]),
        ("playing", "Bo", True, [0, 1]),
        ("playing", "Bo", False, [0, 1]),
    ]
    assert brief(phone.games["finished"], "winner", "ending", "opponent_id", "score") == [
        (0, "resigned", bo.id, [1, 0])
    ]


async def test_the_list_outlives_a_kill_and_is_read_without_loading_a_game(
    processes, serve, tmp_path, monkeypatch
):
    server = processes.server()
    async with Wire(server.port) as wire:
        ada, bo = await wire.player("Ada"), await wire.player("Bo")
        await sit(ada, bo, "", "B resign", lobby=True)
        await bo.expect("chat", type="chat", text="again?")
        await bo.expect("rematch", type="rematch", wait=True)
        await sit(ada, bo, "hall foyer", notebook=False)
        await bo.enter(type="create", **{"for": ada.id})
        before = await ada.listed()
        server.kill()
    monkeypatch.delattr(StoredGames, "load")
    assert (await (await serve(data=tmp_path / "served")).player(key=ada.key)).games == before
    assert brief(before["finished"], "rematch", "said", "spoke_last", "lobby") == [(1, 1, 1, True)]
    assert brief(before["unfinished"], "phase", "invited") == [("waiting", True), ("playing", None)]


async def test_older_games_come_a_page_at_a_time_and_one_with_an_offer_stays_in_sight(wire, monkeypatch):
    monkeypatch.setattr(roster, "LATEST_FINISHED", 2)
    monkeypatch.setattr(roster, "FINISHED_A_PAGE", 2)
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    codes = [await sit(*pair, "", "A resign") for pair in [(ada, bo), (bo, ada)] * 3][::-1]
    await bo.enter(type="resume", code=codes[4])
    await bo.expect("rematch", type="rematch", wait=True)
    pushed = await ada.listed()
    await forget_all(wire, ada, bo)
    again = await wire.player(key=ada.key)
    assert again.games == pushed
    page, found = pushed, [entry["code"] for entry in pushed["finished"]]
    while "more" in page:
        page = await again.ask(type="finished_games", before=page["more"])
        found += [entry["code"] for entry in page["finished"]]
    assert found == [*codes[:2], codes[4], *codes[2:]]


async def test_adopting_takes_a_whole_series_and_never_another_players_seat(wire, tmp_path):
    host, guest = await wire.table("", "B resign")
    first = {**host.resume, "type": "adopt"}
    for player in (host, guest):
        await player.send(type="rematch")
    await host.next("seated")
    await forget_all(wire, host, guest)
    sql(
        tmp_path / "data0", "UPDATE games SET turn = NULL, winner = NULL, ending = NULL"
    )  # as after an upgrade
    ada, eve = await wire.player("Ada"), await wire.player("Eve")
    assert (await ada.ask(**{**first, "token": "0" * 32}))["code"] == "bad_token"
    for _ in range(2):
        assert await ada.ask(**first) == {"type": "adopted", "code": first["code"], "seat": 0}
    assert (await eve.ask(**{**host.resume, "type": "adopt"}))["code"] == "bad_token"
    await forget_all(wire, ada)
    games = (await wire.player(key=ada.key)).games
    assert brief(games["finished"], "code", "winner", "next_code") == [(first["code"], 0, host.code)]
    assert brief(games["unfinished"], "code", "your_move") == [(host.code, True)]


async def test_a_rematch_is_the_players_even_if_they_were_away(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await sit(ada, bo, "", "A resign")
    await ada.expect("rematch", type="rematch", wait=True)
    await ada.expect("left", type="leave")
    await bo.enter(type="rematch")
    assert brief((await ada.listed())["unfinished"], "code", "score") == [(bo.code, [0, 1])]
    await ada.enter(type="resume", code=bo.code)
    await play((ada, bo), "A start hall")


async def test_either_player_ends_an_offer_and_both_see_the_same(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    code = await sit(ada, bo, "", "A resign")
    await bo.expect("left", type="leave")
    for seat, player in enumerate((ada, bo)):
        await ada.expect("rematch", type="rematch", wait=True)
        assert [brief((await each.listed())["finished"], "rematch") for each in (ada, bo)] == [[(0,)]] * 2
        assert (await player.expect("declined", type="decline", code=code))["seat"] == seat
        assert [brief((await each.listed())["finished"], "rematch") for each in (ada, bo)] == [[(None,)]] * 2
    assert (await bo.ask(type="decline", code=code))["reason"] == "nothing_to_decline"
    await bo.enter(type="resume", code=code)
    assert (await bo.expect("rematch", type="rematch"))["seat"] == 1  # an offer, and no new game
