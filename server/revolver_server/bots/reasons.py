"""Why an action is good or bad in this position, as points for a client to word."""

from collections.abc import Iterator

from revolver_server.bots.decision import Decision
from revolver_server.bots.exposure import exposure, per_cent
from revolver_server.bots.forcing import Turn
from revolver_server.rules import Outlook
from revolver_shared.wire.actions import ENERGY_A_TURN, Action
from revolver_shared.wire.advice import Planned, Point


def because(decision: Decision, action: Action) -> list[Point]:
    """What the action does and leads to, and what it gives away or passes up. It is never empty."""
    if action.kind == "start":
        return [_reach(decision, action.room or "")]
    if not decision.is_own_turn:
        return list(exposure(decision, action))
    if action != decision.hint:
        return [
            *_passed_up(decision, action),
            *_result(decision, action),
            *_given_away(decision, action),
            *_way_on(decision, action),
        ]
    points = [*_result(decision, action), *_way_on(decision, action)]
    if decision.hitting and action not in decision.hitting:
        points.append(_why_not_hit(decision))
    return points


def _reach(decision: Decision, room: str) -> Point:
    mansion, me = decision.mansion, Outlook("turn", room, energy=ENERGY_A_TURN)
    count = sum(Turn(mansion, me, frozenset([target])).can_force(1) for target in mansion.ids)
    return {"kind": "reach", "count": count}


def _way_on(decision: Decision, action: Action) -> Iterator[Point]:
    """Follows the hints after the action, up to the first attack or question, or else to the turn's end."""
    line = list(decision.line(action))
    end = next((at for at, (each, step) in enumerate(line) if _is_an_aim(each, step)), len(line) - 1)
    if end and _is_put_off(decision, line[end][1]):
        yield {"kind": "puts_off"}
        return
    plan: list[Planned] = [
        {"action": step.to_json(), "origin": each.here}
        for each, step in line[1 : end + 1]
        if step.kind != "end_turn"
    ]
    if plan:
        yield {"kind": "then", "plan": plan}
    if end:
        yield from _result(*line[end])


def _is_put_off(decision: Decision, later: Action) -> bool:
    """Whether the hint comes later in the turn anyway, and is one that tells the player something."""
    is_same = later == decision.hint and later.kind in ("detonate", "listen")
    return is_same and len(decision.turn.results(later)) > 1


def _is_an_aim(decision: Decision, action: Action) -> bool:
    return decision.turn.target(action) in decision.theirs or decision.turn.kind_of(action) in (
        "listen",
        "echo",
    )


def _result(decision: Decision, action: Action) -> Iterator[Point]:
    """What the action does by itself. A step, or a second wind, matters only for what it leads to."""
    turn, theirs, kind = decision.turn, decision.theirs, decision.turn.kind_of(action)
    target = turn.target(action)
    if target and theirs == (target,):
        yield {"kind": "wins" if decision.hits_needed == 1 else "sure_hit", "room": target}
        if decision.hits_needed > 1 and action in decision.winning:
            yield {"kind": "forces_win"}
    elif action in decision.hitting and _is_an_aim(decision, action):
        yield {"kind": "forces_win" if action in decision.winning else "forces_hit"}
    elif target and target in theirs:
        yield {"kind": "likely_hit", "count": len(theirs), "chance": chance_of_hit(decision, target)}
    elif kind in ("listen", "echo"):
        yield _question(decision, action)
    elif kind == "flood" and target and (beside := _theirs_beside(decision, target)):
        yield {"kind": "blocks", "room": target, "rooms": beside}
    elif target:
        yield {"kind": "nobody_there", "room": target}
    elif kind == "trapdoor":
        room = decision.mansion.effects["trapdoor"].room or ""
        yield {"kind": "drops" if room in theirs else "nobody_there", "room": room}
    elif kind == "charge":
        yield _charge(decision, action.room or "")
    elif kind == "set_trap":
        rooms = _mine_after(decision, action)
        yield (
            {"kind": "trap_hidden", "count": len(rooms)}
            if rooms[1:]
            else {"kind": "trap_seen", "room": rooms[0]}
        )
    elif kind == "end_turn":
        yield from exposure(decision, action)


def chance_of_hit(decision: Decision, target: str) -> int:
    if len(decision.theirs) == 1:
        return 100
    return per_cent(decision.knowledge.analyst.room_odds(1 - decision.seat)[target])


def _question(decision: Decision, action: Action) -> Point:
    count = len(decision.theirs)
    left = [len(result.turn.theirs) for result in decision.turn.results(action)]
    if min(left) == count:
        return {"kind": "learns_nothing"}
    if max(left) == 1:
        return {"kind": "finds", "count": count}
    if max(left) < count:
        return {"kind": "narrows", "count": count, "most": max(left)}
    rooms = [named.id for named in decision.mansion.rooms if decision.turn.theirs.issubset(named.move)]
    return {"kind": "may_narrow", "count": count, "rooms": rooms}


def _charge(decision: Decision, room: str) -> Point:
    if room in decision.theirs:
        return {"kind": "charge_there", "room": room}
    if beside := _theirs_beside(decision, room):
        return {"kind": "charge_near", "room": room, "rooms": beside}
    return {"kind": "charge_far", "room": room}


def _theirs_beside(decision: Decision, room: str) -> list[str]:
    return [each for each in decision.theirs if each in decision.mansion.by_id[room].move]


def _mine_after(decision: Decision, action: Action) -> tuple[str, ...]:
    """The rooms that the player could be in, to the opponent. They are the same whatever comes of it."""
    _, events = decision.imagine(action)
    return decision.knowledge.notebook.after(events[0]).could_be(decision.seat)


def _passed_up(decision: Decision, action: Action) -> Iterator[Point]:
    if decision.winning and action not in decision.winning:
        yield {"kind": "misses_win"}
    elif decision.hint in decision.hitting and action not in decision.hitting:
        yield {"kind": "misses_hit"}


def _given_away(decision: Decision, action: Action) -> Iterator[Point]:
    if action in decision.winning or action.kind == "end_turn":
        return
    mine, after = _mine_after(decision, action), decision.turn.results(action)[0].turn.me
    if len(mine) > 1:
        return
    if len(decision.mine) > 1:
        yield {"kind": "shows_you", "room": mine[0]}
    elif _is_an_aim(decision, action) and after.stage == "turn" and not after.energy:
        yield {"kind": "cannot_leave", "room": mine[0]}


def _why_not_hit(decision: Decision) -> Point:
    plan, last = decision.turn.way_to_hit(), decision
    *approach, attack = (Action.from_json(step["action"]) for step in plan)
    for action in approach:
        if not (following := last.following(action)):
            return {"kind": "hit_costs_more", "plan": plan}
        last = following
    if last.theirs != (last.turn.target(attack),):
        return {"kind": "hit_costs_more", "plan": plan}
    rooms = _mine_after(last, attack)
    if attack.kind == "detonate" and len(rooms) > 1 and attack.room in decision.view["you"]["traps"]:
        return {"kind": "hit_spends_trap", "plan": plan, "room": last.theirs[0]}
    if attack.kind == "shoot":
        doors = decision.mansion.by_id[last.here].move
        rooms = tuple(
            room for room in decision.mansion.ids if room in doors and room not in last.view["flooded"]
        )
    return {"kind": "hit_exposes", "plan": plan, "rooms": rooms}
