"""Follows a game's events, and answers in the game's own terms."""

from collections.abc import Iterable

import numpy as np

from revolver_server.bots.engine.actions import BASEMENT, GO, ROOMS, Floats, action_of
from revolver_server.bots.engine.expectation import Expectation
from revolver_server.bots.engine.outcomes import outcomes
from revolver_server.bots.engine.position import Position
from revolver_server.bots.engine.secrets import number_in
from revolver_server.bots.engine.weights import Weights, shipped_weights
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.view import Deck, View


class Engine:
    """One game on the standard mansion. It keeps only what is public, so one engine can serve both seats.

    An answer about a seat depends on the events read so far and on that seat's own deck, `view["you"]`.
    With an `expectation`, it supposes that one seat plays as it is remembered to, and serves only the other.
    It then also tilts its policy by the values, which makes up for the noise in a memory.
    """

    def __init__(self, weights: Weights | None = None, expectation: Expectation | None = None) -> None:
        self._expectation = expectation
        self._position = Position.opening(weights or shipped_weights())
        self._ending: Event | None = None  # a resignation, or the game's abandonment

    def read(self, events: Iterable[Event]) -> None:
        """Take in the next events, as either seat or a watcher saw them."""
        for event in events:
            other_is_charged = self._position.facts.seats[1 - event.seat].charged
            match event.kind:
                case "resign" | "abandon":
                    self._ending = event
                case "start" | "fall":
                    pass  # the toss stands for both starts, and a fall is a secret
                case "end_turn" if other_is_charged:
                    pass  # the blast that follows stands for both
                case "toss":
                    self._position = self._after(self.position(1), event)
                case _:
                    self._position = self._after(self._position, event)
            if self._expectation:
                self._expectation.hear(event)

    def strategy(self, seat: int, view: View) -> dict[Action, float]:
        """The chance with which the strongest player takes each legal action, resigning aside."""
        position, secret = self._decision(seat, view["you"])
        chances = position.tilted_policy(secret) if self._expectation else position.policy[secret]
        return _by_action(position, secret, chances)

    def action_values(self, seat: int, view: View) -> dict[Action, float]:
        """The seat's chance of winning after each legal action, before it sees what comes of it."""
        position, secret = self._decision(seat, view["you"])
        return _by_action(position, secret, np.clip((1 + position.action_values(secret)) / 2, 0, 1))

    def chance_of_winning(self, seat: int, view: View) -> float:
        """The seat's chance on either seat's turn, if both play on as the strongest player would."""
        if self._ending:
            return 0.5 if self._ending.kind == "abandon" else float(self._ending.seat != seat)
        position, deck = self.position(seat), view["you"]
        if position.facts.debt == "start" and deck["room"]:
            return (1 + float(position.action_values(0)[GO + ROOMS.index(deck["room"])])) / 2
        return (1 + position.value(seat, self._secret(seat, deck))) / 2

    def room_odds(self, seat: int) -> dict[str, float]:
        """Where the seat is, as its opponent should reckon. Exactly the rooms ruled out are left out."""
        position = self._position
        if position.facts.debt == "start":
            position = self._after(self.position(1), Event("toss", 0))
        return {
            room: odds for room, odds in zip(ROOMS, position.room_odds(seat).tolist(), strict=True) if odds
        }

    def position(self, seat: int) -> Position:
        """The position now. The seat matters only in the setup, where seat 1 is taken to start second."""
        if self._position.facts.debt == "start" and seat == 1:
            return self._after(self._position, Event("start", 0))
        return self._position

    def _decision(self, seat: int, deck: Deck) -> tuple[Position, int]:
        position = self.position(seat)
        facts = position.facts
        has_started = facts.debt == "start" and deck["room"]
        if self._ending or facts.winner is not None or facts.mover != seat or has_started:
            raise ValueError(f"seat {seat} has no action to choose after the events read")
        return position, self._secret(seat, deck)

    def _secret(self, seat: int, deck: Deck) -> int:
        position, secret = self.position(seat), number_in(deck)
        known = position.facts.seats[seat]
        same_counts = (known.traps, known.charged) == (len(deck["traps"]), deck["charge"] is not None)
        if not same_counts or not position.odds[seat][secret]:
            raise ValueError(f"the deck of seat {seat} does not fit the events read")
        return secret

    def _after(self, position: Position, event: Event) -> Position:
        room_is_secret = event.kind in ("move", "retreat", "set_trap") or (
            event.kind == "effect" and event.origin == ROOMS[BASEMENT]
        )
        room = None if room_is_secret else event.room
        announced = Event(event.kind, event.seat, event.origin, room, event.hit)
        outcome = outcomes(position.facts).get(announced)
        expected = None
        if outcome and self._expectation:
            expected = self._expectation.chances(position, outcome.actions)
        if not outcome or not (following := position.after(outcome, expected)):
            raise ValueError(f"{announced} cannot follow the events read, on the standard mansion")
        return following


def _by_action(position: Position, secret: int, figures: Floats) -> dict[Action, float]:
    numbers = np.flatnonzero(position.legal[secret]).tolist()
    return {action_of(number, position.facts.debt or "move"): float(figures[number]) for number in numbers}
