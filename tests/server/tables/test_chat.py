import sqlite3
from contextlib import closing

from revolver_server.settings import Limits
from revolver_server.store import games
from revolver_server.store.writer import Writer
from tests.support.storage import forget_all
from tests.support.wire import play


async def test_what_is_said_to_someone_who_is_away_waits_for_them_alone(wire):
    ada, bo = await wire.table("hall foyer")
    await bo.ask(type="chat", text="back soon")
    await play((ada, bo), "A set_trap")
    await bo.websocket.close()
    await ada.next("presence")
    await ada.ask(type="chat", text="'); DROP TABLE chat; -- سلام")
    await forget_all(wire, ada)
    again = await wire.enter(**bo.resume)
    assert await again.next("chat_log") == {
        "type": "chat_log",
        "lines": [
            {"seat": 1, "text": "back soon", "seq": 2},
            {"seat": 0, "text": "'); DROP TABLE chat; -- سلام", "seq": 3},
        ],
        "said": 2,
    }
    await again.send(**{**bo.resume, "type": "peek"})
    assert (await again.next("peek"))["said"] == 2
    await again.act("resign")
    watcher = await wire.enter(type="watch", code=ada.code)
    await watcher.send(type="record")
    await watcher.next("record")
    assert "back soon" not in "".join(watcher.frames)


async def test_only_the_last_lines_are_kept_and_a_rematch_has_them(wire, monkeypatch):
    monkeypatch.setattr(games, "CHAT_KEPT", 3)
    ada, bo = await wire.table("hall foyer", "A resign")
    for number in range(5):
        await ada.ask(type="chat", text=str(number))
    for player in (ada, bo):
        await player.send(type="rematch")
    log = await bo.next("chat_log")
    assert (log["lines"], log["said"]) == ([{"seat": 0, "text": text, "seq": 0} for text in "234"], 5)
    await forget_all(wire, ada, bo)
    assert await (await wire.enter(**bo.resume)).next("chat_log") == log


async def test_a_line_that_cannot_be_kept_is_refused_and_nobody_hears_it(wire, monkeypatch):
    ada, bo = await wire.table()
    monkeypatch.setattr(Writer, "_commit", lambda *_: [sqlite3.OperationalError()])
    refusal = await ada.ask(type="chat", text="hello")
    assert (refusal["code"], refusal["about"], await bo.is_quiet()) == ("unavailable", "chat", True)


async def test_a_guest_reads_what_the_host_left_and_an_expired_table_takes_its_chat_along(wire, tmp_path):
    ada, cy = [await wire.enter(type="create", name=name) for name in ("Ada", "Cy")]
    for host in (ada, cy):
        await host.ask(type="chat", text=f"from {host.view['you']['name']}")
    bo = await wire.enter(type="join", code=ada.code, name="Bo")
    assert (await bo.next("chat_log"))["lines"][0]["text"] == "from Ada"
    await forget_all(wire, ada, bo, cy, after=games.UNJOINED_LASTS + 60)
    with closing(sqlite3.connect(tmp_path / "data0/games.sqlite3")) as db:
        assert db.execute("SELECT text FROM chat").fetchall() == [("from Ada",)]


async def rematch(*players):
    for player in players:
        await player.send(type="rematch")
    for player in players:
        await player.next("seated")


async def test_a_rematch_stores_no_line_again(wire, tmp_path):
    ada = await wire.enter(type="create", name="Ada", opponent="easy")
    for number in range(15):
        await ada.send(type="chat", text=f"line {number}")
        await ada.next("chat")
    for _ in range(10):
        await ada.send(type="call_off")
        await rematch(ada)
    await forget_all(wire, ada)
    log = await (await wire.enter(**ada.resume)).next("chat_log")
    assert [line["text"] for line in log["lines"]] == [f"line {number}" for number in range(15)]
    with closing(sqlite3.connect(tmp_path / "data0/games.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM chat").fetchone() == (15,)


async def test_each_game_of_a_series_keeps_what_was_said_at_it(wire):
    ada, bo = await wire.table("hall foyer", "A resign")
    first = ada.resume
    await ada.ask(type="chat", text="again?")
    await rematch(ada, bo)
    latecomer = await wire.enter(**first)
    for speaker, text in ((latecomer, "at the first"), (bo, "at the second")):
        await speaker.send(type="chat", text=text)
        await speaker.next("chat")
    await forget_all(wire, ada, bo, latecomer)
    logs = [await (await wire.enter(**seat)).next("chat_log") for seat in (first, bo.resume)]
    assert [[(line["text"], line["seq"]) for line in log["lines"]] for log in logs] == [
        [("again?", 3), ("at the first", 3)],
        [("again?", 0), ("at the second", 0)],
    ]


async def test_the_limit_on_chat_outlives_a_reconnection_and_a_rematch(serve):
    wire = await serve(coin=0, limits=Limits(chat=(1, 0)))
    ada, bo = await wire.table("hall foyer", "A resign")
    assert (await ada.ask(type="chat", text="one"))["type"] == "chat"
    await rematch(ada, bo)
    for speaker, answer in ((await wire.enter(**ada.resume), "error"), (bo, "chat")):
        await speaker.send(type="chat", text="two")
        assert (await speaker.next("chat", "error"))["type"] == answer
