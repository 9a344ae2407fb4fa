"""Mansions and games for the computer players' tests."""

import copy
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, get_args

from revolver_server.bots import Bot
from revolver_server.bots.past import PastGame
from revolver_server.game.match import Match
from revolver_server.rules.mansion_checks import faults
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import Action
from revolver_shared.wire.mansion import MOST_ROOMS, Effect, EffectKind, Floor, Mansion, Room, RoomNames
from training.opponents.roster import entrant


class Moment(NamedTuple):
    seat: int
    action: Action


def moments(match: Match, players: Sequence[Bot], last_turn: int = 400) -> Iterator[Moment]:
    """Play a game, pausing before each action."""
    read_to = [0, 0]
    while not match.game.over and match.game.turn <= last_turn:
        seat = match.to_act()[0]
        action = players[seat].choose(match.view(seat), match.history(seat, read_to[seat]))
        read_to[seat] = len(match.events)
        yield Moment(seat, action)
        match.act(seat, action)


def after(match: Match, seat: int, action: Action) -> Match:
    """A copy of the game, in which the action has been played."""
    fork = copy.copy(match)
    fork.events, fork.numbers = list(match.events), list(match.numbers)
    fork.act(seat, action)
    return fork


def odd_mansion(seed: int) -> Mansion:
    """Any that the loader would accept: dead ends, rooms with no shot, free and unaffordable effects."""
    chance = random.Random(seed)
    while next(faults(mansion := _any_mansion(chance)), None):
        pass
    return mansion


def _any_mansion(chance: random.Random) -> Mansion:
    ids = [f"room{number}" for number in range(chance.randint(2, MOST_ROOMS))]
    doors = [{room, chance.choice(ids[:index])} for index, room in enumerate(ids) if index]
    doors += [set(chance.sample(ids, 2)) for _ in range(chance.randrange(len(ids)))]
    rooms = tuple(
        Room(
            room,
            RoomNames(room),
            chance.choice(get_args(Floor)),
            move=tuple(other for other in ids if {room, other} in doors),
            shoot=tuple(chance.sample(ids, chance.randint(0, min(4, len(ids))))),
            effect=chance.choice((None, *get_args(EffectKind))),
        )
        for room in ids
    )
    effects = {
        "second_wind": Effect(0),
        "echo": Effect(0, floor=chance.choice(get_args(Floor))),
        "jump": Effect(0, chance.choice(ids)),
        "flood": Effect(0, chance.choice(ids)),
        "trapdoor": Effect(0, *chance.sample(ids, 2)),
        "charge": Effect(0),
    }
    used = {room.effect for room in rooms}
    costs = (0, 0, 1, 1, 2, 3)
    return Mansion(
        1, rooms, {k: replace(e, cost=chance.choice(costs)) for k, e in effects.items() if k in used}
    )


@cache
def past_games(name: str, count: int) -> list[PastGame]:
    """Games of the arena's player of that name against level 6, in either seat."""
    mansion, games = standard_mansion(), []
    for seed in range(count):
        match, seat = Match(mansion, coin=seed // 2 % 2), seed % 2
        players = [entrant(name if each == seat else "6")(mansion, each, 2 * seed + each) for each in (0, 1)]
        list(moments(match, players))
        games.append(PastGame.from_events(mansion, seat, match.events))
    return games
