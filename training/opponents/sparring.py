"""Simple opponents to measure against."""

import random
from collections.abc import Sequence

from revolver_server.bots.bot import choices
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View


class Uniform:
    """Takes any legal action but resigning, all equally likely."""

    favourites: tuple[str, ...] = ()  # kinds that it plays when it can, the earlier first

    def __init__(self, mansion: Mansion, seat: int, seed: int) -> None:
        self._mansion, self._seat = mansion, seat
        self._random = random.Random(seed)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        actions = choices(view)
        for kind in self.favourites:
            if liked := [action for action in actions if action.kind == kind]:
                return self._random.choice(liked)
        return self._random.choice(actions)


class Hider(Uniform):
    """Spends all its energy on random moves."""

    favourites = ("move", "end_turn")


class Still(Uniform):
    """Passes every turn."""

    favourites = ("end_turn",)


class Novice(Uniform):
    """Shoots at a room next to the last one that it heard of; with no such shot, moves and listens."""

    _lead: tuple[str, ...] = ()

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        for event in events:
            if event.seat != self._seat and (near := event.room if event.kind == "answer" else event.origin):
                self._lead = self._mansion.by_id[near].move
            elif event.seat == self._seat and event.kind == "shoot":
                self._lead = ()
        if shots := [
            action for action in choices(view) if action.kind == "shoot" and action.room in self._lead
        ]:
            return self._random.choice(shots)
        self.favourites = ("move" if view["energy"] > 1 else "listen", "end_turn")
        return super().choose(view, events)
