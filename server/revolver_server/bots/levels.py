"""The six levels. Each plays some turns as well as its analyst can, and the rest as a beginner would."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from revolver_server.bots.analyst import Analyst
from revolver_server.bots.beginner import Beginner, Lapses
from revolver_server.bots.planner import Planner
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View

# After so many turns with no hit, a level changes its ways, so that no opponent can keep it in a loop.
STALEMATE_TURNS = 20


class Handicap(NamedTuple):
    """How far a level falls short."""

    expert_turns: float  # the share of its turns that the analyst plays; the beginner plays the rest
    # The share of the beginner's turns that have each of the `Lapses`.
    overlooks: float = 0
    forgets: float = 0
    strays: float = 0
    remembers: bool = False  # its opponent's finished games


HANDICAPS = {
    1: Handicap(expert_turns=0, overlooks=0.55, forgets=0.65, strays=0.85),
    2: Handicap(expert_turns=0, overlooks=0.33, forgets=0.25, strays=0.62),
    3: Handicap(expert_turns=0.14, overlooks=0.16, strays=0.44),
    4: Handicap(expert_turns=0.36, overlooks=0.05, strays=0.3),
    5: Handicap(expert_turns=0.66, strays=0.2, remembers=True),
    6: Handicap(expert_turns=1, remembers=True),
}


class LevelBot:
    """A computer player with a level's handicap."""

    def __init__(self, handicap: Handicap, analyst: Analyst, mansion: Mansion, seat: int, seed: int) -> None:
        self._handicap, self._analyst, self._seat = handicap, analyst, seat
        self._random = random.Random(seed)
        self._beginner = Beginner(mansion, seat, self._random)
        self._last_hit_turn = 0
        self._turn = -1  # the one for which `_is_expert` and `_lapses` were drawn
        self._is_expert = False
        self._lapses = Lapses()

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._analyst.read(events)
        self._beginner.read(events)
        if any(event.hit for event in events):
            self._last_hit_turn = view["turn"]
        if view["turn"] != self._turn:
            self._begin_turn(view["turn"])
        if not self._is_expert:
            return self._beginner.choose(view, self._lapses)
        strategy = self._analyst.strategy(self._seat, view)
        return self._random.choices(list(strategy), list(strategy.values()))[0]

    def _begin_turn(self, turn: int) -> None:
        handicap, chance = self._handicap, self._random.random
        if turn - self._last_hit_turn > STALEMATE_TURNS:
            overlooks, strays = handicap.overlooks / 2, handicap.strays / 2
            handicap = handicap._replace(overlooks=overlooks, forgets=0, strays=strays)
            if isinstance(self._analyst, Planner):  # whose best plan can go round in circles
                handicap = handicap._replace(expert_turns=handicap.expert_turns / 2)
        self._turn = turn
        self._is_expert = chance() < handicap.expert_turns
        self._lapses = Lapses(
            chance() < handicap.overlooks, chance() < handicap.forgets, chance() < handicap.strays
        )
