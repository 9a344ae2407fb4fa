"""Players with one beginner's habit each, to measure the levels against. They read the notebook."""

from collections.abc import Sequence

from revolver_server.bots.bot import choices
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.view import View
from training.opponents.sparring import Uniform


def _open_rooms(view: View) -> Sequence[str]:
    return (view["opponent"] and view["opponent"]["could_be"]) or ()


def _open_shots(view: View) -> list[Action]:
    return [action for action in choices(view) if action.kind == "shoot" and action.room in _open_rooms(view)]


class Shooter(Uniform):
    """Shoots at any room that is still open, and moves when it has no such shot."""

    favourites = ("move", "end_turn")

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        shots = _open_shots(view)
        return self._random.choice(shots) if shots else super().choose(view, events)


class Camper(Uniform):
    """Stays where it is and listens, until a shot has one chance in three."""

    favourites = ("listen", "end_turn")

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        shots = _open_shots(view) if len(_open_rooms(view)) <= 3 else []
        return self._random.choice(shots) if shots else super().choose(view, events)


class Bomber(Uniform):
    """Keeps to the basement, and charges the room with the most doors every turn."""

    favourites = ("end_turn",)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        legal = choices(view)
        wanted = (Action("effect", "foyer"), Action("start", "basement"), Action("move", "basement"))
        return next((action for action in wanted if action in legal), None) or super().choose(view, events)


class Looper(Uniform):
    """Second wind, foyer, echo, kitchen, for ever. It catches out a player that never learns."""

    favourites = ("end_turn",)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        legal, room = choices(view), view["you"]["room"]
        wanted = [Action("start", "kitchen"), Action("effect")] if room in (None, "kitchen", "foyer") else []
        if room != "kitchen" or view["energy"] > 1:
            wanted += [Action("move", "kitchen"), Action("move", "foyer")]
        return next((action for action in wanted if action in legal), None) or super().choose(view, events)
