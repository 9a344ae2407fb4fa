"""The standard mansion's rooms and actions, as numbers."""

import numpy as np
from numpy.typing import NDArray

from revolver_shared.wire.actions import Action, Kind

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

ROOMS = ("bedroom", "hall", "library", "balcony", "kitchen", "dining_room", "foyer", "basement")
BEDROOM, HALL, LIBRARY, BALCONY, KITCHEN, DINING_ROOM, FOYER, BASEMENT = range(len(ROOMS))
UPSTAIRS = (BEDROOM, HALL, LIBRARY, BALCONY)

# Each of the first five begins a run of one number a room. GO is a start, a move or a retreat.
GO, SHOOT, ANSWER, DETONATE, CHARGE = range(0, 40, len(ROOMS))
LISTEN, SET_TRAP, EFFECT, END_TURN, ACTIONS = range(40, 45)

_WITH_ROOM: dict[Kind, int] = {"shoot": SHOOT, "answer": ANSWER, "detonate": DETONATE, "effect": CHARGE}
_WITHOUT_ROOM: dict[Kind, int] = {
    "listen": LISTEN,
    "set_trap": SET_TRAP,
    "effect": EFFECT,
    "end_turn": END_TURN,
}


def only(*rooms: int) -> Flags:
    flags = np.zeros(len(ROOMS), np.bool_)
    flags[list(rooms)] = True
    return flags


ANYWHERE = ~only()
DOORS = np.array(
    [
        only(HALL, KITCHEN),
        only(BEDROOM, LIBRARY, BALCONY),
        only(HALL, BASEMENT),
        only(HALL, FOYER),
        only(BEDROOM, DINING_ROOM, FOYER),
        only(KITCHEN, FOYER, BASEMENT),
        only(BALCONY, KITCHEN, DINING_ROOM, BASEMENT),
        only(LIBRARY, DINING_ROOM, FOYER),
    ]
)
FIRING_LINES = np.array(
    [
        only(BEDROOM, HALL, BALCONY),
        only(*UPSTAIRS),
        only(LIBRARY, HALL, BALCONY),
        only(BALCONY, HALL, KITCHEN, DINING_ROOM, FOYER),
        only(KITCHEN, DINING_ROOM, FOYER),
        only(KITCHEN, DINING_ROOM, FOYER),
        only(KITCHEN, DINING_ROOM, FOYER),
        only(BASEMENT, DINING_ROOM, FOYER),
    ]
)


def each_room(first: int) -> slice:
    """The run of actions that begins with this one."""
    return slice(first, first + len(ROOMS))


def number_of(action: Action) -> int:
    if action.room is None:
        return _WITHOUT_ROOM[action.kind]
    return _WITH_ROOM.get(action.kind, GO) + ROOMS.index(action.room)


def action_of(number: int, going: Kind) -> Action:
    """The action with that number. `going` is what GO means now: a start, a move or a retreat."""
    if number >= LISTEN:
        return Action(list(_WITHOUT_ROOM)[number - LISTEN])
    run, room = divmod(number, len(ROOMS))
    return Action([going, *_WITH_ROOM][run], ROOMS[room])
