"""What a newcomer to a table is told of it: the names, the cards and the computer's level."""

import json

import pytest

from tests.support.games import STANDARD_TEXT
from tests.support.storage import forget_all


async def test_equal_names_differ_in_every_frame_and_after_a_restart(wire):
    ada = await wire.enter(type="create", name="Root")
    bo = await wire.enter(type="join", code=ada.code, name="root")
    await forget_all(wire, ada, bo)
    watcher, bo = await wire.enter(type="watch", code=ada.code), await wire.enter(**bo.resume)
    assert [player["name"] for player in watcher.view["players"]] == ["Root", "root II"]
    await bo.act("resign")
    await bo.send(type="record")
    decks = (await bo.next("record"))["record"]["steps"][0]["decks"]
    assert [deck["name"] for deck in decks] == ["Root", "root II"]


@pytest.mark.parametrize(
    ("name", "terms"), [("Computer", {"strength": 1}), ("رایانه", {"strength": 1}), ("Vera", {"lesson": 2})]
)
async def test_a_player_makes_way_for_the_programs_name(wire, name, terms):
    assert (await wire.enter(type="create", name=name, **terms)).view["you"]["name"] == f"{name} II"


@pytest.mark.parametrize(
    ("old", "new", "differences"),
    [
        ('["hall", "kitchen"]', '["kitchen", "hall"]', None),
        ('floor = "cellar"', 'floor = "ground"', {"changed": ["basement"], "missing": []}),
        ("charge = { cost = 1", "charge = { cost = 2", {"changed": ["basement"], "missing": []}),
        ('["bedroom", "hall", "balcony"]', '["bedroom", "hall"]', {"changed": ["bedroom"], "missing": []}),
        (
            '"library"',
            '"study"',
            {"changed": ["hall", "study", "basement"], "missing": [{"en": "Library", "fa": "کتابخانه"}]},
        ),
    ],
)
async def test_a_guest_and_a_watcher_learn_which_cards_differ(serve, tmp_path, old, new, differences):
    assert old in STANDARD_TEXT
    (tmp_path / "mine.toml").write_text(STANDARD_TEXT.replace(old, new), "utf-8")
    wire = await serve(mansion=tmp_path / "mine.toml")
    _, bo = await wire.table()
    watcher = await wire.enter(type="watch", code=bo.code)
    assert bo.seated.get("differences") == json.loads(watcher.frames[0]).get("differences") == differences


async def test_a_rematchs_strength_seats_no_computer_between_two_people(wire):
    ada, bo = await wire.table(script="A resign")
    for player in (ada, bo):
        await player.send(type="rematch", strength=2)
    assert "strength" not in await ada.next("seated")
