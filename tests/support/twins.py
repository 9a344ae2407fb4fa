"""Pairs of games that differ only in one player's secrets."""

import random

from revolver_server import rules
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from tests.support.games import random_steps, steps

MANSION = standard_mansion()


def overheard(events):
    """What the table says is announced. It is written out here, so that a fault in the server cannot hide."""
    return [
        (
            kind,
            seat,
            origin,
            hit,
            room if kind in ("shoot", "detonate", "answer", "blast") or origin == "foyer" else None,
        )
        for kind, seat, origin, room, hit, *_ in events
        if kind != "fall"
    ]


def twins(seed):
    """A random unfinished game, and another that sounds the same but for which `hidden` chose otherwise."""
    hidden, match, chance = seed % 2, Match(MANSION, 0), random.Random(seed)
    real, worlds = [], {match.game: []}
    for seat, action in random_steps(match, seed, most=45):
        game, events = rules.play(MANSION, match.game, seat, action)
        if game.over:
            break
        real.append((seat, action))
        options = [
            (after, [*path, (seat, choice)])
            for world, path in worlds.items()
            for choice in (rules.legal(MANSION, world, seat) if seat == hidden else [action])
            if choice.kind == action.kind
            for after, others in [rules.play(MANSION, world, seat, choice)]
            if overheard(others) == overheard(events)
        ]
        chance.shuffle(options)
        worlds = dict(options)
    return (
        hidden,
        real,
        max(worlds.values(), key=lambda path: sum(a != b for a, b in zip(path, real, strict=True))),
    )


def scripted(hidden, one, other):
    return hidden, list(steps(one)), list(steps(other))


TRAPDOOR = scripted(
    1,
    "A start library; B start kitchen; A effect, end_turn",
    "A start library; B start hall; A effect, end_turn",
)
CHARGE = scripted(
    0,
    "A start basement; B start hall; A effect hall, end_turn",
    "A start basement; B start hall; A effect foyer, end_turn",
)


def differing_twins(count):
    games = [game for game in map(twins, range(count)) if game[1] != game[2]]
    assert len(games) > count * 2 // 3
    return [*games, TRAPDOOR, CHARGE]
