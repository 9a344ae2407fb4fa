"""A searching opponent to measure against. It guesses the other's secrets from public events."""

import random
from collections.abc import Sequence

from revolver_server.bots.bot import choices
from revolver_server.bots.engine.actions import ROOMS, number_of
from revolver_server.bots.planner.beliefs import Beliefs
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View
from training.simulator.library import library
from training.simulator.state import DEBTS, NONE, Game, duellist

ITERATIONS = 1000
CHARGEABLE = [room for room in ROOMS if room != "basement"]


class Ismcts:
    def __init__(self, mansion: Mansion, seat: int, seed: int) -> None:
        self._seat = seat
        self._beliefs = Beliefs(mansion)
        self._random = random.Random(seed)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._beliefs.read(events)
        actions = {number_of(action): action for action in choices(view)}
        if len(actions) == 1:
            return choices(view)[0]
        guesses = (Game * ITERATIONS)(*self._guesses(view))
        return actions[library().search(guesses, ITERATIONS, self._random.getrandbits(31))]

    def _guesses(self, view: View) -> list[Game]:
        """Whole games that fit what this seat knows, with this seat as seat 0."""
        book, me, them = self._beliefs, view["you"], view["opponent"]
        assert them is not None
        mine, theirs = book.seats[self._seat], book.seats[1 - self._seat]
        known = Game(
            turn=view["turn"],
            active=view["active"] != self._seat,
            energy=view["energy"],
            acted=book.acted,
            echoed=book.echoed,
            debt=DEBTS.get(choices(view)[0].kind, 0),
            winner=NONE,
        )
        known.seats[0] = duellist(me["room"], me["traps"], me["charge"], me["hits_taken"], mine.flooding)
        odds = theirs.odds.hideouts
        guesses = []
        for room, traps in self._random.choices(list(odds), list(odds.values()), k=ITERATIONS):
            guess = Game.from_buffer_copy(known)
            charge = self._random.choice(CHARGEABLE) if them["charge"] else None
            guess.seats[1] = duellist(room, traps, charge, them["hits_taken"], theirs.flooding)
            if view["active"] is None:
                guess.active = self._random.randrange(2)
            guesses.append(guess)
        return guesses
