"""A hint, and the reasons that it can give."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.wire.actions import ActionJson

Why = Literal[
    "open_start",  # a good starting room
    "sure_hit",  # the opponent can be nowhere else
    "likely_hit",  # worth trying at `chance` per cent
    "narrow_down",  # a listen or an echo, with several rooms open
    "hide",  # the opponent has too good an idea of where you are
    "close_in",  # a room with a better shot
    "lay_trap",  # a trap to set off later, from anywhere
    "gain_energy",  # second wind
    "set_charge",  # a charge, which the opponent must guess at
    "herd",  # the trapdoor takes a room away from the opponent
    "vague_answer",  # an answer that leaves several rooms open
    "safe_retreat",  # the best of the retreats
    "wait",  # nothing left that is worth doing
]

# Where no `Why` is exactly true, since the protocol promises that `why` gets no new values.
Reason = Literal[
    "reach_effect",  # a room with an effect
    "keep_moving",  # any other move
    "free_move",  # the jump
    "block",  # a flood that can hit nobody, but closes a room
    "best_chance",  # nothing else is better
]

# Each is a sentence under [because], and its comment names the facts that come with it.
PointKind = Literal[
    # What the action leads to.
    "then",  # plan; the points after it are about the plan's end
    "puts_off",
    "reach",  # count
    "wins",  # room
    "sure_hit",  # room
    "likely_hit",  # count, chance
    "forces_win",
    "forces_hit",
    "nobody_there",  # room
    "finds",  # count
    "narrows",  # count, most
    "may_narrow",  # count, rooms
    "learns_nothing",
    "drops",  # room
    "blocks",  # room, rooms
    "charge_there",  # room
    "charge_near",  # room, rooms
    "charge_far",  # room
    # What the opponent learns.
    "trap_hidden",  # count
    "trap_seen",  # room
    "hidden",  # rooms, room, chance
    "well_hidden",  # count, room, chance
    "known",  # room
    "shows_you",  # room
    "cannot_leave",  # room
    # What the opponent could do about it.
    "out_of_reach",  # room
    "on_trap",  # room
    "open_to_shot",  # origin
    "open_to_approach",  # origin, room
    "open_to_trap",  # room
    "open_to_flood",  # origin, room
    "open_to_attack",  # origin
    # What it passes up. The last three say why a hint does so.
    "misses_win",
    "misses_hit",
    "hit_exposes",  # plan, rooms
    "hit_spends_trap",  # plan, room
    "hit_costs_more",  # plan
]


class Planned(TypedDict):
    """An action of a plan."""

    action: ActionJson
    origin: str  # the room in which it is taken, which tells whose effect it is


class Point(TypedDict):
    """One sentence of a reason, as facts. It is addressed to the player who chooses."""

    kind: PointKind
    room: NotRequired[str]
    origin: NotRequired[str]
    rooms: NotRequired[Sequence[str]]  # worded with "or"
    plan: NotRequired[Sequence[Planned]]  # worded with "then"
    count: NotRequired[int]
    most: NotRequired[int]
    chance: NotRequired[int]  # in per cent


Because = Sequence[OnErrorOmit[Point]]


class Advice(TypedDict):
    """What to do next. `because` says why in this position; `why` and `reason` only name the idea."""

    action: ActionJson
    because: NotRequired[Because]
    why: NotRequired[OnErrorOmit[Why]]
    reason: NotRequired[OnErrorOmit[Reason]]
    chance: NotRequired[int]  # of a hit, in per cent
