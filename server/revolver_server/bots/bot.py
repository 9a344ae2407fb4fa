"""What every computer player looks like from outside."""

from collections.abc import Sequence
from typing import Protocol

from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.view import View


class Bot(Protocol):
    def choose(self, view: View, events: Sequence[Event]) -> Action:
        """Pick a legal action. `events` are those that this seat has seen since the previous call.

        A player remembers only events, never what it returned: its choice may not get played.
        """


def choices(view: View) -> list[Action]:
    """The legal actions, but for resigning."""
    return [Action.from_json(action) for action in view["legal"] if action["kind"] != "resign"]
