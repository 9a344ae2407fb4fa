import time

from revolver_server.players import standings
from revolver_server.store.lists import StoredLists
from tests.support.storage import sql
from tests.support.wire import play, sit


def rows(frame):
    return [(player["name"], player["won"], player["lost"]) for player in frame["players"]]


async def asked(wire, **fields):
    return await (await wire.connect()).ask(type="standings", **fields)


async def test_they_count_the_games_between_two_players_that_the_lobby_showed(wire):
    ada, bo, cy, di = [await wire.player(name) for name in ("Ada", "Bo", "Cy", "Di")]
    codes = [
        await sit(host, guest, "", script, lobby=True)
        for host, guest, script in ((ada, bo, "B resign"), (bo, ada, "A resign"), (cy, ada, "B resign"))
    ]
    await sit(di, bo, "", "B resign")
    await sit(di, await wire.player(key=di.key), "", "B resign", lobby=True)
    await sit(di, await wire.connect(), "", "B resign", names=("Di", "Guest"), lobby=True)
    await di.enter(type="create", opponent="easy", lobby=True)
    await di.act("resign")
    await sit(ada, bo, lobby=True)
    await ada.expect("update", type="call_off")
    frame = await asked(wire)
    assert rows(frame) == [("Ada", 2, 1), ("Cy", 1, 0), ("Bo", 0, 2)]
    assert {(pair["winner"], pair["loser"], pair["games"]) for pair in frame["pairs"]} == {
        (ada.id, bo.id, 2),
        (cy.id, ada.id, 1),
    }
    assert [(each["code"], each["winner_name"]) for each in frame["results"]] == [
        *zip(codes[::-1], ("Cy", "Ada", "Ada"), strict=True)
    ]


async def test_they_can_begin_at_a_date(wire, tmp_path):
    ada, bo, cy = [await wire.player(name) for name in ("Ada", "Bo", "Cy")]
    await sit(ada, bo, "", "B resign", lobby=True)
    sql(tmp_path / "data0", "UPDATE games SET ended_at = 1000; UPDATE players SET listed_at = 900")
    await sit(ada, cy, "", "A resign", lobby=True)
    tonight = await asked(wire, since=time.time() - 3600)
    assert (rows(tonight), len(tonight["results"])) == ([("Cy", 1, 0), ("Ada", 0, 1)], 1)
    assert rows(await asked(wire)) == [("Cy", 1, 0), ("Ada", 1, 1), ("Bo", 0, 1)]


async def test_a_follower_is_told_each_change_of_both_lists(wire):
    wall, ada, bo = await wire.connect(), await wire.player("Ada"), await wire.player("Bo")
    assert rows(await wall.ask(type="standings", follow=True)) == []
    await ada.expect("standings", type="enter_standings")
    assert rows(await wall.next("standings")) == [("Ada", 0, 0)]
    await sit(ada, bo, "hall hall", lobby=True)
    assert rows(await wall.next("standings")) == [("Ada", 0, 0), ("Bo", 0, 0)]

    await wall.expect("tables", type="tables", follow=True)
    await play((ada, bo), "A set_trap, detonate hall")
    assert [(each["turn"], each["hits_taken"]) for each in (await wall.next("tables"))["playing"]] == [
        (1, [0, 1])
    ]
    await play((ada, bo), "B resign")
    frames = {frame["type"]: frame for frame in [await wall.next(), await wall.next()]}
    assert (frames["tables"]["playing"], rows(frames["standings"])) == ([], [("Ada", 1, 0), ("Bo", 0, 1)])

    await wall.ask(type="tables")
    await ada.enter(type="create", lobby=True)
    assert await wall.is_quiet()


async def test_those_who_play_keep_their_places_when_there_are_too_many(wire, monkeypatch):
    monkeypatch.setattr(standings, "MOST_PLAYERS", 3)
    for number in range(4):
        await (await wire.player(f"Idle {number}")).expect("standings", type="enter_standings")
    await sit(await wire.player("Ada"), await wire.player("Bo"), "", "B resign", lobby=True)
    frame = await asked(wire)
    assert ([name for name, *_ in rows(frame)][::2], frame["more"]) == (["Ada", "Bo"], True)


async def test_a_password_closes_them(serve):
    wire = await serve(password="sesame")
    assert (await asked(wire))["code"] == "wrong_password"
    assert rows(await asked(wire, password="sesame")) == []


async def test_chat_after_a_game_does_not_have_the_standings_counted_again(wire, monkeypatch):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await sit(ada, bo, "hall foyer", "A resign", lobby=True)
    before = await ada.expect("standings", type="standings")
    monkeypatch.delattr(StoredLists, "standings")
    await ada.expect("chat", type="chat", text="well played")
    await bo.expect("left", type="leave")
    assert (await ada.expect("standings", type="standings"), len(before["results"])) == (before, 1)
