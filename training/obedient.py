"""A player who does whatever the hint says."""

from collections.abc import Sequence

from revolver_server.bots import make_analyst
from revolver_server.bots.hints import advise
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.mansion import Mansion
from revolver_shared.view import View


class Obedient:
    """Notes the chance that each hint gave for an attack, and whether it hit."""

    def __init__(self, mansion: Mansion, seat: int, seed: int) -> None:
        self.attacks: list[tuple[int, bool]] = []
        self._chance: int | None = None  # of the attack under way
        self._mansion, self._seat, self._analyst = mansion, seat, make_analyst(mansion)

    def choose(self, view: View, events: Sequence[Event]) -> Action:
        self._analyst.read(events)
        if self._chance is not None:
            self.attacks.append((self._chance, bool(events[0].hit)))
        advice = advise(self._mansion, self._analyst, self._seat, view)
        self._chance = advice.get("chance")
        return Action.from_json(advice["action"])

    def end(self, has_won: bool) -> None:
        """An attack whose result it was never shown is the one that won."""
        if self._chance is not None and has_won:
            self.attacks.append((self._chance, True))
