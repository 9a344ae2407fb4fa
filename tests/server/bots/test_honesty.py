"""A player's choices, and the hints, cannot depend on the opponent's secrets."""

import random

import pytest

from revolver_server.bots.bot import choices
from revolver_server.bots.levels import LevelBot
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import Action
from revolver_shared.wire.levels import STRENGTHS
from tests.support.bots import after
from training.opponents.roster import entrant

MANSION = standard_mansion()


def look_alikes(games):
    """Pairs of actions for seat 1, one for each game, that seat 0 cannot tell apart."""
    first, second = (
        [(action, after(game, 1, action).history(0)) for action in choices(game.view(1))] for game in games
    )
    return [(one, other) for one, shown in first for other, also_shown in second if shown == also_shown]


def twin_choices(name):
    """Yields what the player chooses as seat 0, in two games that differ only in seat 1's secrets."""
    for seed in range(24):
        chance = random.Random(seed)
        games = [Match(MANSION, coin=seed % 2) for _ in range(2)]
        players = [entrant(name)(MANSION, 0, seed) for _ in games]
        if seed % 3 == 0:  # only there can the two games get different charges
            for game in games:
                game.act(1, Action("start", "basement"))
        read_to = 0
        while not games[0].game.over and games[0].history(0) == games[1].history(0):
            seat = games[0].to_act()[0]
            if seat == 0:
                actions = [
                    player.choose(game.view(0), game.history(0)[read_to:])
                    for player, game in zip(players, games, strict=True)
                ]
                read_to = len(games[0].history(0))
                if games[0].game.players[1] != games[1].game.players[1]:
                    yield actions
            elif pairs := look_alikes(games):
                actions = chance.choice(pairs)
            else:
                break
            for game, action in zip(games, actions, strict=True):
                game.act(seat, action)


def assert_honest(name):
    compared = 0
    for one, other in twin_choices(name):
        assert one == other, "the choice depends on a secret"
        compared += 1
    assert compared >= 30


@pytest.mark.parametrize("name", [*map(str, STRENGTHS), "planner", "hints"])
def test_choices_are_the_same_in_two_games_that_differ_only_in_the_opponents_secrets(name):
    assert_honest(name)


@pytest.mark.parametrize("secret", ["room", "traps", "charge"])
def test_a_level_that_peeks_is_caught(monkeypatch, secret):
    """The planted leak: the view gives one secret away, and the level then keeps out of those rooms."""
    honest_view, honest_choice = Match.view, LevelBot.choose

    def leaky_view(match, seat):
        held = getattr(match.game.players[1 - seat], secret)
        return {**honest_view(match, seat), "leak": held if secret == "traps" else (held,)}

    def peeking_choice(bot, view, events):
        action = honest_choice(bot, view, events)
        safe = [each for each in choices(view) if each.kind == action.kind and each.room not in view["leak"]]
        is_a_step = action.kind in ("move", "retreat")
        return safe[0] if is_a_step and safe and action not in safe else action

    monkeypatch.setattr(Match, "view", leaky_view)
    monkeypatch.setattr(LevelBot, "choose", peeking_choice)
    with pytest.raises(AssertionError, match="the choice depends on a secret"):
        assert_honest("4")
