"""`easy`: acts on the latest clue, forgets it within a turn, and never thinks about being found."""

import random
from collections.abc import Sequence

from revolver_server.bots.bot import choices
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View

# How much each kind of action appeals.
WHIMS = {
    "move": 2.0,
    "listen": 3.0,
    "set_trap": 1.0,
    "effect": 1.0,
    "shoot": 1.5,
    "detonate": 0.4,
    "end_turn": 1.5,
}
ON_A_HUNCH = 3.0


class Easy:
    def __init__(self, mansion: Mansion, seat: int, seed: int) -> None:
        self._mansion, self._seat = mansion, seat
        self._random = random.Random(seed)
        self._hunch: tuple[str, ...] = ()
        self._hunch_is_old = False

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        for event in events:
            self._notice(event)
        by_kind: dict[str, list[Action]] = {}
        for action in choices(view):
            by_kind.setdefault(action.kind, []).append(action)
        whims = {kind: WHIMS.get(kind, 1.0) for kind in by_kind}
        for kind in ("shoot", "detonate"):
            if aimed := [action for action in by_kind.get(kind, ()) if action.room in self._hunch]:
                by_kind[kind], whims[kind] = aimed, ON_A_HUNCH
        [kind] = self._random.choices(list(whims), list(whims.values()))
        return self._random.choice(by_kind[kind])

    def _notice(self, event: Event) -> None:
        if event.seat == self._seat:
            if event.kind == "end_turn":
                self._hunch = () if self._hunch_is_old else self._hunch
                self._hunch_is_old = True
        elif near := event.room if event.kind == "answer" else event.origin:
            self._hunch, self._hunch_is_old = self._mansion.by_id[near].move, False
