"""A simple player that attacks when the notebook leaves few rooms open."""

import random
from collections.abc import Sequence

from revolver_server.notebook import Notebook
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View


class Easy:
    def __init__(self, mansion: Mansion, seat: int, seed: int) -> None:
        self._seat = seat
        self._notebook = Notebook.blank(mansion)
        self._random = random.Random(seed)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        for event in events:
            self._notebook = self._notebook.after(event)
        suspects = self._notebook.could_be(1 - self._seat)
        legal = [Action.from_json(action) for action in view["legal"] if action["kind"] != "resign"]
        attacks = [
            action for action in legal if action.kind in ("shoot", "detonate") and action.room in suspects
        ]
        if attacks and len(suspects) <= 3:
            return self._random.choice(attacks)
        quiet = [action for action in legal if action.kind not in ("shoot", "detonate", "end_turn")]
        return self._random.choice(quiet) if quiet else Action("end_turn")
