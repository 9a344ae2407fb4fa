"""The six levels. Each plays some turns as well as its analyst can, and the rest as a beginner would."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from revolver_server.bots.analyst import Analyst
from revolver_server.bots.beginner import Beginner, Lapses
from revolver_server.bots.planner import Planner
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View

# After so many turns with no hit, a level changes its ways, so that no opponent can keep it in a loop.
STALEMATE_TURNS = 20


class Faults(NamedTuple):
    """How far a level falls short."""

    focus: float  # the share of turns that it thinks through
    overlooks: float = 0  # the share of the other turns in which it sees no attack
    forgets: float = 0  # and in which it forgets the opponent's moves
    strays: float = 0  # and in which it strays from the hunt


LEVELS = {
    1: Faults(focus=0, overlooks=0.55, forgets=0.65, strays=0.85),
    2: Faults(focus=0, overlooks=0.33, forgets=0.25, strays=0.62),
    3: Faults(focus=0.14, overlooks=0.16, strays=0.44),
    4: Faults(focus=0.36, overlooks=0.05, strays=0.3),
    5: Faults(focus=0.66, strays=0.2),
    6: Faults(focus=1),
}


class LevelBot:
    """A computer player with a level's faults."""

    def __init__(self, faults: Faults, analyst: Analyst, mansion: Mansion, seat: int, seed: int) -> None:
        self._faults, self._analyst, self._seat = faults, analyst, seat
        self._random = random.Random(seed)
        self._beginner = Beginner(mansion, seat, self._random)
        self._last_hit = 0  # its turn
        self._turn = -1  # for which the next two were drawn
        self._is_focused = False
        self._lapses = Lapses()

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._analyst.read(events)
        self._beginner.read(events)
        if any(event.hit for event in events):
            self._last_hit = view["turn"]
        if view["turn"] != self._turn:
            self._begin_turn(view["turn"])
        if not self._is_focused:
            return self._beginner.choose(view, self._lapses)
        strategy = self._analyst.strategy(self._seat, view)
        return self._random.choices(list(strategy), list(strategy.values()))[0]

    def _begin_turn(self, turn: int) -> None:
        faults, chance = self._faults, self._random.random
        if turn - self._last_hit > STALEMATE_TURNS:
            faults = faults._replace(overlooks=faults.overlooks / 2, forgets=0, strays=faults.strays / 2)
            if isinstance(self._analyst, Planner):  # whose best plan can go round in circles
                faults = faults._replace(focus=faults.focus / 2)
        self._turn = turn
        self._is_focused = chance() < faults.focus
        self._lapses = Lapses(
            chance() < faults.overlooks, chance() < faults.forgets, chance() < faults.strays
        )
