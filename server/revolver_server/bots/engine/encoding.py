"""What the networks read, and what their outputs mean."""

import numpy as np
from numpy.typing import ArrayLike

from revolver_server.bots.engine.actions import (
    ACTIONS,
    ANSWER,
    BASEMENT,
    CHARGE,
    DETONATE,
    DINING_ROOM,
    DOORS,
    EFFECT,
    FIRING_LINES,
    GO,
    HALL,
    LISTEN,
    ROOMS,
    SHOOT,
    Flags,
    Floats,
    each_room,
    only,
)
from revolver_server.bots.engine.facts import Facts, SeatFacts
from revolver_server.bots.engine.secrets import CELLS, CHARGE_CELLS, PAIR_CELLS, PAIRS, TRAP_CELLS

FEATURES = 368
VALUES = 2 * CELLS  # the mover's cells, then the other seat's
CELL_SCALE = 4  # brings the odds of cells near to the size of the other features


def features(facts: Facts, odds: tuple[Floats, Floats]) -> Floats:
    me, other = facts.mover, 1 - facts.mover
    turn = [
        *(facts.energy == energy for energy in range(4)),
        *(facts.debt == debt for debt in (None, "start", "answer", "retreat")),
        facts.active == me,
        facts.active is None and me == 0,
        facts.acted,
        facts.echoed,
    ]
    parts = [*_seat(facts.seats[me], odds[me]), *_seat(facts.seats[other], odds[other]), turn]
    return np.concatenate(parts, dtype=np.float32)


def _seat(seat: SeatFacts, odds: Floats) -> list[ArrayLike]:
    cells = odds @ seat.secrets.cells
    rooms = cells[: len(ROOMS)]
    known = [seat.traps == 0, seat.traps == 1, seat.traps == 2, seat.charged, seat.hits_taken, seat.flooding]
    return [CELL_SCALE * cells, np.sqrt(rooms), rooms > 0, known]


def _has_logit() -> Flags:
    """Which cells have a say in which actions. Leaving out the rest makes the policy a quarter the size."""
    by_room = np.zeros((len(ROOMS), ACTIONS), np.bool_)
    by_room[:, each_room(GO)] = by_room[:, each_room(ANSWER)] = DOORS
    by_room[:, LISTEN:] = True
    by_room[:, EFFECT] = ~only(HALL, DINING_ROOM, BASEMENT)
    has = np.zeros((CELLS, ACTIONS), np.bool_)
    has[CHARGE_CELLS:PAIR_CELLS] = np.tile(by_room, (BASEMENT, 1))  # no shot or charge can follow a charge
    by_room[:, each_room(SHOOT)] = FIRING_LINES
    by_room[BASEMENT, CHARGE : CHARGE + BASEMENT] = True
    has[:CHARGE_CELLS] = np.tile(by_room, (1 + len(ROOMS), 1))
    has[0, each_room(GO)] = True  # the start
    has[:TRAP_CELLS, each_room(DETONATE)] = True
    has[TRAP_CELLS:CHARGE_CELLS, each_room(DETONATE)] = np.eye(len(ROOMS)).repeat(len(ROOMS), axis=0)
    has[PAIR_CELLS:, each_room(DETONATE)] = [only(*pair) for pair in PAIRS]
    return has


HAS_LOGIT = _has_logit()  # the policy's outputs fill its true entries, row by row
LOGITS = int(HAS_LOGIT.sum())
