"""A game in memory."""

from collections.abc import Sequence
from functools import lru_cache

from revolver_server import rules
from revolver_server.game import projection
from revolver_server.rules.notebook import Notebook
from revolver_server.rules.state import Outcome
from revolver_shared.names import told_apart
from revolver_shared.wire.actions import Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import PublicView, View, WatcherView


@lru_cache(maxsize=16_384)
def _shared(event: Event) -> Event:
    """Equal events become one object, so a long game takes a tenth of the memory."""
    return event


class Match:
    """A game's position, with its players' names, its history and its notebook."""

    def __init__(
        self,
        mansion: Mansion,
        coin: int,
        names: Sequence[str] = ("A", "B"),
        notebook: bool = True,
        version: int | None = None,
    ) -> None:
        self.mansion = mansion
        self.names: list[str] = []  # one, while the other seat is free
        self.game = rules.new_game(coin, version or rules.RULES_VERSION)
        self.notebook = Notebook.blank(mansion) if notebook else None
        self.events: list[Event] = []  # with their secrets in
        self.numbers = [1, 1]  # the number due from each seat
        for name in names:
            self.add_player(name)

    def add_player(self, name: str) -> None:
        self.names.append(told_apart(name, *self.names))

    def rename(self, names: Sequence[str | None]) -> None:
        """Gives each seat a new name. None keeps a name as it is."""
        before, self.names = self.names, []
        for new, old in zip(names, before, strict=False):
            self.add_player(new or old)

    @property
    def is_waiting(self) -> bool:
        return len(self.names) < 2

    @property
    def is_withdrawn(self) -> bool:
        """It was called off before anyone joined."""
        return self.is_waiting and self.game.over

    def act(self, seat: int, action: Action) -> tuple[Event, ...]:
        """Play an action, and return its events with their secrets in. Raises `Illegal`."""
        outcome = rules.play(self.mansion, self.game, seat, action)
        self.accept(outcome)
        return outcome[1]

    def accept(self, outcome: Outcome) -> None:
        self.game, events = outcome
        self.numbers[events[0].seat] += 1
        if self.notebook:
            self.notebook = self.notebook_after(events)
        self.events += map(_shared, events)

    def notebook_after(self, events: Sequence[Event]) -> Notebook:
        """What the notebook will say once these have happened, even at a table that shows none."""
        notebook = self.notebook or Notebook.blank(self.mansion)
        unread = events if self.notebook else [*self.events, *events]
        for event in projection.seen_by(self.mansion, unread, projection.WATCHER):
            notebook = notebook.after(event)
        return notebook

    def legal(self, seat: int) -> tuple[Action, ...]:
        return () if self.is_waiting else rules.legal(self.mansion, self.game, seat)

    def to_act(self) -> list[int]:
        """The seats that the game is waiting for: both may be, during setup."""
        return [] if self.is_waiting else rules.awaited(self.game)

    def public_view(self) -> PublicView:
        return projection.public_view(self.mansion, self.game, self.names, self.notebook)

    def view(self, seat: int, public: PublicView | None = None) -> View:
        """What the seat knows, on top of the `public` view, which is the same for every viewer."""
        public, number = public or self.public_view(), self.numbers[seat]
        return projection.seat_view(public, self.mansion, self.game, self.names, self.notebook, seat, number)

    def watcher_view(self, public: PublicView | None = None) -> WatcherView:
        return projection.watcher_view(public or self.public_view(), self.game, self.names, self.notebook)

    def history(self, viewer: int | None, since: int = 0) -> list[Event]:
        """What the viewer saw of `events[since:]`."""
        return projection.seen_by(self.mansion, self.events[since:], viewer)
