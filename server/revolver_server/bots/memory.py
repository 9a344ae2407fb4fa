"""What a player did in each situation of their finished games.

A situation is public, so the computer can tell which one it faces in the game in play. It is described in
three ways: by where the player could be, by where their opponent could be, and by the latest announcements.
The engine turns the counts into odds, in `engine/expectation.py`.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from revolver_server.bots.past import GAMES_STUDIED, PastGame
from revolver_server.rules.notebook import Notebook
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion

FADING = 0.9  # a game counts for this much of the one after it
OWN_ACTIONS, ANNOUNCEMENTS = 2, 3  # how many of the latest are part of a situation

Situation = Hashable
Counts = Mapping[tuple[str | None, Action], float]  # by the player's room, and what they did there


class Scene(NamedTuple):
    """What everybody knows of a game, as far as it describes the studied player's situation."""

    seat: int  # the studied player's
    notebook: Notebook
    own: tuple[Hashable, ...] = ()  # their latest announcements
    both: tuple[Hashable, ...] = ()  # and those of both players

    def after(self, event: Event) -> "Scene":
        """It takes only what a watcher hears, whoever saw the event."""
        notebook = self.notebook.after(event)
        if event.kind in ("start", "fall", "end_turn"):
            return self._replace(notebook=notebook)
        is_own = event.seat == self.seat
        room = event.room if event.kind in ("shoot", "answer", "detonate", "blast") else None
        heard = is_own, event.kind, event.origin, room, event.hit
        own = (*self.own, heard)[-OWN_ACTIONS:] if is_own else self.own
        return Scene(self.seat, notebook, own, (*self.both, heard)[-ANNOUNCEMENTS:])

    def situations(self, owed: str | None, energy: int) -> tuple[Situation, Situation, Situation]:
        """The three ways to describe it. A start counts as owed."""
        return (
            ("hiding", owed, energy, self.notebook.could_be(self.seat)),
            ("hunting", owed, energy, self.notebook.could_be(1 - self.seat)),
            ("latest", owed, energy, self.own, self.both),
        )


Memory = Mapping[Situation, Counts]


def study(mansion: Mansion, games: Sequence[PastGame]) -> Memory:
    """Counts the player's choices in the latest of these games, which come newest first."""
    memory = defaultdict[Situation, dict[tuple[str | None, Action], float]](lambda: defaultdict(float))
    for age, game in enumerate(games[:GAMES_STUDIED]):
        scene = Scene(game.seat, Notebook.blank(mansion))
        for before, action, is_chosen, events, _ in game.replayed(mansion):
            if is_chosen:
                owed = action.kind if action.kind in ("start", "answer", "retreat") else None
                for situation in scene.situations(owed, before.energy):
                    memory[situation][before.players[game.seat].room, action] += FADING**age
            for event in events:
                scene = scene.after(event)
    return dict(memory)
