"""Runs one table.

- Changes happen one at a time, under the table's lock.
- Each is on the disk before it is in memory, and in memory before anyone hears of it.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass

from revolver_server.allowance import Allowance
from revolver_server.game.alerts import alerts_after
from revolver_server.game.projection import WATCHER
from revolver_server.game.steps import Step, plan
from revolver_server.game.summary import Summary
from revolver_server.game.table import COMPUTER_SEAT, Entry, Table
from revolver_server.store import NotSaved, Store
from revolver_server.tables.audience import Audience, Socket
from revolver_server.tables.computer import Computer
from revolver_server.tables.computer_turns import ComputerTurns
from revolver_server.tables.failures import log_failure
from revolver_server.tables.greeting import earlier_news, seated, watching
from revolver_server.tables.identity import Identity
from revolver_server.tables.refusals import not_seated
from revolver_server.tables.studying import Studied
from revolver_server.tables.tasks import Tasks
from revolver_server.tables.timekeeper import Timekeeper
from revolver_shared.wire.actions import Action
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.messages import ChatLog
from revolver_shared.wire.protocol import SEAT_TAKEN_OVER

log = logging.getLogger(__name__)


@dataclass(slots=True, eq=False, repr=False)
class Client:
    """Someone who is connected. At a table, they have a seat or they watch."""

    socket: Socket
    allowance: Allowance  # of their address
    identity: Identity | None = None  # after `hello`
    dealer: "Dealer | None" = None
    seat: int | None = WATCHER
    token: str = ""
    active_at: int = 0  # when they last sat down or acted, by the server's uptime
    wants_rematch: bool = False
    is_from_lobby: bool = False  # they have just taken a seat that was open to anyone

    def place(self) -> tuple["Dealer", int]:
        """Their table and seat. Raises `Refused` if they have none."""
        if self.dealer is None or self.seat is WATCHER:
            raise not_seated()
        return self.dealer, self.seat

    def leave(self) -> None:
        if self.dealer:
            self.dealer.release(self)


class Dealer:
    """Seats the clients of one table, and plays their actions, the clock's and the computer's."""

    def __init__(
        self,
        table: Table,
        store: Store,
        yet_to_come: set[int],
        on_change: Callable[["Dealer"], None],
        studied: Studied | None,
    ) -> None:
        """A clock waits for the seats `yet_to_come`. `on_change` hears of all that a list might show."""
        self.table, self.store, self._on_change = table, store, on_change
        self.lock = asyncio.Lock()
        self.last_used = time.monotonic()
        self.opened_by: str | None = None  # its host's address, if this run of the server knows it
        self.is_closed = False
        self._has_failed_to_save = False  # the last action
        self._tasks = tasks = Tasks(self._tell_of_failure)
        self.audience = audience = Audience[Client](table, store.now)
        self.timekeeper = Timekeeper(table, audience, tasks, yet_to_come, self._run_out, self.note_change)
        self.clock = audience.clock = self.timekeeper.clock
        self.computer = self._computer_turns = None
        if table.terms.has_computer:
            self.computer = Computer(table, studied, self._tell_of_stand_in)
            self._computer_turns = ComputerTurns(
                table, self.computer, audience.players, tasks, self._play_for_computer
            )
        self.timekeeper.follow_the_game()
        self._carry_on()

    @property
    def is_idle(self) -> bool:
        return not (self.audience or self._tasks or self.lock.locked())

    def summary(self) -> Summary:
        return self.table.summary(clock_runs=bool(self.clock and self.clock.is_running))

    def note_change(self) -> None:
        self._on_change(self)

    def close(self) -> None:
        self.is_closed = True
        if self.clock:
            self.clock.stop()
        self._tasks.cancel()

    def begin(self, has_host_seen: bool) -> None:
        """Starts the game, once a guest has the second seat."""
        if has_host_seen:
            self.timekeeper.note_arrival(0)
        self.timekeeper.note_arrival(1)
        self._carry_on()
        self.audience.update_all(0)

    def take_back(self, client: Client, seat: int, token: str) -> None:
        if seat not in self.audience.players:
            self.audience.tell_presence(seat, True)
        with self.timekeeper.telling_of_changes(but=client):
            self.timekeeper.note_arrival(seat)
            self.admit(client, seat, token)

    def admit(self, client: Client, seat: int | None, token: str = "") -> None:
        if client.dealer is not self or client.seat != seat:
            client.leave()
            client.dealer, client.seat, client.wants_rematch = self, seat, False
            if older := self.audience.add(client):
                older.dealer, older.is_from_lobby = None, False
                older.socket.hang_up(SEAT_TAKEN_OVER, "This seat was resumed elsewhere.")
        client.token, client.active_at = token, self.store.now().uptime
        self._carry_on()

    def greet(self, client: Client, chat: ChatLog | None = None) -> None:
        """Tells a client who has just been admitted all that it may know."""
        table, seat, push = self.table, client.seat, client.socket.push
        here = {other: player.wants_rematch for other, player in self.audience.players.items()}
        push(watching(table) if seat is WATCHER else seated(table, seat, client.token, here, self.computer))
        self.audience.tell_history(client)
        if chat and seat is not WATCHER:
            push(chat)
        for frame in earlier_news(table, seat, here, self.computer):
            push(frame)
        if seat is not WATCHER:
            self.note_change()

    def release(self, client: Client, quietly: bool = False) -> None:
        self.audience.remove(client)
        client.dealer = None
        self.last_used = time.monotonic()
        if client.seat is WATCHER:
            return
        if client.is_from_lobby and self.table.match.game.turn <= 2:
            client.allowance.walkouts.take()
        client.is_from_lobby = False
        if not quietly:
            self.audience.tell_presence(client.seat, False)
        with self.timekeeper.telling_of_changes(but=client):
            self._carry_on()
        self.note_change()

    def seat_of(self, client: Client) -> int:
        if client.dealer is not self or client.seat is WATCHER:
            raise not_seated()
        return client.seat

    async def play(self, entry: Entry, number: int | None = None, actor: int | None = None) -> None:
        """Checks an action, saves it, makes it happen and tells everyone. Call it with the lock held.

        `number` is the one that the client gave the action. `actor` is who caused it, if not its own seat.
        """
        table, now = self.table, self.store.now()
        steps = plan(table, table.match.numbers[entry.seat] if number is None else number, entry, now)
        ahead = table.answers_ahead.copy()
        if not entry.ahead:
            ahead[entry.seat] = None
        if actor is None and not (entry.by_clock or entry.ahead):
            actor = entry.seat
        if actor is not None and actor in self.audience.players:
            self.audience.players[actor].active_at = now.uptime
        alerts = alerts_after(table, actor, steps[-1].progress, self.audience.players, now.uptime)
        try:
            await self.store.games.add_steps(table, steps, ahead, now.date, alerts, self._has_failed_to_save)
        except Refused:
            self._has_failed_to_save = True
            self.timekeeper.forgive()
            raise
        self._has_failed_to_save, table.answers_ahead = False, ahead
        for step in steps:
            self._accept(step, is_last=step is steps[-1])
        if (game := table.match.game).over:
            result = "abandoned" if game.winner is None else f"seat {game.winner} won"
            log.info("table %d finished after %d turns: %s", table.id, game.turn, result)

    def _accept(self, step: Step, is_last: bool) -> None:
        table, since, before = self.table, len(self.table.match.events), self.table.progress
        table.accept(step.entry, step.outcome)
        # No list should say that it is the move of someone whose answer is already given.
        table.progress = step.progress if is_last else step.progress._replace(awaits0=False, awaits1=False)
        if self.clock:
            if not step.entry.ahead:
                self.timekeeper.note_arrival(step.entry.seat)
            self.timekeeper.follow_the_game()
        self._carry_on()
        self.audience.update_all(since)
        if table.progress != before or self.clock:
            self.note_change()

    def _carry_on(self) -> None:
        """The clock runs, and the computer plays, only while a player is there to see it."""
        self.timekeeper.carry_on()
        if self._computer_turns:
            self._computer_turns.carry_on()

    async def _run_out(self) -> None:
        async with self.lock:
            if self.clock is None or self.clock.left:
                return  # an action got in first
            for seat in self.table.match.to_act():
                if not self.table.match.game.over and seat in self.table.people:
                    action = self.table.forced_action(seat, secrets.choice)
                    await self.play(Entry(seat, action, by_clock=True))

    async def _play_for_computer(self, action: Action) -> None:
        async with self.lock:
            if not self.table.match.game.over:  # its opponent may have resigned meanwhile
                await self.play(Entry(COMPUTER_SEAT, action))

    def _tell_of_stand_in(self) -> None:
        self.audience.tell_players({"type": "stand_in"})

    def _tell_of_failure(self, error: BaseException) -> None:
        if not isinstance(error, NotSaved) and not self.table.match.game.over:
            log_failure(f"table {self.table.id}", error)
            refusal = Refused("unavailable", "The server could not go on with this game.")
            self.audience.tell_players(refusal.frame)
