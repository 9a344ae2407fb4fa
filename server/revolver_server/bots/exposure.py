"""Where an action leaves a player when the opponent acts next: how well hidden, and open to what."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from revolver_server.bots.decision import Decision, Knowledge
from revolver_server.bots.forcing import Turn
from revolver_server.rules import Outlook
from revolver_shared.facts import effect_in
from revolver_shared.wire.actions import Action
from revolver_shared.wire.advice import Point

FEW_ROOMS = 3  # more are counted and not named, and no certain hit is looked for among them


def exposure(decision: Decision, action: Action) -> Iterator[Point]:
    """For the end of a turn, and for an answer or a retreat in the opponent's turn."""
    seat, opponent = decision.seat, decision.view["opponent"]
    assert opponent
    game, events = decision.imagine(action)
    # The analyst cannot read the end of a turn without the blast that may follow, which nobody can foresee.
    known = decision.knowledge if decision.is_own_turn else decision.knowledge.after(events)
    here, mine = game.room_of(seat), known.notebook.could_be(seat)
    start = Outlook(
        "turn", flooding=game.flooder is not None, energy=game.energy, acted=game.acted, echoed=game.echoed
    )
    if len(mine) <= FEW_ROOMS and (threat := next(_sure_hits(known, 1 - seat, start, mine), None)):
        yield _threat(threat)
        return
    chance = per_cent(known.analyst.room_odds(seat)[here])
    if len(mine) == 1:
        yield {"kind": "known", "room": here}
    elif len(mine) <= FEW_ROOMS:
        yield {"kind": "hidden", "rooms": mine, "room": here, "chance": chance}
    else:
        yield {"kind": "well_hidden", "count": len(mine), "room": here, "chance": chance}
    is_all_ahead = decision.is_own_turn and not opponent["charge"]  # their whole turn, with no blast first
    if here in known.notebook.traps(1 - seat).must_be:
        yield {"kind": "on_trap", "room": here}
    elif is_all_ahead and not any(_sure_hits(known, 1 - seat, start, [here])):
        yield {"kind": "out_of_reach", "room": here}


def per_cent(odds: float) -> int:
    """Of something that is neither certain nor impossible."""
    return min(max(round(100 * odds), 1), 99)


def _sure_hits(known: Knowledge, attacker: int, start: Outlook, rooms: Sequence[str]) -> Iterator[Turn]:
    """The turns that the attacker could be in, with a certain hit on those rooms. The likeliest are first."""
    mansion, odds = known.notebook.mansion, known.analyst.room_odds(attacker)
    trapdoor = mansion.effects.get("trapdoor")
    within_reach = {*rooms, trapdoor and trapdoor.into}
    for origin in sorted(odds, key=odds.__getitem__, reverse=True):
        # Traps in any other room differ in nothing that matters, so one layout of them stands for all.
        layouts = {
            tuple(room for room in layout if room in within_reach): layout
            for layout in known.notebook.layouts(attacker, origin)
        }
        for _, traps in sorted(layouts.items()):
            turn = Turn(mansion, replace(start, room=origin, traps=traps), frozenset(rooms))
            if turn.can_force(1):
                yield turn


def _threat(turn: Turn) -> Point:
    origin, last = turn.me.room, turn.way_to_hit()[-1]
    kind, room = Action.from_json(last["action"])
    if kind == "shoot" and last["origin"] == origin:
        return {"kind": "open_to_shot", "origin": origin}
    if kind == "shoot":
        return {"kind": "open_to_approach", "origin": origin, "room": last["origin"]}
    if kind == "detonate" and room and room in turn.me.traps and turn.theirs == {room}:
        return {"kind": "open_to_trap", "room": room}
    if kind == "effect" and effect_in(turn.mansion, last["origin"]) == "flood":
        (water,) = turn.mansion.flooded(True)
        if turn.theirs == {water}:
            return {"kind": "open_to_flood", "origin": origin, "room": water}
    return {"kind": "open_to_attack", "origin": origin}
