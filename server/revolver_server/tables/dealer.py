"""Runs one table.

- Changes happen one at a time, under the table's lock.
- Each is on the disk before it is in memory, and in memory before anyone hears of it.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from revolver_server.game.projection import WATCHER
from revolver_server.game.table import COMPUTER_SEAT, Entry, Table
from revolver_server.store import NotSaved, Store
from revolver_server.tables.audience import Audience, Socket
from revolver_server.tables.clock import Clock
from revolver_server.tables.computer import PLAYER_SEAT, Computer
from revolver_server.tables.failures import log_failure
from revolver_server.tables.greeting import seated, standing_news, watching
from revolver_server.tables.history import NO_HISTORY, History
from revolver_server.tables.lanes import Lanes
from revolver_server.tables.records import record_frame
from revolver_shared.actions import Action
from revolver_shared.errors import Illegal, Refused
from revolver_shared.messages import ChatLog, Hint
from revolver_shared.protocol import SEAT_TAKEN_OVER

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
WAKE_SECONDS = 2.0


def not_seated() -> Refused:
    return Refused("not_seated", "Take a seat first.")


@dataclass(slots=True, eq=False, repr=False)
class Client:
    """Someone who is connected. At a table, they have a seat or they watch."""

    socket: Socket
    lanes: Lanes  # of their address
    dealer: "Dealer | None" = None
    seat: int | None = WATCHER
    token: str = ""
    wants_rematch: bool = False
    previous: "Dealer | None" = None  # of the game from which a rematch has brought them

    def leave(self) -> None:
        if self.dealer:
            self.dealer.release(self)


class Dealer:
    """Seats the clients of one table, and plays their actions, the clock's and the computer's."""

    def __init__(self, table: Table, store: Store, on_change: Callable[["Dealer"], None]) -> None:
        """`on_change` hears when someone comes or goes, and when the game ends."""
        terms = table.terms
        self.table, self.store, self._on_change = table, store, on_change
        self.lock = asyncio.Lock()
        self.last_used = time.monotonic()
        self.arriving = 0  # clients whose history is being written
        self._clock = None
        if terms.clock:
            self._clock = Clock(terms.clock, table.yet_to_act(), lambda: self._spawn(self._run_out()))
        self._computer = Computer(table, self._tell_of_stand_in) if terms.has_computer else None
        self._is_thinking = False
        self._advising = asyncio.Lock() if self._computer else None
        self._is_marked_hinted = False
        self._has_failed_to_save = False  # the last action
        self._tasks: list[asyncio.Task[None]] = []
        self.audience = Audience[Client](table, self._clock)
        self._follow()
        self._carry_on()

    @property
    def is_idle(self) -> bool:
        return not (self.audience or self.arriving or self._tasks or self.lock.locked())

    def close(self) -> None:
        if self._clock:
            self._clock.stop()
        for task in self._tasks:
            task.cancel()

    def add_guest(self, name: str, hashed: bytes, has_host_seen: bool) -> None:
        """Call once the guest is saved."""
        self.table.add_guest(name, hashed)
        if has_host_seen:
            self.note_arrival(0)
        self.note_arrival(1)
        self._carry_on()
        self.audience.update_all(0)

    def take_back(self, client: Client, seat: int, token: str) -> None:
        if seat not in self.audience.players:
            self.audience.tell_presence(seat, True)
        with self._minding_the_clock(client):
            self.note_arrival(seat)
            self.admit(client, seat, token)

    def admit(self, client: Client, seat: int | None, token: str = "") -> None:
        if client.dealer is not self or client.seat != seat:
            client.leave()
            client.dealer, client.seat, client.token, client.wants_rematch = self, seat, token, False
            if older := self.audience.add(client):
                older.dealer = None
                older.socket.hang_up(SEAT_TAKEN_OVER, "This seat was resumed elsewhere.")
            self._on_change(self)
        self._carry_on()

    def greet(self, client: Client, history: History = NO_HISTORY, chat: ChatLog | None = None) -> None:
        table, seat, push = self.table, client.seat, client.socket.push
        here = {other: player.wants_rematch for other, player in self.audience.players.items()}
        push(watching(table) if seat is WATCHER else seated(table, seat, client.token, here, self._computer))
        push(history.before(self.audience.update(seat, history.length)))
        if chat and seat is not WATCHER:
            push(chat)
        for frame in standing_news(table, seat, here, self._computer):
            push(frame)

    def release(self, client: Client, quietly: bool = False) -> None:
        self.audience.remove(client)
        client.dealer = None
        self.last_used = time.monotonic()
        if client.seat is not WATCHER and not quietly:
            self.audience.tell_presence(client.seat, False)
        self._on_change(self)
        with self._minding_the_clock(client):
            self._carry_on()

    async def is_awake(self, player: Client) -> bool:
        """A sleeping phone's socket looks open. It matters only to a clock, so nobody else is asked."""
        return not self._clock or (await player.socket.answers_within(WAKE_SECONDS) and player.dealer is self)

    def note_arrival(self, seat: int) -> None:
        """That player has seen the game begin, so the clock need not wait for them."""
        if self._clock and not self.table.match.is_waiting:
            self._clock.yet_to_come.discard(seat)

    async def act(self, client: Client, number: int, action: Action) -> None:
        async with self.lock:
            await self._play(number, Entry(self.seat_of(client), action))

    async def call_off(self, client: Client) -> None:
        async with self.lock:
            seat = self.seat_of(client)
            await self._play(self.table.match.numbers[seat], Entry(seat, None))

    def why_not(self, seat: int, action: Action) -> str | None:
        return self.table.refusal(seat, action)

    async def hint(self, client: Client) -> Hint:
        if not (self._computer and self._advising) or self.table.terms.lesson:
            raise Illegal("no_hints")
        async with client.lanes.thinking.job(), self._advising:  # the seat may be resumed in mid-thought
            hint: Hint = {"type": "hint", "seq": self.table.match.game.seq, **await self._computer.advise()}
        if not self._is_marked_hinted:
            await self.store.mark_hinted(self.table)
            self._is_marked_hinted = True
        return hint

    async def record_frame(self, client: Client) -> bytes:
        self.table.check_finished()
        return await record_frame(self.table, self.store, client.lanes.records)

    def seat_of(self, client: Client) -> int:
        if client.dealer is not self or client.seat is WATCHER:
            raise not_seated()
        return client.seat

    async def _play(self, number: int, entry: Entry) -> None:
        table = self.table
        game, _ = outcome = table.attempt(number, entry)
        try:
            await self.store.add_action(table, game.seq, entry, game.over, self._has_failed_to_save)
        except Refused:
            self._has_failed_to_save = True
            if self._clock and self.audience.players and not table.match.is_waiting:
                self._clock.forgive()
            raise
        since, self._has_failed_to_save = len(table.match.events), False
        table.accept(entry, outcome)
        self.note_arrival(entry.seat)
        self._follow()
        self._carry_on()
        self.audience.update_all(since)
        if game.over:
            self._on_change(self)
            result = "abandoned" if game.winner is None else f"seat {game.winner} won"
            log.info("table %d finished after %d turns: %s", table.id, game.turn, result)

    def _follow(self) -> None:
        if self._clock:
            game = self.table.match.game
            self._clock.follow(game.turn, game.owed is not None and game.owed.seat != game.active)

    def _carry_on(self) -> None:
        """The clock runs, and the computer plays, only while a player is there to see it."""
        if not (self._clock or self._computer):
            return
        to_act, is_anyone_here = self.table.match.to_act(), bool(self.audience.players)
        if self._clock:
            self._clock.carry_on(bool(to_act), is_anyone_here)
        if self._computer and is_anyone_here and COMPUTER_SEAT in to_act and not self._is_thinking:
            self._is_thinking = True
            self._spawn(self._think(self._computer))

    @contextmanager
    def _minding_the_clock(self, client: Client) -> Iterator[None]:
        """Tells the others if this client's coming or going has started or stopped it."""
        was_held = self._clock and self._clock.is_held
        yield
        if self._clock and self._clock.is_held != was_held:
            self.audience.tell_of_clock(but=client)

    async def _run_out(self) -> None:
        async with self.lock:
            if self._clock is None or self._clock.left:
                return  # an action got in first
            for seat in self.table.match.to_act():
                if not self.table.match.game.over and not (self._computer and seat == COMPUTER_SEAT):
                    action = self.table.forced_action(seat, secrets.choice)
                    await self._play(self.table.match.numbers[seat], Entry(seat, action, by_clock=True))

    async def _think(self, computer: Computer) -> None:
        try:
            while COMPUTER_SEAT in self.table.match.to_act() and self.audience.players:
                await self._play_for(computer)
        finally:
            self._is_thinking = False

    async def _play_for(self, computer: Computer) -> None:
        match = self.table.match
        async with self.audience.players[PLAYER_SEAT].lanes.thinking.job():
            if not self.audience.players:
                return
            action = await computer.choose()
        try:
            async with self.lock:
                if not match.game.over:  # its opponent may have resigned meanwhile
                    await self._play(match.numbers[COMPUTER_SEAT], Entry(COMPUTER_SEAT, action))
        except NotSaved:
            await asyncio.sleep(RETRY_SECONDS)

    def _tell_of_stand_in(self) -> None:
        self.audience.tell_players({"type": "stand_in"})

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.append(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, NotSaved) and not self.table.match.game.over:
            log_failure(f"table {self.table.id}", error)
            self.audience.tell_players(
                Refused("unavailable", "The server could not go on with this game.").frame
            )
