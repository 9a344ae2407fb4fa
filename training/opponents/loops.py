"""Players who repeat one attack without thought, to measure the memory against. They read the notebook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from revolver_server.bots.bot import choices
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.view import View
from training.opponents.sparring import Uniform

EFFECT, END_TURN = Action("effect"), Action("end_turn")


class Loop(Uniform, ABC):
    """Starts at home, retreats towards it, and gives the answer that leaves the most rooms open."""

    home: str

    @abstractmethod
    def wishes(self, view: View, shots: list[Action]) -> list[Action]:
        """What it would do in its turn, the first that is legal. `shots` are its shots at open rooms."""

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        legal = choices(view)
        match legal[0].kind:
            case "start":
                return Action("start", self.home)
            case "answer":
                return max(legal, key=lambda answer: self._left_open(view, answer))
            case "retreat":
                return self.retreat(legal)
        assert view["opponent"] is not None
        open_rooms = view["opponent"]["could_be"] or ()
        shots = [each for each in legal if each.kind == "shoot" and each.room in open_rooms]
        self._random.shuffle(shots)
        return next((wish for wish in self.wishes(view, shots) if wish in legal), END_TURN)

    def _left_open(self, view: View, answer: Action) -> int:
        return sum(answer.room in self._mansion.by_id[room].move for room in view["you"]["could_be"] or ())

    def retreat(self, steps: list[Action]) -> Action:
        next_door = self._mansion.by_id[self.home].move
        return max(steps, key=lambda step: (step.room == self.home, step.room in next_door))


class Echoer(Loop):
    """Second wind, Foyer, echo, a shot at any open room, and back to the Kitchen."""

    home = "kitchen"

    def wishes(self, view: View, shots: list[Action]) -> list[Action]:
        match view["you"]["room"]:
            case "kitchen":
                return [EFFECT, Action("move", "foyer")] if view["energy"] > 1 else []
            case "foyer":
                return [EFFECT, *shots, Action("move", "kitchen")]
        return [Action("move", "foyer")]


class Sniper(Echoer):
    """Opens as the echoer does, and then trades shots between the Foyer and the Balcony."""

    def wishes(self, view: View, shots: list[Action]) -> list[Action]:
        from_above = shots if view["you"]["room"] == "balcony" else []
        return [*from_above, *super().wishes(view, shots)]

    def retreat(self, steps: list[Action]) -> Action:
        return max(steps, key=lambda step: (step.room == "balcony", step.room == "foyer"))


class Diner(Loop):
    """Second wind, Dining Room, a shot at any open room, and back to the Kitchen. It never listens."""

    home = "kitchen"

    def wishes(self, view: View, shots: list[Action]) -> list[Action]:
        if view["you"]["room"] != self.home:
            return [*shots, Action("move", self.home)]
        return [EFFECT, Action("move", "dining_room")] if view["energy"] > 1 else []
