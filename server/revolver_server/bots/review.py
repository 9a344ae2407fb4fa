"""Each player's chance of winning through a game, and the choices that cost the most.

A choice is judged before its result is seen, from its player's own view, beside what a hint advises.
So luck has no say, and obeying a hint costs nothing.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from revolver_server.bots.analyst import Analyst
from revolver_server.bots.bot import choices
from revolver_server.bots.decision import Decision, Knowledge
from revolver_server.bots.reasons import because
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.record import Analysis, Chances, Mistake, Option
from revolver_shared.wire.view import View

MOST_ACTIONS = 600  # that are analysed, which is about 150 turns
MOST_MISTAKES = 3  # of each player
LEAST_COST = 5  # in points of chance; below it the analyst's own error could be the cause


class Choice(NamedTuple):
    """One action of a finished game."""

    seat: int
    action: Action
    is_made_there: bool  # by the player, at that moment: not by the clock, and not ahead of it
    before: View  # as that seat saw the game
    announced: Sequence[Event]
    after: tuple[View, View]  # as each seat saw it


class Slip(NamedTuple):
    """A choice that cost something. Only the worst are worked out in full, as mistakes."""

    step: int
    choice: Choice
    decision: Decision
    cost: int


def analyse(mansion: Mansion, analyst: Analyst, game: Iterable[Choice]) -> Analysis:
    """Reviews a whole game, with an analyst that has read nothing yet."""
    knowledge = Knowledge.blank(mansion, analyst)
    chances: list[Chances] = []
    slips: list[Slip] = []
    foreseen: Decision | None = None  # kept, because its line has been worked out already
    for step, choice in enumerate(islice(game, MOST_ACTIONS)):
        seat, action, view = choice.seat, choice.action, choice.after[choice.seat]
        decision = foreseen or Decision(knowledge, seat, choice.before)
        if (
            _is_judged(choice)
            and (cost := decision.chance(decision.hint) - decision.chance(action)) >= LEAST_COST
        ):
            slips.append(Slip(step, choice, decision, cost))
        knowledge = knowledge.after(choice.announced)
        if view["phase"] == "over":
            chances.append({"step": step, "chances": _result(view["winner"])})
        elif view["turn"] != choice.before["turn"]:
            foreseen, both = _as_a_turn_begins(knowledge, decision, choice)
            chances.append({"step": step, "chances": both})
        else:
            foreseen = decision.following(action)
    return {"chances": chances, "mistakes": [_mistake(slip) for slip in _costliest(slips)]}


def _is_judged(choice: Choice) -> bool:
    return choice.is_made_there and len(choices(choice.before)) > 1 and choice.action.kind != "resign"


def _as_a_turn_begins(
    knowledge: Knowledge, last: Decision, choice: Choice
) -> tuple[Decision, tuple[int, int]]:
    """Its first decision, and both chances. They are those of the choices on either side of this moment."""
    mover = choice.after[0]["active"]
    assert mover is not None
    first = Decision(knowledge, mover, choice.after[mover])
    moving = first.chance(first.hint)
    if choice.announced[-1].kind == "end_turn":
        waiting = last.chance(choice.action)
    else:  # the toss or a blast has brought news since
        waiting = round(100 * knowledge.analyst.chance_of_winning(1 - mover, choice.after[1 - mover]))
    return first, (waiting, moving) if mover else (moving, waiting)


def _result(winner: int | None) -> tuple[int, int]:
    return (50, 50) if winner is None else (100 * (winner == 0), 100 * (winner == 1))


def _costliest(slips: list[Slip]) -> list[Slip]:
    """Each player's worst few, in the order in which they were made."""
    worst_first = sorted(slips, key=lambda slip: -slip.cost)
    kept = []
    for seat in 0, 1:
        kept += [slip for slip in worst_first if slip.choice.seat == seat][:MOST_MISTAKES]
    return sorted(kept, key=lambda slip: slip.step)


def _mistake(slip: Slip) -> Mistake:
    decision, choice = slip.decision, slip.choice
    options = {action: _option(decision, action) for action in (decision.hint, *choices(choice.before))}
    played, better = options[choice.action], options[decision.hint]
    best_first = sorted(options.values(), key=lambda option: -option["chance"])
    return Mistake(
        step=slip.step,
        seat=choice.seat,
        chance=played["chance"],
        because=played["because"],
        better=better["action"],
        better_chance=better["chance"],
        puzzle={"view": choice.before, "played": played["action"], "options": best_first},
    )


def _option(decision: Decision, action: Action) -> Option:
    """None is rated above the hint: the analyst overrates an action that it would not expect."""
    chance = min(decision.chance(action), decision.chance(decision.hint))
    return {"action": action.to_json(), "chance": chance, "because": because(decision, action)}
