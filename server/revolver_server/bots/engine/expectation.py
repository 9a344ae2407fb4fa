"""What to expect of a player whose finished games are remembered."""

import numpy as np

from revolver_server.bots.engine.actions import ACTIONS, ROOMS, Floats, number_of
from revolver_server.bots.engine.position import Position
from revolver_server.bots.engine.secrets import Numbers
from revolver_server.bots.memory import Counts, Memory, Scene
from revolver_server.rules.notebook import Notebook
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion

# For each description of a situation: how many remembered choices weigh as much as what was expected before.
# It is multiplied by the number of different things that the player did there, since variety is no habit.
DOUBTS = (8, 2, 1)
# The share of a player's choices that may be any legal action, since tricks lie off the policy's path.
STRAYING = 0.4


class Expectation:
    """Follows the game in play, to look up one seat's situations in the memory. It adds nothing to it."""

    def __init__(self, mansion: Mansion, memory: Memory, seat: int) -> None:
        self._memory, self._scene = memory, Scene(seat, Notebook.blank(mansion))

    def hear(self, event: Event) -> None:
        self._scene = self._scene.after(event)

    def chances(self, position: Position, actions: slice) -> Floats:
        """The chance of each of these actions, for each secret of the mover: the policy, drawn to the counts.

        It means nothing where the action is illegal.
        """
        facts, chances = position.facts, position.policy[:, actions]
        if facts.mover != self._scene.seat:
            return chances
        rooms, legal = facts.seats[facts.mover].secrets.room, position.legal.astype(np.float32)
        even: Floats = 1 / legal.sum(axis=1, keepdims=True).clip(min=1)
        chances = (1 - STRAYING) * chances + STRAYING * even
        for situation, doubt in zip(self._scene.situations(facts.debt, facts.energy), DOUBTS, strict=True):
            if situation in self._memory:
                counts = _by_room(self._memory[situation])
                weight = doubt * _sum_of_legal(np.sign(counts), legal, rooms).clip(min=1)
                total = _sum_of_legal(counts, legal, rooms)
                chances = (weight * chances + counts[rooms, actions]) / (weight + total)
        return chances


def _sum_of_legal(by_room: Floats, legal: Floats, rooms: Numbers) -> Floats:
    """A column with a sum for each secret: of its room's figures, over its legal actions."""
    return np.take_along_axis(legal @ by_room.T, rooms[:, None], axis=1)


def _by_room(counts: Counts) -> Floats:
    """A seat that has not started counts as being in the first room."""
    table = np.zeros((len(ROOMS), ACTIONS), np.float32)
    for (room, action), count in counts.items():
        table[ROOMS.index(room) if room else 0, number_of(action)] = count
    return table
