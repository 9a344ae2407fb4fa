"""What holds in every game, tried on seeded random ones."""

import itertools
from typing import get_args

import pytest

from revolver_server import rules
from revolver_server.game import projection
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import COSTS, Action, Kind
from revolver_shared.wire.errors import Illegal
from tests.support.games import edited_mansion, played, random_steps

MANSIONS = {
    "standard": standard_mansion(),
    "odd": edited_mansion(
        *('jump = { cost = 0, room = "kitchen"', 'jump = { cost = 1, room = "basement"'),
        *("flood = { cost = 1", "flood = { cost = 0"),
        *('floor = "upper" }', 'floor = "cellar" }'),
        *('shoot = ["dining_room", "kitchen", "foyer"]', 'shoot = []\neffect = "trapdoor"'),
    ),
}
pytestmark = pytest.mark.parametrize("mansion", MANSIONS.values(), ids=MANSIONS)


def accepts(mansion, game, seat, action):
    try:
        rules.play(mansion, game, seat, action)
    except Illegal:
        return False
    return True


def allowed_by_the_book(match, seat):
    """Written from the rules' text, and from the turn's events, so that it shares nothing with `legal`."""
    game, me = match.game, match.game.players[seat]
    if me.room is None:
        return {("start", room) for room in match.mansion.ids}
    card, effects = match.mansion.by_id[me.room], match.mansion.effects
    water = effects["flood"].room if game.flooder is not None else None
    dry_doors = set(card.move) - {water}
    if game.owed and game.owed.seat == seat:
        return {(game.owed.kind, room) for room in (card.move if game.owed.kind == "answer" else dry_doors)}
    if game.owed or game.active != seat:
        return set()

    this_turn = itertools.takewhile(
        lambda event: event.kind not in ("toss", "end_turn"), reversed(match.events)
    )
    done = [event for event in this_turn if event.seat == seat and event.kind != "blast"]
    allowed = {("end_turn", None)}
    if game.energy >= 1:
        allowed |= {("listen", None), *(("move", room) for room in dry_doors)}
        allowed |= {("detonate", room) for room in me.traps}
        if len(me.traps) < 2 and me.room not in me.traps:
            allowed.add(("set_trap", None))
    if game.energy >= 2:
        allowed |= {("shoot", room) for room in card.shoot}
    is_barred = {
        "second_wind": bool(done),
        "echo": any(event.kind == "effect" and event.origin == "foyer" for event in done),
        "jump": effects["jump"].room == water,
        "charge": me.charge is not None,
    }
    if card.effect and effects[card.effect].cost <= game.energy and not is_barred.get(card.effect):
        rooms = set(match.mansion.ids) - {me.room} if card.effect == "charge" else {None}
        allowed |= {("effect", room) for room in rooms}
    return allowed


def test_what_is_listed_and_what_is_accepted_are_what_the_rules_allow(mansion):
    everything = [Action(kind, room) for kind in get_args(Kind) for room in (None, "attic", *mansion.ids)]
    for seed in range(20):
        match = Match(mansion, seed % 2)
        for _ in random_steps(match, seed, most=60):
            for seat in (0, 1):
                allowed = {*allowed_by_the_book(match, seat), ("resign", None)}
                assert {Action.from_json(action) for action in match.view(seat)["legal"]} == allowed
                assert {each for each in everything if accepts(mansion, match.game, seat, each)} == allowed


def test_a_field_that_the_rules_do_not_name_is_never_reset(mansion):
    match = Match(mansion, coin=1, version=7)
    assert {(match.game.coin, match.game.version) for _ in random_steps(match, seed=0)} == {(1, 7)}


def test_no_game_can_change_what_it_shares_with_others(mansion):
    view = played("hall hall", mansion=mansion).view(0)
    for shared in (view["legal"][0], view["costs"], mansion.effects, mansion.by_id, COSTS):
        with pytest.raises(TypeError):
            shared["flood"] = None
        with pytest.raises((TypeError, AttributeError)):
            shared.clear()
    events = played("hall hall", mansion=mansion).events
    projection.events_json(mansion, events, 1)[0]["room"] = "attic"
    assert projection.events_json(mansion, events, 1)[0]["room"] == "hall"


def test_somebody_can_always_do_more_than_resign(mansion):
    kinds = set()
    for seed in range(200):
        match = Match(mansion, seed % 2)
        for _ in random_steps(match, seed):
            assert len(match.to_act()) == 1 or match.game.turn == 0
            assert match.game.energy in range(4)
        assert match.game.over != bool(match.to_act())
        kinds |= {event.kind for event in match.events}
    assert kinds == {*get_args(Kind), "toss", "blast", "fall"} - {"resign"}


def test_the_notebook_equals_a_search_of_every_hidden_history(mansion):
    """For each seat, play every secret choice on the real rules, and keep the worlds that sound the same."""
    for seed in range(16):
        match, hidden = Match(mansion, seed % 2), seed // 2 % 2
        worlds = {match.game}
        for seat, action in random_steps(match, seed, most=70):
            assert_agree(match, worlds, hidden)
            heard = announced(mansion, rules.play(mansion, match.game, seat, action)[1])
            worlds = {
                game
                for world in worlds
                for choice in (rules.legal(mansion, world, seat) if seat == hidden else [action])
                if choice.kind == action.kind
                for game, events in [rules.play(mansion, world, seat, choice)]
                if announced(mansion, events) == heard
            }
        assert_agree(match, worlds, hidden)


def announced(mansion, events):
    return projection.seen_by(mansion, events, projection.WATCHER)


def assert_agree(match, worlds, hidden):
    possible = {world.players[hidden].room for world in worlds}
    expected = tuple(room for room in match.mansion.ids if room in possible or possible == {None})
    assert match.view(1 - hidden)["opponent"]["could_be"] == expected
    layouts = [world.players[hidden].traps for world in worlds]
    for room in possible - {None}:
        there = {world.players[hidden].traps for world in worlds if world.players[hidden].room == room}
        assert set(match.notebook.layouts(hidden, room)) == there
    could_be, must_be = (
        tuple(room for room in match.mansion.ids if holds(room in traps for traps in layouts))
        for holds in (any, all)
    )
    seen_by = match.view(1 - hidden)["opponent"], match.view(hidden)["you"]
    for player in (*seen_by, match.watcher_view()["players"][hidden]):
        assert (player["traps_could_be"], player["traps_must_be"]) == (could_be, must_be)
