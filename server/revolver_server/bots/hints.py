"""A hint: the action, its reason, and the codes `why` and `reason`, which name the idea for a program."""

from collections.abc import Mapping

from revolver_server.bots.analyst import RoomOdds
from revolver_server.bots.decision import Decision, Knowledge
from revolver_server.bots.reasons import because, chance_of_hit
from revolver_shared import facts
from revolver_shared.wire.actions import ENERGY_A_TURN
from revolver_shared.wire.advice import Advice, Reason, Why
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View

EXPOSED = 1 / 3  # a player who could be in no more than this share of the rooms has cause to hide

# The reasons that need no look at the position, by the action's kind or its effect.
_FIXED_REASONS: Mapping[str, tuple[Why, Reason | None]] = {
    "start": ("open_start", None),
    "retreat": ("safe_retreat", None),
    "listen": ("narrow_down", None),
    "set_trap": ("lay_trap", None),
    "detonate": ("lay_trap", "best_chance"),  # at nobody, to make room for the trap that hits
    "end_turn": ("wait", None),
    "second_wind": ("gain_energy", None),
    "echo": ("narrow_down", None),
    "jump": ("close_in", "free_move"),
    "flood": ("herd", "block"),
    "trapdoor": ("herd", None),
    "charge": ("set_charge", None),
}


def advise(knowledge: Knowledge, seat: int, view: View) -> Advice:
    """The hint for a seat that has an action to choose. No chance is in it, so it is the same each time."""
    decision = Decision(knowledge, seat, view)
    mansion, action = decision.mansion, decision.hint
    advice: Advice = {"action": action.to_json(), "because": because(decision, action)}
    target = decision.turn.target(action)
    if target and target in decision.theirs:
        chance = chance_of_hit(decision, target)
        return {**advice, "why": "sure_hit" if chance == 100 else "likely_hit", "chance": chance}
    theirs, mine = knowledge.analyst.room_odds(1 - seat), knowledge.analyst.room_odds(seat)
    if action.kind == "move":
        why, reason = _why_move(mansion, view, action.room or "", mine, theirs)
    elif action.kind == "answer":
        why, reason = _why_answer(mansion, action.room or "", mine)
    else:
        why, reason = _FIXED_REASONS[decision.turn.kind_of(action)]
    return {**advice, "why": why, "reason": reason} if reason else {**advice, "why": why}


def _why_move(
    mansion: Mansion, view: View, there: str, mine: RoomOdds, theirs: RoomOdds
) -> tuple[Why, Reason | None]:
    """What the opponent knows is counted in rooms, since the analyst's odds of it may not be theirs."""

    def best_shot(room: str) -> float:
        return max((theirs.get(target, 0) for target in mansion.by_id[room].shoot), default=0)

    open_after = {door for room in mine for door in mansion.by_id[room].move} - set(view["flooded"])
    if len(mine) <= EXPOSED * len(mansion.rooms) and len(open_after) > len(mine):
        return "hide", None
    if best_shot(there) > best_shot(view["you"]["room"] or ""):
        return "close_in", None
    if facts.effect_in(mansion, there) and facts.cost(mansion, there, "effect") <= ENERGY_A_TURN:
        return "hide", "reach_effect"
    return "hide", "keep_moving" if len(open_after) > 1 else "best_chance"


def _why_answer(mansion: Mansion, answer: str, mine: RoomOdds) -> tuple[Why, Reason | None]:
    open_after = [room for room in mine if answer in mansion.by_id[room].move]
    return "vague_answer", None if len(open_after) > 1 else "best_chance"
