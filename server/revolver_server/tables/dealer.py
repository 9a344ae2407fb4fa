"""Runs one table.

- Changes happen one at a time, under the table's lock.
- Each is on the disk before it is in memory, and in memory before anyone hears of it.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass

from websockets import State

from revolver_server.game.projection import WATCHER
from revolver_server.game.table import COMPUTER_SEAT, Entry, Table, seat_with
from revolver_server.store import NotSaved, Store
from revolver_server.tables.audience import Audience, Socket
from revolver_server.tables.clock import Clock
from revolver_server.tables.computer import PLAYER_SEAT, Computer
from revolver_server.tables.differences import differences_of
from revolver_server.tables.failures import log_failure
from revolver_server.tables.history import NO_HISTORY, History, is_long, write_history
from revolver_server.tables.lanes import Lanes
from revolver_server.tables.records import record_frame
from revolver_shared.actions import Action
from revolver_shared.errors import Illegal, Refused
from revolver_shared.house import house_of
from revolver_shared.levels import level_of
from revolver_shared.messages import Hint, Seated, Watching
from revolver_shared.protocol import SEAT_TAKEN_OVER, token_hash

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0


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
        """`on_change` hears when someone comes or goes."""
        terms = table.terms
        self.table, self._store, self._on_change = table, store, on_change
        self.lock = asyncio.Lock()
        self.last_used = time.monotonic()
        self._clock = Clock(terms.clock, lambda: self._spawn(self._run_out())) if terms.clock else None
        self._computer = Computer(table, self._tell_of_stand_in) if terms.has_computer else None
        self._is_thinking = False
        self._arriving = 0  # clients whose history is being written
        self._advising = asyncio.Lock() if self._computer else None
        self._has_failed_to_save = False  # the last action
        self._tasks: list[asyncio.Task[None]] = []
        self.audience = Audience[Client](table, self._clock)
        self._follow()

    @property
    def is_idle(self) -> bool:
        return not (self.audience or self._arriving or self._tasks or self.lock.locked())

    def close(self) -> None:
        if self._clock:
            self._clock.stop()
        for task in self._tasks:
            task.cancel()

    async def join(self, client: Client, name: str, token: str) -> None:
        """The same token again gets the same seat, in case the first answer was lost."""
        hashed = token_hash(token)
        is_back = seat_with(self.table.token_hashes, hashed.hex(), bytes.hex) == 1
        history = await self._history(client, 1) if is_back else NO_HISTORY
        async with self.lock:
            seat = seat_with(self.table.token_hashes, hashed.hex(), bytes.hex)
            if seat == 1:
                return self._return_to(client, seat, token, history)
            if not self.table.match.is_waiting:
                raise Refused("game_full", "Both seats at that table are taken.")
            if seat == 0:
                raise Refused("bad_token", "That token belongs to the other seat.")
            await self._store.add_guest(self.table, name, hashed)
            self.table.add_guest(name, hashed)
            self._carry_on()
            self.audience.update_all(0)
            self.admit(client, 1, token)
            self.greet(client)

    async def resume(self, client: Client, seat: int, token: str) -> None:
        history = await self._history(client, seat)
        async with self.lock:
            self._return_to(client, seat, token, history)

    async def watch(self, client: Client, most_watchers: int) -> None:
        self._check_room_to_watch(most_watchers)
        history = await self._history(client, WATCHER)
        self._check_room_to_watch(most_watchers)
        self.admit(client, WATCHER)
        self.greet(client, history)

    def _check_room_to_watch(self, most_watchers: int) -> None:
        if len(self.audience.watchers) >= most_watchers:
            raise Refused("game_full", "That table has all the watchers that it can take.")

    async def _history(self, client: Client, seat: int | None) -> History:
        """A long game's is written beforehand, and the game goes on meanwhile."""
        if not is_long(self.table.match):
            return NO_HISTORY
        self._arriving += 1
        try:
            async with client.lanes.histories.job(may_refuse=seat is WATCHER):
                if client.socket.state is not State.OPEN:
                    raise not_seated()
                return await write_history(self.table.match, seat)
        finally:
            self._arriving -= 1

    def _return_to(self, client: Client, seat: int, token: str, history: History) -> None:
        if seat not in self.audience.players:
            self.audience.tell_presence(seat, True)
        self.admit(client, seat, token)
        self.greet(client, history)

    def admit(self, client: Client, seat: int | None, token: str = "") -> None:
        if client.dealer is self and client.seat == seat:
            return
        client.leave()
        client.dealer, client.seat, client.token, client.wants_rematch = self, seat, token, False
        if older := self.audience.add(client):
            older.dealer = None
            older.socket.hang_up(SEAT_TAKEN_OVER, "This seat was resumed elsewhere.")
        self._on_change(self)
        self._carry_on()

    def greet(self, client: Client, history: History = NO_HISTORY) -> None:
        table, seat, push = self.table, client.seat, client.socket.push
        greeting = self._watching() if seat is WATCHER else self._seated(seat, client.token)
        if differences := differences_of(table.terms.mansion):
            greeting["differences"] = differences
        push(greeting)
        push(history.before(self.audience.update(seat, history.length)))
        for other in range(len(table.token_hashes)):
            player = self.audience.players.get(other)
            if not player and not table.match.game.over:
                push({"type": "presence", "seat": other, "here": False})
            if other != seat and seat is not WATCHER and table.rematch:
                push({"type": "rematch", "seat": other, "begun": True})
            elif other != seat and seat is not WATCHER and player and player.wants_rematch:
                push({"type": "rematch", "seat": other})
        if self._computer and self._computer.has_failed:
            push({"type": "stand_in"})

    def release(self, client: Client, quietly: bool = False) -> None:
        self.audience.remove(client)
        client.dealer = None
        self.last_used = time.monotonic()
        if client.seat is not WATCHER and not quietly:
            self.audience.tell_presence(client.seat, False)
        self._on_change(self)
        self._carry_on()

    async def act(self, client: Client, number: int, action: Action) -> None:
        async with self.lock:
            if client.dealer is not self or client.seat is WATCHER:
                raise not_seated()
            await self._play(number, Entry(client.seat, action))

    def why_not(self, seat: int, action: Action) -> str | None:
        return self.table.refusal(seat, action)

    async def hint(self, client: Client) -> Hint:
        if not (self._computer and self._advising) or self.table.terms.lesson:
            raise Illegal("no_hints")
        async with client.lanes.thinking.job(), self._advising:  # the seat may be resumed in mid-thought
            return {"type": "hint", "seq": self.table.match.game.seq, **await self._computer.advise()}

    async def record_frame(self, client: Client) -> bytes:
        if not self.table.match.game.over:
            raise Illegal("game_not_over")
        return await record_frame(self.table, self._store, client.lanes.records)

    def _watching(self) -> Watching:
        mansion = self.table.terms.mansion
        return {"type": "watching", "code": self.table.code, "mansion": mansion, "house": house_of(mansion)}

    def _seated(self, seat: int, token: str) -> Seated:
        table = self.table
        seated: Seated = {
            "type": "seated",
            "code": table.code,
            "seat": seat,
            "token": token,
            "mansion": table.terms.mansion,
            "house": house_of(table.terms.mansion),
        }
        if any(table.score_before):
            seated["score"] = table.score_before
        if lesson := table.terms.lesson:
            seated["lesson"] = lesson
        if self._computer and (strength := table.terms.strength):
            seated["strength"], seated["computer"] = strength, level_of(strength)
            if self._computer.stands_in:
                seated["stands_in"] = True
                if seated["computer"] == "hard":
                    seated["computer"], seated["stands_in_for"] = "normal", "hard"
        return seated

    async def _play(self, number: int, entry: Entry) -> None:
        table = self.table
        game, _ = outcome = table.attempt(number, entry)
        try:
            await self._store.add_action(table, game.seq, entry, game.over, self._has_failed_to_save)
        except Refused:
            self._has_failed_to_save = True
            if self._clock and self.audience.players:
                self._clock.forgive()
            raise
        since, self._has_failed_to_save = len(table.match.events), False
        table.accept(entry, outcome)
        self._follow()
        self._carry_on()
        self.audience.update_all(since)
        if game.over:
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
        to_act = self.table.match.to_act() if self.audience.players else []
        if self._clock and to_act:
            self._clock.run()
        elif self._clock:
            self._clock.stop()
        if self._computer and COMPUTER_SEAT in to_act and not self._is_thinking:
            self._is_thinking = True
            self._spawn(self._think(self._computer))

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
