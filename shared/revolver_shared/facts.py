"""What follows from public events and the mansion. Each is worked out here alone.

The server sends these facts with its frames. The console uses the functions to bring an older replay up to
date, and to look up a room's effect.
"""

from collections.abc import Sequence

from revolver_shared.wire.actions import COSTS, Action, Kind
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import EffectKind, Mansion
from revolver_shared.wire.view import Ending, Score

_BEFORE_A_NEW_TURN = ("toss", "end_turn")


def effect_in(mansion: Mansion, room: str | None) -> EffectKind | None:
    card = mansion.by_id.get(room or "")
    return card.effect if card and card.effect in mansion.effects else None


def effect_used(mansion: Mansion, event: Event) -> EffectKind | None:
    return effect_in(mansion, event.origin) if event.kind == "effect" else None


def target(mansion: Mansion, room: str | None, flooded: Sequence[str], action: Action) -> str | None:
    """Where an opponent would be hit at once, by the action of a player in that room."""
    if action.kind in ("shoot", "detonate"):
        return action.room
    effect = effect_in(mansion, room) if action.kind == "effect" else None
    if effect == "flood" or (effect == "trapdoor" and mansion.effects[effect].into in flooded):
        return mansion.effects[effect].room
    return None


def room_struck(mansion: Mansion, hit: Event) -> str | None:
    """Where the victim of a hit was standing."""
    effect = effect_used(mansion, hit)
    return mansion.effects[effect].room if effect else hit.room


def cost(mansion: Mansion, room: str | None, kind: Kind) -> int:
    """The energy that an action takes from a player in that room."""
    if kind == "effect" and (effect := effect_in(mansion, room)):
        return mansion.effects[effect].cost
    return COSTS.get(kind, 0)


def with_turns(events: Sequence[Event], turn_after: int) -> list[tuple[int, Event]]:
    """Each event with its turn, given the turn that is under way after the last. The setup is turn 0."""
    numbered, turn = [], turn_after
    for event in reversed(events):
        if event.kind in _BEFORE_A_NEW_TURN:
            turn -= 1
        numbered.append((turn, event))
    return numbered[::-1]


def ending(last: Event) -> Ending:
    """Why a finished game ended, from its last event."""
    if last.kind == "abandon":
        return "called_off" if last.called_off else "abandoned"
    if last.kind == "resign":
        return "out_of_time" if last.by_clock else "resigned"
    return "hits"


def score(before: Score, winner: int | None) -> Score:
    """The games that each seat has won, counting this one."""
    return before[0] + (winner == 0), before[1] + (winner == 1)
