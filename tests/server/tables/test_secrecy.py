"""Two games that differ only in one player's secrets send the same frames to everyone else."""

import json
import re

import pytest

from revolver_server.game import projection
from revolver_server.game.match import Match
from revolver_server.game.table import Table
from revolver_server.settings import Limits
from revolver_server.store import Store
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables.audience import Audience
from revolver_shared.actions import Action
from tests.support.games import played
from tests.support.twins import CHARGE, TRAPDOOR, differing_twins

MANSION = standard_mansion()
PROBES = [{"kind": "shoot", "room": "kitchen"}, {"kind": "effect"}, {"kind": "answer", "room": "hall"}]


async def frames_sent(wire, hidden, script):
    """To the other seat, a watcher and the lobby: live, in answer to prodding, and on coming back."""
    seats = await wire.table(lobby=True, clock=3600)
    viewer = seats[1 - hidden]
    watcher, stranger = await wire.enter(type="watch", code=viewer.code), await wire.connect()
    for seat, action in script:
        assert (await seats[seat].act(*action))["type"] == "update"
        await seats[1 - seat].next("update")
        for probe in PROBES:
            await viewer.send(type="why_not", action=probe)
        await viewer.act("retreat", "attic")
        await stranger.ask(**{**viewer.resume, "type": "peek"})
    await stranger.ask(**{**viewer.resume, "type": "record"})
    await stranger.ask(type="tables")
    await seats[hidden].ask(type="chat", text="your move")
    if "can_call_off" not in viewer.view:
        await viewer.send(type="call_off")
        await viewer.next("error")
    await ask_too_early_for_the_record(viewer, watcher)
    latecomers = [await wire.enter(type="watch", code=viewer.code), await wire.enter(**viewer.resume)]
    await ask_too_early_for_the_record(*latecomers)
    for player in (seats[hidden], latecomers[1]):
        await player.websocket.close()
        await watcher.next("presence")
    await watcher.next("clock")
    frames = [frame for client in (viewer, watcher, stranger, *latecomers) for frame in client.frames]
    await (await wire.enter(**viewer.resume)).act("resign")  # to clear the lobby
    return [re.sub(r'"(code":"[A-Z0-9]{5}"|token":"\w+"|left":[\d.]+)', "", frame) for frame in frames]


async def ask_too_early_for_the_record(*clients):
    """Its refusal comes after everything else that was sent."""
    for client in clients:
        await client.send(type="record")
        await client.next("error")


async def leaks(serve, games):
    wire = await serve(coin=0, limits=Limits.lifted())
    return [
        one
        for hidden, one, other in games
        if await frames_sent(wire, hidden, one) != await frames_sent(wire, hidden, other)
    ]


async def test_no_secret_reaches_the_other_seat_or_a_watcher(serve):
    assert await leaks(serve, differing_twins(30)) == []


def announce_falls(monkeypatch):
    monkeypatch.setattr(projection, "_ANNOUNCED", projection._ANNOUNCED | {"fall"})


def show_the_charge(monkeypatch):
    honest = projection._public_deck
    monkeypatch.setattr(
        projection,
        "_public_deck",
        lambda game, *rest: {**honest(game, *rest), "charge": game.players[rest[-1]].charge},
    )


def resume_unfiltered(monkeypatch):
    honest = Match.history
    monkeypatch.setattr(
        Match, "history", lambda self, viewer, since=0: honest(self, viewer, since) if since else self.events
    )


def send_an_empty_frame_for_a_fall(monkeypatch):
    honest = Audience.update_all

    def update_all(self, since):
        honest(self, since)
        if any(event.kind == "fall" for event in self._table.match.events[since:]):
            self.tell_players({"type": "tick"})

    monkeypatch.setattr(Audience, "update_all", update_all)


def peek_at_the_events(monkeypatch):
    honest = Table.peek
    monkeypatch.setattr(
        Table, "peek", lambda self, seat: {**honest(self, seat), "news": len(self.match.events)}
    )


def date_chat_by_events(monkeypatch):
    honest = Store.add_chat
    monkeypatch.setattr(
        Store,
        "add_chat",
        lambda self, table, line: honest(self, table, {**line, "seq": len(table.match.events)}),
    )


@pytest.mark.parametrize(
    "plant",
    [
        announce_falls,
        show_the_charge,
        resume_unfiltered,
        send_an_empty_frame_for_a_fall,
        peek_at_the_events,
        date_chat_by_events,
    ],
)
async def test_the_check_finds_a_planted_leak(serve, monkeypatch, plant):
    plant(monkeypatch)
    assert await leaks(serve, [TRAPDOOR, CHARGE])


async def test_watching_your_own_game_adds_nothing(wire):
    ada, _ = await wire.table("basement library", "A set_trap, effect foyer")
    update = await ada.enter(type="watch", code=ada.code)
    for player in update["view"]["players"]:
        del player["could_be"]
    assert not {"foyer", "library"} & set(re.findall(r"\w+", json.dumps(update)))
    assert [event.get("room") for event in update["events"]] == [None] * 5


async def test_nothing_sent_before_the_toss_depends_on_the_coin(serve):
    script = [(0, Action("start", "hall"))]
    for hidden in (0, 1):
        heads, tails = [await frames_sent(await serve(coin=coin), hidden, script) for coin in (0, 1)]
        assert heads == tails


def test_a_new_kind_of_event_is_private_until_it_is_listed():
    event = played("hall hall").events[0]._replace(kind="sneeze")
    assert [projection.seen_by(MANSION, [event], viewer) for viewer in (0, 1, None)] == [[event], [], []]
