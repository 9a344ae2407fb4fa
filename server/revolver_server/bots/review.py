"""Each player's chance of winning through a game, and the choices that cost the most.

A choice is judged before its result is seen, from its player's own view, beside what a hint advises.
So luck has no say, and obeying a hint costs nothing.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from revolver_server.bots.analyst import Analyst
from revolver_server.bots.hints import best_action
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.record import Analysis, Mistake, Standing
from revolver_shared.view import View

MOST_ACTIONS = 600  # that are analysed, which is about 150 turns
MOST_MISTAKES = 3  # of each player
LEAST_COST = 5  # in points of chance; below it the analyst's own error could be the cause


class Choice(NamedTuple):
    """One action of a finished game."""

    seat: int
    action: Action
    before: View  # that seat's
    announced: Sequence[Event]
    after: tuple[View, View]


def analyse(mansion: Mansion, analyst: Analyst, game: Iterable[Choice]) -> Analysis:
    chances: list[Standing] = []
    mistakes: list[Mistake] = []
    for step, choice in enumerate(islice(game, MOST_ACTIONS)):
        if mistake := _judged(mansion, analyst, step, choice):
            mistakes.append(mistake)
        analyst.read(choice.announced)
        if choice.after[0]["turn"] != choice.before["turn"] or choice.after[0]["phase"] == "over":
            first, second = (_chance(analyst, seat, view) for seat, view in enumerate(choice.after))
            chances.append({"step": step, "chances": (first, second)})
    mistakes.sort(key=lambda mistake: mistake["chance"] - mistake["better_chance"])
    worst = [m for seat in (0, 1) for m in [m for m in mistakes if m["seat"] == seat][:MOST_MISTAKES]]
    return {"chances": chances, "mistakes": sorted(worst, key=lambda mistake: mistake["step"])}


def _judged(mansion: Mansion, analyst: Analyst, step: int, choice: Choice) -> Mistake | None:
    is_a_choice = len(choice.before["legal"]) > 2 and not choice.announced[0].by_clock
    if not is_a_choice or choice.action.kind == "resign":
        return None
    values = analyst.action_values(choice.seat, choice.before)
    better = best_action(mansion, analyst, choice.seat, choice.before, values)
    chance, better_chance = round(100 * values[choice.action]), round(100 * values[better])
    if better_chance - chance < LEAST_COST:
        return None
    return Mistake(
        step=step, seat=choice.seat, chance=chance, better=better.to_json(), better_chance=better_chance
    )


def _chance(analyst: Analyst, seat: int, view: View) -> int:
    if view["phase"] != "over":
        return round(100 * analyst.chance_of_winning(seat, view))
    return 50 if view["winner"] is None else 100 * (view["winner"] == seat)
