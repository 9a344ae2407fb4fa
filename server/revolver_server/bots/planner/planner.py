"""Stands in for the engine, on any mansion: it keeps rough odds, and plans to the end of the turn."""

import math
from collections.abc import Iterable

from revolver_server.bots.bot import choices
from revolver_server.bots.planner.beliefs import Beliefs
from revolver_server.bots.planner.search import Search
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View

CLOSE_CALL = 0.02  # in hits: plans that differ by about this much both get played
A_DOOR = 0.01  # in hits, for a starting room
A_HIT = math.log(3)  # in log odds: one hit ahead wins three games in four


class Planner:
    """An `Analyst` that needs no training. Its chances of winning are only a guess from the hits."""

    def __init__(self, mansion: Mansion) -> None:
        self._beliefs = Beliefs(mansion)

    def read(self, events: Iterable[Event]) -> None:
        self._beliefs.read(events)

    def strategy(self, seat: int, view: View) -> dict[Action, float]:
        worths = self._worths(seat, view)
        best = max(worths.values())
        weights = {action: math.exp((worth - best) / CLOSE_CALL) for action, worth in worths.items()}
        return {action: weights.get(action, 0) / sum(weights.values()) for action in choices(view)}

    def action_values(self, seat: int, view: View) -> dict[Action, float]:
        worths = self._worths(seat, view)
        if view["turn"]:
            search = Search(self._beliefs, seat, view)
            worths |= {a: search.worth(search.wasted(a)) for a in choices(view) if a not in worths}
        return {action: _chance(_lead(view) + worth) for action, worth in worths.items()}

    def chance_of_winning(self, seat: int, view: View) -> float:
        return _chance(_lead(view))

    def room_odds(self, seat: int) -> dict[str, float]:
        return self._beliefs.seats[seat].room_odds()

    def _worths(self, seat: int, view: View) -> dict[Action, float]:
        """In hits, of the actions that are worth a thought."""
        kind = choices(view)[0].kind
        if kind == "start":
            return {Action("start", room.id): A_DOOR * len(room.move) for room in self._beliefs.mansion.rooms}
        search = Search(self._beliefs, seat, view)
        return {candidate.action: search.worth(candidate) for candidate in search.candidates(kind)}


def _lead(view: View) -> int:
    return (view["opponent"]["hits_taken"] if view["opponent"] else 0) - view["you"]["hits_taken"]


def _chance(lead: float) -> float:
    return 1 / (1 + math.exp(-A_HIT * lead))
