"""What is public and certain in a game, and which actions it allows."""

from typing import Literal, NamedTuple

import numpy as np

from revolver_server.bots.engine.actions import (
    ACTIONS,
    ANSWER,
    BALCONY,
    BASEMENT,
    BEDROOM,
    CHARGE,
    DETONATE,
    DOORS,
    EFFECT,
    END_TURN,
    FIRING_LINES,
    FOYER,
    GO,
    KITCHEN,
    LIBRARY,
    LISTEN,
    ROOMS,
    SET_TRAP,
    SHOOT,
    Flags,
    each_room,
    only,
)
from revolver_server.bots.engine.secrets import Secrets, secrets_with
from revolver_server.rules.legal import MOST_TRAPS
from revolver_shared.wire.actions import ENERGY_A_TURN, HITS_TO_WIN

Debt = Literal["start", "answer", "retreat"]


class SeatFacts(NamedTuple):
    """What everybody knows for certain about one seat."""

    traps: int = 0
    charged: bool = False
    hits_taken: int = 0
    flooding: bool = False

    @property
    def secrets(self) -> Secrets:
        return secrets_with(self.traps, self.charged)


class Facts(NamedTuple):
    """What everybody knows for certain. The defaults are a new game, with seat 0 the first to start."""

    seats: tuple[SeatFacts, SeatFacts] = (SeatFacts(), SeatFacts())
    active: int | None = None
    mover: int = 0  # who must act now: the active seat, or the one with a debt
    debt: Debt | None = "start"
    energy: int = 0
    acted: bool = False
    echoed: bool = False

    @property
    def flooded(self) -> bool:
        return any(seat.flooding for seat in self.seats)

    @property
    def winner(self) -> int | None:
        return next((1 - seat for seat in (0, 1) if self.seats[seat].hits_taken == HITS_TO_WIN), None)

    def with_seat(self, seat: int, facts: SeatFacts) -> "Facts":
        return self._replace(seats=(self.seats[0], facts) if seat else (facts, self.seats[1]))

    def paid(self, energy: int) -> "Facts":
        return self._replace(energy=self.energy - energy, acted=True)

    def owing(self, seat: int, debt: Debt | None) -> "Facts":
        return self._replace(mover=seat, debt=debt)

    def struck(self, seat: int) -> "Facts":
        return self.with_seat(seat, self.seats[seat]._replace(hits_taken=self.seats[seat].hits_taken + 1))

    def turn_of(self, seat: int) -> "Facts":
        seats = self.with_seat(seat, self.seats[seat]._replace(charged=False, flooding=False)).seats
        return Facts(seats, active=seat, mover=seat, debt=None, energy=ENERGY_A_TURN)

    def legal(self) -> Flags:
        """Whether each action is legal, for each secret of the mover."""
        mine = self.seats[self.mover]
        secrets = mine.secrets
        legal = self._legal_by_room()[secrets.room]
        if self.energy and not self.debt:
            legal[:, each_room(DETONATE)] = secrets.trapped
            if mine.traps < MOST_TRAPS:
                legal[:, SET_TRAP] = ~secrets.trapped[np.arange(secrets.count), secrets.room]
        return legal

    def _legal_by_room(self) -> Flags:
        legal = np.zeros((len(ROOMS), ACTIONS), np.bool_)
        dry_doors = DOORS & ~only(BASEMENT) if self.flooded else DOORS
        match self.debt:
            case "start":
                legal[:, each_room(GO)] = True
            case "answer":
                legal[:, each_room(ANSWER)] = DOORS
            case "retreat":
                legal[:, each_room(GO)] = dry_doors
            case None:
                legal[:, END_TURN] = True
                legal[[BALCONY, KITCHEN, FOYER], EFFECT] = True, not self.acted, not self.echoed
                if self.energy >= 1:
                    legal[:, each_room(GO)] = dry_doors
                    legal[:, LISTEN] = legal[[BEDROOM, LIBRARY], EFFECT] = True
                    legal[BASEMENT, CHARGE : CHARGE + BASEMENT] = not self.seats[self.mover].charged
                if self.energy >= 2:
                    legal[:, each_room(SHOOT)] = FIRING_LINES
        return legal
