"""What the levels, the hints and the review all ask about a game."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.view import View

RoomOdds = Mapping[str, float]  # of one player's room; exactly the rooms ruled out are left out


class Analyst(Protocol):
    """The engine, or the planner. It keeps only what is public, and learns a seat's deck from its view."""

    def read(self, events: Iterable[Event]) -> None:
        """Take in the next events, as either seat or a watcher saw them."""

    def strategy(self, seat: int, view: View) -> dict[Action, float]:
        """The chance with which it would take each legal action."""

    def action_values(self, seat: int, view: View) -> dict[Action, float]:
        """The seat's chance of winning after each legal action, before it sees what comes of it."""

    def chance_of_winning(self, seat: int, view: View) -> float:
        """The seat's chance by what it knows, on either seat's turn."""

    def room_odds(self, seat: int) -> dict[str, float]:
        """Where the seat is, as its opponent should reckon. Exactly the rooms ruled out are left out."""
