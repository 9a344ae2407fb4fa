"""The C `Game` struct, for Python to read and fill."""

import ctypes
from collections.abc import Iterable

from revolver_server.bots.features import ROOMS

NONE = -1
DEBTS = {"start": 1, "answer": 2, "retreat": 3}


class Duellist(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_int32) for name in ("room", "traps", "charge", "hits_taken", "flooding"))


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
    return Duellist(_number(room), trap_bits, _number(charge), hits_taken, flooding)


def _number(room: str | None) -> int:
    return NONE if room is None else ROOMS.index(room)
