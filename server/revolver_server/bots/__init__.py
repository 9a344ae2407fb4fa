"""Computer players. Each gets only what a seat gets: its own views and events."""

from collections.abc import Sequence

from revolver_server.bots.easy import Easy
from revolver_server.bots.player import Player
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.messages import Advice, Level
from revolver_shared.view import View


def level_for(level: Level, mansion: Mansion) -> Level:
    """The level that really plays on this mansion."""
    return level


def make_player(level: Level, mansion: Mansion, seat: int, seed: int) -> Player:
    return Easy(mansion, seat, seed)


def advise(mansion: Mansion, seat: int, view: View, history: Sequence[Event]) -> Advice:
    return {"action": Easy(mansion, seat, 0).choose(view, history).to_json(), "why": "wait"}
