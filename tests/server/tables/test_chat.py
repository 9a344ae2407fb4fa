import sqlite3
from contextlib import closing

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
