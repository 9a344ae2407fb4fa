"""Two games that differ only in one player's secrets send the same frames to everyone else."""

import json
import re

import pytest

from revolver_server.game import projection
from revolver_server.game.match import Match
from revolver_server.game.table import Table
from revolver_server.settings import Limits
from revolver_server.store.games import StoredGames
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables import dealer
from revolver_server.tables.audience import Audience
from revolver_shared.wire.actions import Action
from tests.support.games import played
from tests.support.twins import CHARGE, TRAPDOOR, differing_twins, scripted
from tests.support.wire import sit

MANSION = standard_mansion()
DRAWN_OR_TIMED = re.compile(
    r'"(code":"[A-Z0-9]{5}"|(token|secret|id|opponent_id)":"\w+"|\w*(left|_at)":[\d.]+)'
)
PROBES = [{"kind": "shoot", "room": "kitchen"}, {"kind": "effect"}, {"kind": "answer", "room": "hall"}]


async def frames_sent(wire, hidden, script, **terms):
    """To the other seat, a watcher and the lobby: live, in answer to prodding, and on coming back."""
    seats = [await wire.player(name) for name in ("Ada", "Bo")]
    await sit(*seats, lobby=True, **terms or {"clock": 3600})
    viewer = seats[1 - hidden]
    watcher, stranger = await wire.enter(type="watch", code=viewer.code), await wire.connect()
    other_device = await wire.player(link=(await viewer.expect("link", type="link"))["secret"])
    for seat, action in script:
        if action.kind == "answer_ahead":
            await seats[seat].expect("answer_ahead", type="answer_ahead", room=action.room)
            continue
        assert (await seats[seat].act(*action))["type"] == "update"
        await seats[1 - seat].next("update")
        for probe in PROBES:
            await viewer.send(type="why_not", action=probe)
        await viewer.send(type="claim_win")
        await viewer.act("retreat", "attic")
        await viewer.listed()
        await stranger.ask(**{**viewer.resume, "type": "peek"})
        await stranger.ask(type="invitation", code=viewer.code)
        await stranger.ask(type="tables")
    await stranger.ask(**{**viewer.resume, "type": "record"})
    await stranger.ask(type="standings")
    await seats[hidden].expect("chat", type="chat", text="your move")
    if "can_call_off" not in viewer.view:
        await viewer.send(type="call_off")
        await viewer.next("error")
    await ask_too_early_for_the_record(viewer, watcher)
    latecomers = [await wire.enter(type="watch", code=viewer.code), await wire.enter(**viewer.resume)]
    await ask_too_early_for_the_record(*latecomers)
    for player in (seats[hidden], latecomers[1]):
        await player.websocket.close()
        await watcher.next("presence")
    await watcher.listed()
    await other_device.listed()
    clients = (viewer, other_device, watcher, stranger, *latecomers, await wire.player(key=viewer.key))
    return [DRAWN_OR_TIMED.sub("", frame) for client in clients for frame in client.frames]


async def ask_too_early_for_the_record(*clients):
    """Its refusal comes after everything else that was sent."""
    for client in clients:
        await client.send(type="record")
        await client.next("error")


async def leaks(serve, games, **terms):
    async def frames(hidden, script):
        return await frames_sent(await serve(coin=0, limits=Limits.lifted()), hidden, script, **terms)

    return [one for hidden, one, other in games if await frames(hidden, one) != await frames(hidden, other)]


async def test_no_secret_reaches_the_other_seat_or_a_watcher(serve):
    assert await leaks(serve, differing_twins(30)) == []


# Bo has fallen into the Basement in one game, and was there all along in the other. Both name the Foyer.
FALL_BEFORE_AN_ANSWER = scripted(
    1,
    "A start library; B start kitchen; A end_turn; B end_turn, answer_ahead bedroom; A effect, listen",
    "A start library; B start basement; A end_turn; B end_turn, answer_ahead foyer; A effect, listen",
)
UNUSED_ANSWER = scripted(
    1,
    "A start library; B start hall; A end_turn; B end_turn; A set_trap, end_turn",
    "A start library; B start hall; A end_turn; B end_turn, answer_ahead bedroom; A set_trap, end_turn",
)


async def test_neither_an_answer_ahead_nor_a_fall_that_changes_it_shows(serve):
    assert await leaks(serve, [FALL_BEFORE_AN_ANSWER, UNUSED_ANSWER], days=3) == []


async def test_the_check_finds_a_fall_that_makes_the_server_wait_for_the_answer(serve, monkeypatch):
    honest = dealer.plan

    def plan(table, *rest):
        steps = honest(table, *rest)
        return steps[:1] if any(event.kind == "fall" for event in table.match.events) else steps

    monkeypatch.setattr(dealer, "plan", plan)
    assert await leaks(serve, [FALL_BEFORE_AN_ANSWER], days=3)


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


def count_events_in_the_lists(monkeypatch):
    honest = Table.summary
    monkeypatch.setattr(
        Table, "summary", lambda self, **rest: honest(self, **rest)._replace(said=len(self.match.events))
    )


def date_chat_by_events(monkeypatch):
    honest = StoredGames.add_chat
    monkeypatch.setattr(
        StoredGames,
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
        count_events_in_the_lists,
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
