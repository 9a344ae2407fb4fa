"""The C `Game` struct, for Python to read and fill."""

import ctypes
from collections.abc import Iterable

from revolver_server.bots.engine.actions import ROOMS

NONE = -1
DEBTS = {"start": 1, "answer": 2, "retreat": 3}


class Duellist(ctypes.Structure):
    _fields_ = tuple(
        (name, ctypes.c_int32) for name in ("room", "traps", "charge", "trap_count", "hits_taken", "flooding")
    )


class Game(ctypes.Structure):
    _fields_ = (
        ("seats", Duellist * 2),
        *((name, ctypes.c_int32) for name in ("turn", "active", "energy", "acted", "echoed")),
        *((name, ctypes.c_int32) for name in ("mover", "debt", "winner")),
    )


def duellist(
    room: str | None, traps: Iterable[str], charge: str | None, hits_taken: int, flooding: bool
) -> Duellist:
    trap_bits = sum(1 << ROOMS.index(trap) for trap in traps)
    charged = ROOMS.index(charge) if charge else NONE
    return Duellist(
        ROOMS.index(room) if room else 0, trap_bits, charged, trap_bits.bit_count(), hits_taken, flooding
    )
