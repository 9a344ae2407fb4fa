"""What every computer player looks like from outside."""

from collections.abc import Sequence
from typing import Protocol

from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.view import View


class Bot(Protocol):
    """A player that is shown one seat's views and events."""

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        """Pick a legal action. `events` are those that this seat has seen since the previous call.

        A player remembers only events, never what it returned: its choice may not get played.
        """


def choices(view: View) -> list[Action]:
    """The legal actions, but for resigning."""
    return [Action.from_json(action) for action in view["legal"] if action["kind"] != "resign"]
