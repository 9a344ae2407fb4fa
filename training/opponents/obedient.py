"""A player who does whatever the hint says."""

from collections.abc import Sequence

from revolver_server.bots import make_analyst
from revolver_server.bots.decision import Knowledge
from revolver_server.bots.hints import advise
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View


class Obedient:
    """Notes the chance that each hint gave for an attack, and whether it hit."""

    def __init__(self, mansion: Mansion, seat: int, seed: int) -> None:
        self.attacks: list[tuple[int, bool]] = []
        self._chance: int | None = None  # of the attack under way
        self._seat, self._knowledge = seat, Knowledge.blank(mansion, make_analyst(mansion))

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._knowledge = self._knowledge.after(events)
        if self._chance is not None:
            self.attacks.append((self._chance, bool(events[0].hit)))
        advice = advise(self._knowledge, self._seat, view)
        self._chance = advice.get("chance")
        return Action.from_json(advice["action"])

    def end(self, has_won: bool) -> None:
        """Notes the winning attack, whose result it is never shown."""
        if self._chance is not None and has_won:
            self.attacks.append((self._chance, True))
