"""Minds a table's clock: it runs only while the players can see it, and they are told when it stops."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Generic

from revolver_server.game.table import Table
from revolver_server.tables.audience import AnyViewer, Audience
from revolver_server.tables.clock import Clock
from revolver_server.tables.tasks import Tasks

WAKE_SECONDS = 2.0  # for a player's socket to answer a ping


class Timekeeper(Generic[AnyViewer]):
    """Starts and holds one table's clock. At a table that has none, it does nothing."""

    def __init__(
        self,
        table: Table,
        audience: Audience[AnyViewer],
        tasks: Tasks,
        yet_to_come: set[int],
        run_out: Callable[[], Coroutine[None, None, None]],
        on_change: Callable[[], None],
    ) -> None:
        """The clock waits for the seats `yet_to_come`. `run_out` plays for whoever has no time left."""
        self._table, self._audience, self._tasks, self._on_change = table, audience, tasks, on_change
        self.clock: Clock | None = None
        if seconds := table.terms.clock:
            self.clock = Clock(seconds, yet_to_come, lambda: tasks.start(run_out()), self._on_waking)

    async def is_awake(self, player: AnyViewer) -> bool:
        """Whether a player is really there, since a sleeping phone's socket looks open."""
        if not self.clock:
            return True
        has_answered = await player.socket.answers_within(WAKE_SECONDS)
        return has_answered and player in self._audience.players.values()

    def note_arrival(self, seat: int) -> None:
        """That player has seen the game begin, so the clock need not wait for them."""
        if self.clock and not self._table.match.is_waiting:
            self.clock.yet_to_come.discard(seat)

    def follow_the_game(self) -> None:
        """Sets the clock for whoever is now awaited. It then stands until `carry_on`."""
        if self.clock:
            game = self._table.match.game
            self.clock.follow(game.turn, game.owed is not None and game.owed.seat != game.active)

    def carry_on(self) -> None:
        if self.clock:
            self.clock.carry_on(bool(self._table.match.to_act()), bool(self._audience.players))

    def forgive(self) -> None:
        """Gives back the time of an action that the server could not save."""
        if self.clock and self._audience.players and not self._table.match.is_waiting:
            self.clock.forgive()

    @contextmanager
    def telling_of_changes(self, but: AnyViewer | None = None) -> Iterator[None]:
        """Tells the audience if the clock has started or stopped meanwhile."""
        was_held = self.clock and self.clock.is_held
        yield
        if self.clock and self.clock.is_held != was_held:
            self._audience.tell_of_clock(but)

    def _on_waking(self) -> None:
        """Holds the clock for both players, who may have given up on a server that was asleep."""
        assert self.clock
        with self.telling_of_changes():
            self.clock.yet_to_come |= self._table.people
            self.carry_on()
        self._on_change()
        for seat, player in self._audience.players.items():
            self._tasks.start(self._call_the_roll(seat, player))

    async def _call_the_roll(self, seat: int, player: AnyViewer) -> None:
        if await self.is_awake(player):
            with self.telling_of_changes():
                self.note_arrival(seat)
                self.carry_on()
            self._on_change()
