import threading

import pytest

from revolver_server.store.writer import Writer
from tests.support.storage import forget_all
from tests.support.wire import eventually, sit


def hold_the_disk(monkeypatch):
    """Gives two events: that a commit has begun, and that it may go on."""
    saving, disk, commit = threading.Event(), threading.Event(), Writer._commit
    monkeypatch.setattr(
        Writer, "_commit", lambda *arguments: saving.set() or (disk.wait(20) and commit(*arguments))
    )
    return saving, disk


async def test_if_a_player_leaves_as_the_other_accepts_there_is_no_new_game(wire, monkeypatch):
    ada, bo = await wire.table("hall hall", "A resign")
    await ada.ask(type="rematch")
    await bo.next("rematch")
    saving, disk = hold_the_disk(monkeypatch)
    await bo.send(type="rematch")
    await eventually(saving.is_set)
    await ada.websocket.close()
    await bo.next("presence")
    disk.set()
    assert await bo.next() == {"type": "rematch", "seat": 1}
    assert list(wire.server.registry.dealers) == [ada.code]

    await forget_all(wire, bo)
    assert await (await wire.enter(**ada.resume)).is_quiet()


async def test_an_offer_still_waits_if_whoever_accepts_it_is_cut_off_at_once(wire, monkeypatch):
    ada, bo = await wire.table("hall hall", "A resign")
    await ada.ask(type="rematch", wait=True)
    saving, disk = hold_the_disk(monkeypatch)
    await bo.send(type="rematch")
    await eventually(saving.is_set)
    await bo.websocket.close()
    disk.set()
    await forget_all(wire, ada)
    peek = await (await wire.connect()).ask(**{**bo.resume, "type": "peek"})
    assert (peek["rematch"], "next_code" in peek) == (0, False)


@pytest.mark.parametrize("is_in_memory", [True, False])
async def test_the_offer_does_not_come_back_when_its_rematch_is_removed(wire, is_in_memory):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await sit(ada, bo, "", "A resign")
    first, tab = ada.resume, await wire.player(key=ada.key)
    await ada.expect("rematch", type="rematch", wait=True)
    await bo.enter(type="rematch")
    if not is_in_memory:
        await forget_all(wire, ada, bo)
    await wire.server.registry.remove([bo.code])
    (listed,) = (await tab.listed())["finished"]
    for entry in (listed, await tab.expect("peek", **{**first, "type": "peek"})):
        assert (entry["code"], {"rematch", "next_code"} & set(entry)) == (first["code"], set())


async def test_a_watcher_who_is_taken_to_a_rematch_can_still_ask_for_the_last_games_record(wire):
    ada, bo = await wire.table("hall hall", "A resign")
    old, watcher = ada.code, await wire.enter(type="watch", code=ada.code)
    for client in (ada, bo):
        await client.send(type="rematch")
    await watcher.next("update")
    frame = await watcher.ask(type="record", code=old)
    assert (frame["code"], frame["record"]["winner"]) == (old, 1)
    assert (await watcher.ask(type="record"))["reason"] == "game_not_over"


async def test_the_code_of_another_tables_game_gets_no_record(wire):
    (ada, _), (cy, _) = [await wire.table("hall hall", "A resign") for _ in range(2)]
    assert (await ada.ask(type="record", code=cy.code))["code"] == "not_seated"


async def test_an_offer_that_waits_is_accepted_while_its_sender_is_away(wire, tmp_path):
    ada, bo = await wire.table("hall hall", "A resign")
    offer = {"type": "rematch", "seat": 0, "wait": True}
    assert await ada.ask(type="rematch", wait=True) == offer
    await forget_all(wire, ada, bo)
    asker = await wire.connect()
    assert (await asker.ask(**{**bo.resume, "type": "peek"}))["rematch"] == 0

    guest = await wire.enter(**bo.resume)
    assert (guest.seated["alone"], await guest.next()) == (True, offer)
    await guest.enter(type="rematch")
    assert (await guest.next(), guest.view["score"]) == (
        {"type": "presence", "seat": 0, "here": False},
        [0, 1],
    )
    await forget_all(wire, guest)

    peek = await asker.ask(**{**ada.resume, "type": "peek"})
    host = await wire.enter(**ada.resume)
    assert await host.next() == {"type": "rematch", "seat": 1, "begun": True}
    await host.enter(type="rematch")
    assert ("rematch" in peek, peek["next_game"]) == (
        False,
        {"code": guest.code, "token": host.seated["token"]},
    )
    stored = b"".join(file.read_bytes() for file in (tmp_path / "data0").iterdir())
    assert not [player for player in (ada, bo, host, guest) if player.seated["token"].encode() in stored]


async def test_asking_again_does_not_accept_ones_own_offer(wire):
    ada, bo = await wire.table("hall hall", "A resign")
    offer = await ada.ask(type="rematch", wait=True)
    await forget_all(wire, ada, bo)
    again = await wire.enter(**ada.resume)
    assert [await again.next(), await again.ask(type="rematch")] == [offer, offer]


async def test_a_bare_offer_is_withdrawn_by_leaving(wire):
    ada, bo = await wire.table("hall hall", "A resign")
    await ada.ask(type="rematch")
    await ada.websocket.close()
    await bo.next("presence")
    assert await bo.ask(type="rematch") == {"type": "rematch", "seat": 1}


async def test_a_score_is_against_one_level(wire):
    ada, scores = await wire.enter(type="create", name="Ada", strength=2), []
    for strength in (2, 1, 1):
        await ada.send(type="act", n=1, action={"kind": "resign"})
        await ada.send(type="rematch", strength=strength)
        await ada.next("seated")
        scores.append((await ada.next("update"))["view"]["score"])
    assert scores == [[0, 1], [0, 0], [0, 1]]


async def test_the_game_before_has_its_record_however_one_came_to_the_rematch(wire):
    ada, bo = await wire.table("hall foyer", "A resign")
    old, adas_seat = ada.code, ada.resume
    await ada.expect("rematch", type="rematch", wait=True)
    await ada.expect("left", type="leave")
    await bo.enter(type="rematch")
    ada = await wire.enter(**adas_seat)
    await ada.enter(type="rematch")
    for player in (ada, await wire.enter(**bo.resume)):
        assert (await player.expect("record", type="record", code=old))["code"] == old
