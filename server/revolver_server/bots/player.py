"""What every computer player looks like from outside."""

from collections.abc import Sequence
from typing import Protocol

from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.view import View


class Player(Protocol):
    def choose(self, view: View, events: Sequence[Event]) -> Action:
        """Pick a legal action. `events` are those that this seat has seen since the previous call."""
