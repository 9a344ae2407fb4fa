"""What a server remembers of whom, and who is told their tells."""

import pytest

from revolver_server import bots
from revolver_server.app import running
from revolver_server.bots.engine import Engine
from revolver_server.bots.past import GAMES_STUDIED
from revolver_server.settings import Limits, Settings
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.store.past import StoredPast
from revolver_shared.wire.actions import Action
from tests.support.games import STANDARD_TEXT
from tests.support.wire import Wire, sit

LIBRARY = {"kind": "start", "room": "library", "times": 5, "out_of": 5}


async def hide_and_resign(client, room="library"):
    await client.send(type="act", n=1, action={"kind": "start", "room": room})
    await client.send(type="act", n=2, action={"kind": "resign"})
    while (await client.next("update"))["view"]["phase"] != "over":
        pass


async def finish_games(client, count, **terms):
    for _ in range(count):
        await client.enter(type="create", name="Ada", **{"strength": 1, **terms})
        await hide_and_resign(client)


async def studied(client):
    """How many games level 6 remembers at a new table."""
    await client.enter(type="create", name="Ada", strength=6)
    return client.seated["studied"]


async def tells(client):
    return await client.expect("tells", type="tells")


@pytest.fixture
def memories(monkeypatch):
    """The memory of each computer player that is made."""
    given, make_bot = [], bots.make_bot
    monkeypatch.setattr(bots, "make_bot", lambda *terms: given.append(terms[-1]) or make_bot(*terms))
    return given


async def test_only_levels_5_and_6_with_the_engine_say_that_they_remember(wire, serve, tmp_path):
    (tmp_path / "other.toml").write_text(STANDARD_TEXT.replace("cost = 1", "cost = 2", 1))
    other = await serve(mansion=tmp_path / "other.toml")
    said = {}
    for name, server, terms in [
        *((level, wire, {"strength": level}) for level in range(1, 7)),
        ("lesson", wire, {"lesson": 1}),
        ("person", wire, {}),
        ("planner", other, {"strength": 6}),
    ]:
        seated = (await server.enter(type="create", name="Ada", **terms)).seated
        if "remembers" in seated or "studied" in seated:
            said[name] = seated["remembers"], seated["studied"]
    assert said == {5: (True, 0), 6: (True, 0)}


async def test_a_seat_that_is_nobodys_is_remembered_through_its_series_at_any_level(wire, memories):
    ada = await wire.enter(type="create", name="Ada", strength=2)
    for count in (1, 2):
        await hide_and_resign(ada)
        await ada.enter(type="rematch", strength=6)
        assert ada.seated["studied"] == count
    await ada.next("update")  # the computer has started
    assert memories[-1]["hiding", "start", 0, standard_mansion().ids] == {
        (None, Action("start", "library")): pytest.approx(1.9)
    }
    assert await studied(await wire.connect()) == 0  # another Ada


async def test_a_player_is_remembered_on_every_device_and_nobody_else_is_taken_for_them(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await finish_games(ada, 3)
    phone = await wire.player(link=(await ada.expect("link", type="link"))["secret"])
    assert (await studied(phone), await studied(bo)) == (3, 0)


async def test_lessons_people_and_games_called_off_or_unfinished_are_not_remembered(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await sit(ada, bo, "hall foyer", "A resign")
    await ada.enter(type="create", lesson=1)
    await ada.send(type="act", n=1, action={"kind": "resign"})
    await ada.enter(type="create", strength=6)
    await ada.send(type="call_off")
    await ada.enter(type="create", strength=6)
    await ada.act("start", "hall")
    await finish_games(ada, 1)
    assert await studied(ada) == (await tells(ada))["games"] == 1


async def test_only_the_latest_games_are_remembered(serve):
    ada = await (await serve(limits=Limits.lifted())).player("Ada")
    await ada.enter(type="create", strength=1)
    await hide_and_resign(ada, "hall")
    await finish_games(ada, GAMES_STUDIED)
    assert await studied(ada) == GAMES_STUDIED
    assert (await tells(ada))["tells"] == [{**LIBRARY, "times": GAMES_STUDIED, "out_of": GAMES_STUDIED}]


async def test_the_memory_outlives_a_restart_but_not_a_change_of_mansion(tmp_path):
    (tmp_path / "other.toml").write_text(STANDARD_TEXT.replace("cost = 1", "cost = 2", 1))
    data = tmp_path / "data"
    async with running(Settings(data, "127.0.0.1", 0)) as server, Wire(server.port) as wire:
        ada = await wire.player("Ada")
        await finish_games(ada, 5)
        await studied(ada)
    async with running(Settings(data, "127.0.0.1", 0)) as server, Wire(server.port) as wire:
        assert (await wire.enter(**ada.resume)).seated["studied"] == 5
        assert (await tells(await wire.player(key=ada.key)))["tells"] == [LIBRARY]
    changed = Settings(data, "127.0.0.1", 0, mansion=tmp_path / "other.toml")
    async with running(changed) as server, Wire(server.port) as wire:
        assert (await tells(await wire.player(key=ada.key)))["games"] == 0


async def test_a_game_that_has_a_replay_counts_once(serve):
    replays = []
    ada = await (await serve(replays=lambda: replays)).enter(type="create", name="Ada", strength=6)
    await hide_and_resign(ada)
    record = (await ada.expect("record", type="record"))["record"]
    replays += [{**record, "mansion": standard_mansion()}] * 3
    await ada.enter(type="rematch")
    assert ada.seated["studied"] == 3


async def test_tells_go_to_their_player_alone_and_into_no_record(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await finish_games(ada, 5, lobby=True)
    watcher, stranger = await wire.enter(type="watch", code=ada.code), await wire.connect()
    answer = await tells(ada)
    assert (answer["games"], answer["tells"], answer["mansion"]) == (5, [LIBRARY], ada.seated["mansion"])
    assert (await tells(await wire.player(key=ada.key))) == answer  # with no seat
    assert (await tells(bo))["tells"] == []
    await bo.enter(type="watch", code=ada.code)
    refusals = [(await tells(each))["code"] for each in (watcher, bo, stranger)]
    assert refusals == ["not_seated", "not_seated", "no_player"]
    await watcher.expect("record", type="record")
    assert not any('out_of"' in frame or "studied" in frame for frame in watcher.frames)


async def test_a_game_goes_ahead_if_its_memory_cannot_be_read(wire, monkeypatch, caplog):
    monkeypatch.setattr(StoredPast, "latest", lambda *_: 1 / 0)
    ada = await wire.connect()
    assert await studied(ada) == 0
    assert (await ada.next("update"))["events"][0]["kind"] == "start"
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_the_planner_finds_the_tells_if_the_engine_fails(wire, monkeypatch, caplog):
    ada = await wire.player("Ada")
    for _ in range(5):
        await ada.enter(type="create", strength=1)
        await hide_and_resign(ada, "balcony")
    monkeypatch.setattr(Engine, "read", lambda *_: 1 / 0)
    assert (await tells(ada))["tells"] == [{**LIBRARY, "room": "balcony"}]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
