"""What holds in every game, tried on seeded random ones."""

from typing import get_args

import pytest

from revolver_server import rules
from revolver_server.game import projection
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.actions import Action, Kind
from revolver_shared.errors import Illegal
from tests.support.games import edited_mansion, random_steps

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


def test_the_legal_list_is_exactly_what_is_accepted(mansion):
    everything = [Action(kind, room) for kind in get_args(Kind) for room in (None, "attic", *mansion.ids)]
    for seed in range(12):
        match = Match(mansion, seed % 2)
        for _ in random_steps(match, seed, most=60):
            for seat in (0, 1):
                listed = [Action.from_json(action) for action in match.view(seat)["legal"]]
                assert listed == [
                    action for action in everything if accepts(mansion, match.game, seat, action)
                ]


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


def test_could_be_equals_a_search_of_every_hidden_history(mansion):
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
