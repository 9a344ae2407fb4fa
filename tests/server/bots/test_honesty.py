"""A player's choices cannot depend on its opponent's secrets."""

import copy
import random

import pytest

from revolver_server.bots import make_bot
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.levels import STRENGTHS

MANSION = standard_mansion()


def after(match, action):
    """A copy of the game in which seat 1 has played the action."""
    fork = copy.copy(match)
    fork.events, fork.numbers = list(match.events), list(match.numbers)
    fork.act(1, action)
    return fork


def look_alikes(games):
    """Pairs of actions for seat 1, one for each game, that seat 0 cannot tell apart."""

    first, second = (
        [(action, after(game, action).history(0)) for action in game.legal(1) if action.kind != "resign"]
        for game in games
    )
    return [(one, other) for one, shown in first for other, also_shown in second if shown == also_shown]


@pytest.mark.parametrize("level", STRENGTHS)
def test_choices_are_the_same_in_two_games_that_differ_only_in_the_opponents_secrets(level):
    compared = 0
    for seed in range(15):
        chance = random.Random(seed)
        games = [Match(MANSION, coin=seed % 2) for _ in range(2)]
        players = [make_bot(level, MANSION, 0, seed) for _ in games]
        read_to = 0
        while not games[0].game.over and games[0].history(0) == games[1].history(0):
            seat = games[0].to_act()[0]
            if seat == 0:
                actions = [
                    player.choose(game.view(0), game.history(0)[read_to:])
                    for player, game in zip(players, games, strict=True)
                ]
                read_to = len(games[0].history(0))
                assert actions[0] == actions[1]
                compared += games[0].game.players[1] != games[1].game.players[1]
            elif pairs := look_alikes(games):
                actions = chance.choice(pairs)
            else:
                break
            for game, action in zip(games, actions, strict=True):
                game.act(seat, action)
    assert compared >= 30
