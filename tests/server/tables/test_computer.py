"""What the dealer shows the computer, and its hints, cannot depend on the other seat's secrets."""

import copy
from queue import SimpleQueue

import pytest

from revolver_server import bots
from revolver_server.game.match import Match
from revolver_server.settings import Limits
from revolver_shared.actions import Action
from tests.support.twins import CHARGE, differing_twins
from tests.support.wire import eventually


class Spy:
    """Sits in the computer's seat, notes all that it is shown, and plays what the test hands it."""

    def __init__(self):
        self.shown = []
        self.actions = SimpleQueue()

    def choose(self, view, events):
        self.shown.append(copy.deepcopy((view, events)))
        return self.actions.get(timeout=20)


async def learned(wire, monkeypatch, hidden, script):
    """What the seat that is not `hidden` gets from the computer's side of the dealer."""
    spy, hints = Spy(), []
    monkeypatch.setattr(bots, "make_bot", lambda *_: spy)
    ada = await wire.enter(type="create", name="Ada", opponent="normal")
    await eventually(lambda: spy.shown)
    for seat, action in script:
        if seat == 1:
            spy.actions.put(action)
            await ada.next("update")
            continue
        if hidden == 1:
            hints.append(await ada.ask(type="hint"))
        assert (await ada.act(*action))["type"] == "update"
    spy.actions.put(Action("resign"))
    if len(ada.view["legal"]) > 1:
        await ada.act("resign")
    else:
        await ada.next("update")
    return hints if hidden == 1 else spy.shown


async def leaks(serve, monkeypatch, games):
    wire = await serve(coin=0, limits=Limits.lifted())
    return [
        one
        for hidden, one, other in games
        if await learned(wire, monkeypatch, hidden, one) != await learned(wire, monkeypatch, hidden, other)
    ]


async def test_no_secret_reaches_the_computer_or_a_hint(serve, monkeypatch):
    assert await leaks(serve, monkeypatch, differing_twins(12)) == []


def show_every_event(monkeypatch):
    monkeypatch.setattr(Match, "history", lambda self, viewer, since=0: self.events[since:])


def show_the_players_view(monkeypatch):
    honest = Match.view
    monkeypatch.setattr(
        Match, "view", lambda self, seat: {**honest(self, seat), "seat0": honest(self, 0)["you"]}
    )


@pytest.mark.parametrize("plant", [show_every_event, show_the_players_view])
async def test_the_check_finds_a_planted_leak(serve, monkeypatch, plant):
    plant(monkeypatch)
    assert await leaks(serve, monkeypatch, [CHARGE])
