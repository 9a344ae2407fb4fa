"""`normal`: keeps odds for each room and plans one turn, on any mansion. Its reasons are the hints."""

import random
from collections.abc import Sequence

from revolver_server.bots.beliefs import Beliefs
from revolver_server.bots.bot import choices
from revolver_server.bots.planner import Candidate, Planner
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.messages import Advice
from revolver_shared.view import View

WHIM = 0.03  # noise on each action's worth, in hits, so that close calls go either way
ROOMY = 3  # doors
# On an odd mansion the best plan can go round in circles. Past this turn, this share of actions is random.
STALEMATE, RESTLESS = 60, 0.15


class Normal:
    def __init__(self, mansion: Mansion, seat: int, seed: int) -> None:
        self._seat = seat
        self._beliefs = Beliefs(mansion)
        self._random = random.Random(seed)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        planned = self._decide(view, events, WHIM).action
        if view["turn"] > STALEMATE and self._random.random() < RESTLESS:
            return self._random.choice(choices(view))
        return planned

    def advise(self, view: View, events: Sequence[Event]) -> Advice:
        step = self._decide(view, events, whim=0)
        advice: Advice = {"action": step.action.to_json(), "why": step.why}
        if step.chance is None:
            return advice
        if len(self._beliefs.seats[1 - self._seat].odds.rooms()) == 1:
            return {**advice, "why": "sure_hit", "chance": 100}
        return {**advice, "chance": min(max(round(100 * step.chance), 1), 99)}

    def _decide(self, view: View, events: Sequence[Event], whim: float) -> Candidate:
        self._beliefs.read(events)
        kind = choices(view)[0].kind
        if kind == "start":
            return self._start()
        planner = Planner(self._beliefs, self._seat, view)
        return max(planner.steps(kind), key=lambda step: planner.worth(step) + self._random.gauss(0, whim))

    def _start(self) -> Candidate:
        rooms = self._beliefs.mansion.rooms
        doors = min(ROOMY, max(len(room.move) for room in rooms))
        room = self._random.choice([room for room in rooms if len(room.move) >= doors])
        return Candidate(Action("start", room.id), "open_start", 0)
