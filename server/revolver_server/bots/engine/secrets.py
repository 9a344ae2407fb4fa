"""Numbers the secrets that a seat can hold, and sums them up for the networks.

There are up to 1,568, so the networks read and write 156 cells instead. A secret belongs to the cell of its
room, of each trap with that room, of its charge with that room, and of its pair of traps. A cell's odds are
the sum over its secrets; a secret's value and logits are the sum over its cells.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from revolver_server.bots.engine.actions import (
    ACTIONS,
    BALCONY,
    BASEMENT,
    CHARGE,
    DETONATE,
    EFFECT,
    GO,
    KITCHEN,
    ROOMS,
    SET_TRAP,
    Floats,
)
from revolver_shared.wire.view import Deck

NO_CHARGE = BASEMENT  # the one room that cannot be charged
PAIRS = sorted(combinations(range(len(ROOMS)), 2), key=lambda pair: pair[::-1])
TRAP_CELLS, CHARGE_CELLS, PAIR_CELLS, CELLS = 8, 72, 128, 156  # where each table begins, and the last ends

_LAYOUTS = ([()], [(room,) for room in range(len(ROOMS))], PAIRS)  # by the number of traps
_LAYOUT_NUMBERS = np.zeros(1 << len(ROOMS), np.intp)  # by a bit for each trapped room
for _layouts in _LAYOUTS:
    _LAYOUT_NUMBERS[[sum(1 << trap for trap in layout) for layout in _layouts]] = range(len(_layouts))

Numbers = NDArray[np.intp]


class Secret(NamedTuple):
    """One secret, or with arrays for its fields, many."""

    room: Numbers
    traps: Numbers  # a bit for each room
    charge: Numbers

    def number(self) -> Numbers:
        """Its place among those with as many traps and charges."""
        layout = _LAYOUT_NUMBERS[self.traps]
        row = np.where(self.charge == NO_CHARGE, layout, layout * NO_CHARGE + self.charge)
        number: Numbers = row * len(ROOMS) + self.room
        return number


def number_in(deck: Deck) -> int:
    """The number of the deck's secret. A seat that has not started counts as being in the first room."""
    room = ROOMS.index(deck["room"]) if deck["room"] else 0
    traps = sum(1 << ROOMS.index(trap) for trap in deck["traps"])
    charge = ROOMS.index(deck["charge"]) if deck["charge"] else NO_CHARGE
    return int(Secret(*np.array([room, traps, charge])).number())


class Secrets:
    """Every secret with a given number of traps, and with or without a charge. Each array has a row each."""

    def __init__(self, traps: int, charged: bool) -> None:
        every = [
            (room, sum(1 << trap for trap in layout), charge)
            for layout in _LAYOUTS[traps]
            for charge in (range(NO_CHARGE) if charged else [NO_CHARGE])
            for room in range(len(ROOMS))
        ]
        secret = Secret(*np.array(every).T)
        self.count = len(every)
        self.room, self.charge = secret.room, secret.charge
        self.trapped = secret.traps[:, None] >> np.arange(len(ROOMS)) & 1 == 1
        self.cells = self._cells(traps, _LAYOUT_NUMBERS[secret.traps])  # 1 where it belongs to the cell
        # Its number after each of its own actions, after a trapdoor, and after its charge has gone off.
        self.after = np.stack([_after(secret, action).number() for action in range(ACTIONS)], axis=1)
        self.fallen = secret._replace(room=np.where(self.room == KITCHEN, BASEMENT, self.room)).number()
        self.discharged = secret._replace(charge=np.full(self.count, NO_CHARGE)).number()

    def _cells(self, traps: int, layout: Numbers) -> Floats:
        here = self.room[:, None] == np.arange(len(ROOMS))
        charged = self.charge[:, None] == np.arange(NO_CHARGE)
        with_room = np.hstack([self.trapped, charged])[:, :, None] & here[:, None, :]
        pair = (layout[:, None] == np.arange(len(PAIRS))) & (traps == 2)
        return np.hstack([here, with_room.reshape(self.count, -1), pair]).astype(np.float32)


secrets_with = cache(Secrets)


def _after(secret: Secret, action: int) -> Secret:
    """The secret after its seat's own action. It means nothing where the action is illegal."""
    room = np.full_like(secret.room, action % len(ROOMS))
    if action == SET_TRAP:
        return secret._replace(traps=secret.traps | 1 << secret.room)
    if action == EFFECT:
        return secret._replace(room=np.where(secret.room == BALCONY, KITCHEN, secret.room))
    changes = {GO: {"room": room}, DETONATE: {"traps": secret.traps & ~(1 << room)}, CHARGE: {"charge": room}}
    return secret._replace(**changes.get(action - action % len(ROOMS), {}))
