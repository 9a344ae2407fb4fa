"""Plays as people do in their first games.

It hunts, and never asks what it gives away. It uses effects to no purpose, has a favourite room, and gives
the same answer again. Chance only settles its ties, and whether it dares a guess.
"""

import random
from collections.abc import Iterable
from typing import NamedTuple

from revolver_server.bots.bot import choices
from revolver_server.bots.planner.beliefs import Beliefs
from revolver_server.bots.planner.threats import threats_of
from revolver_shared.wire.actions import ENERGY_A_TURN, Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View

GOOD_ODDS = 0.5  # with these odds of a hit it always attacks, and with half of them every other time
_NO_CLUES = ("move", "retreat", "set_trap", "listen", "end_turn")


class Lapses(NamedTuple):
    """What slips its mind in one turn."""

    overlooks: bool = False  # every attack
    forgets: bool = False  # that the opponent has moved since the last clue
    strays: bool = False  # from the hunt, to walk its usual round


class Beginner:
    """Plays those of a level's turns that the analyst does not."""

    def __init__(self, mansion: Mansion, seat: int, chance: random.Random) -> None:
        self._mansion, self._seat, self._random = mansion, seat, chance
        self._beliefs = Beliefs(mansion)
        self._favourite = chance.choice([door for room in mansion.rooms for door in room.move])  # a busy one
        self._at_last_clue = self._opponents_odds()
        self._suspected = self._at_last_clue  # the odds that it goes by now
        self._last_answer: str | None = None
        self._done_this_turn: set[str] = set()  # the kinds of its actions

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            self._beliefs.read([event])
            if event.kind not in _NO_CLUES:
                self._at_last_clue = self._opponents_odds()
            if event.seat == self._seat and event.kind == "answer":
                self._last_answer = event.room
            elif event.seat == self._seat and event.kind == "end_turn":
                self._done_this_turn.clear()
            elif event.seat == self._seat:
                self._done_this_turn.add(event.kind)

    def choose(self, view: View, lapses: Lapses) -> Action:
        legal = choices(view)
        self._suspected = self._at_last_clue if lapses.forgets else self._opponents_odds()
        match legal[0].kind:
            case "start" | "retreat":
                return self._by_habit(legal, self._favourite)
            case "answer":
                return self._by_habit(legal, self._last_answer)
        if not lapses.overlooks and (attack := self._attack(legal)):
            return attack
        return self._stroll(view, legal) if lapses.strays else self._hunt(view, legal)

    def _opponents_odds(self) -> dict[str, float]:
        return self._beliefs.seats[1 - self._seat].room_odds()

    def _by_habit(self, actions: list[Action], room: str | None) -> Action:
        """The action for that room, or any if there is none."""
        return self._random.choice([action for action in actions if action.room == room] or actions)

    def _attack(self, legal: list[Action]) -> Action | None:
        attacks = [a for a in legal if a.kind in ("shoot", "detonate") and a.room in self._suspected]
        if not attacks:
            return None
        odds = [self._suspected[attack.room or ""] for attack in attacks]
        dares = self._random.random() < max(odds) / GOOD_ODDS
        return self._random.choices(attacks, odds)[0] if dares else None

    def _stroll(self, view: View, legal: list[Action]) -> Action:
        """A step on its round, and then the room's effect, just because it is there."""
        moves = [action for action in legal if action.kind == "move"]
        if moves and view["energy"] >= ENERGY_A_TURN:
            return self._by_habit(moves, self._favourite)
        if Action("effect") in legal and "effect" not in self._done_this_turn:
            return Action("effect")
        return Action("end_turn")

    def _hunt(self, view: View, legal: list[Action]) -> Action:
        """Works towards a shot: it moves closer, listens for a clue, or else sets a trap."""
        here, traps = view["you"]["room"] or "", view["you"]["traps"]
        needs_a_trap = here in self._suspected and here in threats_of(self._mansion).out_of_range
        if needs_a_trap and view["energy"] and here not in traps:
            return Action("set_trap") if Action("set_trap") in legal else Action("detonate", traps[0])
        moves = [action for action in legal if action.kind == "move"]
        closer = [move for move in moves if self._aim(move.room) > self._aim(here)]
        wants_a_clue = len(self._suspected) > 1 and "listen" not in self._done_this_turn
        if closer and (view["energy"] >= ENERGY_A_TURN or not wants_a_clue):
            return self._by_habit(closer, self._favourite)
        if wants_a_clue and Action("listen") in legal:
            return Action("listen")
        if Action("set_trap") in legal:
            return Action("set_trap")
        is_content = view["energy"] < ENERGY_A_TURN and max(self._suspected.values()) >= GOOD_ODDS
        return self._by_habit(moves, self._favourite) if moves and not is_content else Action("end_turn")

    def _aim(self, room: str | None) -> float:
        """How well placed the room is for the suspected ones."""
        threats = threats_of(self._mansion)
        return sum(odds * threats.nearness(room or "", target) for target, odds in self._suspected.items())
