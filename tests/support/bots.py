"""Mansions and games for the computer players' tests."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from revolver_server.bots import Bot
from revolver_server.game.match import Match
from revolver_server.rules.mansion_checks import faults
from revolver_shared.actions import Action
from revolver_shared.mansion import MOST_ROOMS, Effect, EffectKind, Floor, Mansion, Room, RoomNames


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


def staged(mansion: Mansion, *lines: str) -> Match:
    """A game in which seat 0 goes first, after lines such as `0 move hall`."""
    match = Match(mansion, coin=0)
    for line in lines:
        seat, *action = line.split()
        match.act(int(seat), Action(*action))
    return match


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
