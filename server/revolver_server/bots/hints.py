"""The action to advise, and a reason that is true of it."""

from collections.abc import Mapping

from revolver_server.bots.analyst import Analyst
from revolver_shared import facts
from revolver_shared.actions import Action
from revolver_shared.advice import Advice, Reason, Why
from revolver_shared.mansion import Mansion
from revolver_shared.view import View

USUAL = 0.2  # an action is advised only if it is played at least this often, beside the most played
EXPOSED = 0.4  # the opponent's odds of a player's room, from which that player should hide

_WHY: Mapping[str, Why] = {
    "start": "open_start",
    "retreat": "safe_retreat",
    "listen": "narrow_down",
    "echo": "narrow_down",
    "set_trap": "lay_trap",
    "second_wind": "gain_energy",
    "trapdoor": "herd",
    "charge": "set_charge",
    "end_turn": "wait",
}


def best_action(
    mansion: Mansion, analyst: Analyst, seat: int, view: View, values: Mapping[Action, float]
) -> Action:
    """The most valuable of the analyst's usual actions. No chance is in it, so it is the same each time."""
    odds = analyst.room_odds(1 - seat)
    strategy = analyst.strategy(seat, view)
    sensible = {
        action: share for action, share in strategy.items() if _has_a_point(mansion, view, odds, action)
    }
    usual = [action for action, share in sensible.items() if share >= USUAL * max(sensible.values())]
    return max(usual, key=values.__getitem__)


def advise(mansion: Mansion, analyst: Analyst, seat: int, view: View) -> Advice:
    """For a seat that has an action to choose, from an analyst that has read all its events."""
    action = best_action(mansion, analyst, seat, view, analyst.action_values(seat, view))
    here, theirs, mine = view["you"]["room"], analyst.room_odds(1 - seat), analyst.room_odds(seat)
    advice: Advice = {"action": action.to_json()}
    target = facts.target(mansion, here, view["flooded"], action)
    if target and target in theirs:
        if len(theirs) == 1:
            return {**advice, "why": "sure_hit", "chance": 100}
        return {**advice, "why": "likely_hit", "chance": min(max(round(100 * theirs[target]), 1), 99)}
    advice["why"], reason = _why(mansion, here or "", action, theirs, mine)
    return {**advice, "reason": reason} if reason else advice


def _name(mansion: Mansion, here: str | None, action: Action) -> str:
    """Its kind, or its effect."""
    return (action.kind == "effect" and facts.effect_in(mansion, here)) or action.kind


def _has_a_point(mansion: Mansion, view: View, odds: Mapping[str, float], action: Action) -> bool:
    """The strongest player keeps some silly actions, to be hard to read. They are no advice."""
    match _name(mansion, view["you"]["room"], action):
        case "shoot" | "detonate":
            return action.room in odds
        case "listen" | "echo":
            return len(odds) > 1
        case "trapdoor":
            return mansion.effects["trapdoor"].room in odds
    return True


def _why(
    mansion: Mansion, here: str, action: Action, theirs: Mapping[str, float], mine: Mapping[str, float]
) -> tuple[Why, Reason | None]:
    def best_shot(room: str) -> float:
        return max((theirs.get(target, 0) for target in mansion.by_id[room].shoot), default=0)

    room = action.room or ""
    match name := _name(mansion, here, action):
        case "move" if mine[here] >= EXPOSED:
            return "hide", None
        case "move" if best_shot(room) > best_shot(here):
            return "close_in", None
        case "move":
            return "hide", "reach_effect" if facts.effect_in(mansion, room) else "keep_moving"
        case "jump":
            return "close_in", "free_move"
        case "flood":
            return "herd", "block"
        case "answer":
            is_vague = sum(room in mansion.by_id[each].move for each in mine) > 1
            return "vague_answer", None if is_vague else "best_chance"
    return _WHY[name], None
