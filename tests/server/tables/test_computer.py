"""What the dealer shows the computer, and its hints, cannot depend on the other seat's secrets."""

import copy

import pytest

from revolver_server import bots
from revolver_server.bots.engine import Engine
from revolver_server.game.match import Match
from revolver_server.settings import Limits
from revolver_server.store import past
from revolver_shared.wire.actions import Action
from tests.support.games import STANDARD_TEXT
from tests.support.storage import forget_all
from tests.support.twins import CHARGE, differing_twins
from training.opponents.sparring import Still


class Spy:
    """In the computer's seat, it notes all that it is shown, plays its part of a script, then resigns."""

    def __init__(self, script):
        self.shown = []
        self._actions = (action for seat, action in script if seat == 1)

    def choose(self, view, events):
        self.shown.append(copy.deepcopy((view, events)))
        return next(self._actions, Action("resign"))


async def learned(wire, monkeypatch, hidden, script):
    """What the seat that is not `hidden` gets from the computer's side of the dealer."""
    spy, hints = Spy(script), []
    monkeypatch.setattr(bots, "make_bot", lambda *_: spy)
    actions = (action for seat, action in script if seat == 0)
    ada = await wire.enter(type="create", name="Ada", opponent="normal")
    await ada.next("update")
    while ada.view["phase"] != "over":
        if len(ada.view["legal"]) == 1:
            await ada.next("update")
            continue
        if hidden == 1:
            hints.append(await ada.ask(type="hint"))
        assert (await ada.act(*next(actions, Action("resign"))))["type"] == "update"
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
        Match, "view", lambda self, *whose: {**honest(self, *whose), "seat0": honest(self, 0)["you"]}
    )


@pytest.mark.parametrize("plant", [show_every_event, show_the_players_view])
async def test_the_check_finds_a_planted_leak(serve, monkeypatch, plant):
    plant(monkeypatch)
    assert await leaks(serve, monkeypatch, [CHARGE])


async def remembered(wire, monkeypatch, script):
    """The memory that level 6 has at each decision, in the second game of a series.

    Before each of the player's actions the table is loaded again, so the memory is made anew in mid-game.
    """
    memories, spy = [], Spy([(1, Action("start", "hall"))])
    monkeypatch.setattr(bots, "make_bot", lambda *terms: memories.append(terms[-1]) or spy)
    ada = await wire.enter(type="create", name="Ada", strength=6)
    await ada.next("update")
    await ada.act("start", "foyer")
    await ada.act("resign")
    spy, actions = Spy(script), (action for seat, action in script if seat == 0)
    await ada.enter(type="rematch")
    await ada.next("update")
    while ada.view["phase"] != "over":
        if len(ada.view["legal"]) == 1:
            await ada.next("update")
            continue
        await forget_all(wire, ada)
        ada = await wire.enter(**ada.resume)
        assert (await ada.act(*next(actions, Action("resign"))))["type"] == "update"
    await ada.websocket.close()
    return memories


async def leaks_into_the_memory(serve, monkeypatch, games):
    wire, leaky = await serve(coin=0, limits=Limits.lifted()), []
    for _, one, other in games:
        memories = await remembered(wire, monkeypatch, one)
        assert memories[-1], "the first game is remembered"
        if memories != await remembered(wire, monkeypatch, other):
            leaky.append(one)
    return leaky


async def test_the_memory_holds_nothing_of_the_game_in_play(serve, monkeypatch):
    players_secrets = [game for game in differing_twins(12) if game[0] == 0]
    assert await leaks_into_the_memory(serve, monkeypatch, players_secrets) == []


async def test_the_check_finds_a_memory_of_the_game_in_play(serve, monkeypatch):
    monkeypatch.setattr(past, "_LATEST", past._LATEST.replace("AND ended_at NOT NULL", ""))
    assert await leaks_into_the_memory(serve, monkeypatch, [CHARGE])


@pytest.mark.parametrize(
    ("terms", "strength", "level"),
    [
        ({"opponent": "easy"}, 1, "easy"),
        ({"opponent": "normal"}, 3, "normal"),
        ({"opponent": "hard"}, 6, "hard"),
        ({"opponent": "easy", "strength": 2}, 2, "easy"),
        ({"opponent": "normal", "strength": 4}, 4, "normal"),
        ({"strength": 5}, 5, "hard"),
    ],
)
async def test_a_level_has_a_number_and_a_released_name_and_is_stored(wire, terms, strength, level):
    ada = await wire.enter(type="create", name="Ada", **terms)
    await forget_all(wire, ada)
    seated = (await wire.enter(**ada.resume)).seated
    assert (seated, seated["strength"], seated["computer"]) == (ada.seated, strength, level)


@pytest.mark.parametrize("strength", [0, 7, "3", 2.5, True])
async def test_there_is_no_other_level(wire, strength):
    assert (await (await wire.connect()).ask(type="create", name="Ada", strength=strength))[
        "code"
    ] == "bad_message"


async def test_on_another_mansion_the_greeting_says_that_the_planner_stands_in(serve, tmp_path):
    (tmp_path / "mine.toml").write_text(
        STANDARD_TEXT.replace("flood = { cost = 1", "flood = { cost = 2"), "utf-8"
    )
    seated = (
        await (await serve(mansion=tmp_path / "mine.toml")).enter(type="create", name="Ada", strength=6)
    ).seated
    assert (seated["stands_in"], seated["computer"], seated["stands_in_for"]) == (True, "normal", "hard")


@pytest.mark.parametrize("broken", ["__init__", "strategy"])
async def test_when_the_engine_fails_the_planner_plays_hints_and_reviews_and_says_so(
    wire, monkeypatch, caplog, broken
):
    monkeypatch.setattr(Engine, broken, lambda *_: 1 / 0)
    ada = await wire.enter(type="create", name="Ada", strength=6)
    assert [(await ada.next())["type"] for _ in range(2)] == ["stand_in", "update"]
    await ada.act(*(await ada.ask(type="hint"))["action"].values())
    await ada.act("resign")
    assert (await ada.ask(type="record"))["record"]["analysis"]["stands_in"]
    assert "the computer at table 1 failed" in caplog.text


async def test_if_the_planner_fails_too_the_player_is_told(wire, monkeypatch):
    monkeypatch.setattr(bots, "make_bot", lambda *_: 1 / 0)
    ada = await wire.enter(type="create", name="Ada", strength=1)
    assert (await ada.next("error"))["code"] == "unavailable"


async def test_a_hint_reads_each_event_once(wire, monkeypatch):
    read, honest = [], Engine.read
    monkeypatch.setattr(bots, "make_bot", lambda *arguments: Still(*arguments[1:4]))
    monkeypatch.setattr(Engine, "read", lambda self, events: read.extend(events) or honest(self, events))
    ada = await wire.enter(type="create", name="Ada", strength=6)
    await ada.next("update")
    await ada.act("start", "hall")
    for _ in range(5):
        await ada.act("end_turn")
        await ada.next("update")
        assert await ada.ask(type="hint") == await ada.ask(type="hint")
    assert [event.kind for event in read].count("end_turn") == 10  # the rest include those that it imagines
