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

from websockets import State

from revolver_server.game.projection import WATCHER
from revolver_server.game.table import COMPUTER_SEAT, Entry, Offer, Table, seat_with
from revolver_server.store import NotSaved, Store
from revolver_server.tables.audience import Audience, Socket
from revolver_server.tables.clock import Clock
from revolver_server.tables.computer import PLAYER_SEAT, Computer
from revolver_server.tables.failures import log_failure
from revolver_server.tables.greeting import seated, standing_news, watching
from revolver_server.tables.history import NO_HISTORY, History, is_long, write_history
from revolver_server.tables.lanes import Lanes
from revolver_server.tables.records import record_frame
from revolver_shared.actions import Action
from revolver_shared.errors import Illegal, Refused
from revolver_shared.messages import ChatLog, Hint
from revolver_shared.protocol import SEAT_TAKEN_OVER, token_hash

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
WAKE_SECONDS = 2.0


def no_such_game() -> Refused:
    return Refused("no_such_game", "No game has that code.")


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
        self.table, self._store, self._on_change = table, store, on_change
        self.lock = asyncio.Lock()
        self.last_used = time.monotonic()
        self._clock = None
        if terms.clock:
            self._clock = Clock(terms.clock, table.yet_to_act(), lambda: self._spawn(self._run_out()))
        self._computer = Computer(table, self._tell_of_stand_in) if terms.has_computer else None
        self._is_thinking = False
        self._arriving = 0  # clients whose history is being written
        self._advising = asyncio.Lock() if self._computer else None
        self._is_marked_hinted = False
        self._has_failed_to_save = False  # the last action
        self._tasks: list[asyncio.Task[None]] = []
        self.audience = Audience[Client](table, self._clock)
        self._follow()
        self._carry_on()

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
                return await self._return_to(client, seat, token, history)
            if self.table.match.is_withdrawn:
                raise no_such_game()
            if not self.table.match.is_waiting:
                raise Refused("game_full", "Both seats at that table are taken.")
            if seat == 0:
                raise Refused("bad_token", "That token belongs to the other seat.")
            chat, host = await self.chat_log(), self.audience.players.get(0)
            is_host_awake = host is not None and await self.is_awake(host)
            await self._store.add_guest(self.table, name, hashed)
            self.table.add_guest(name, hashed)
            if is_host_awake and self.audience.players:
                self.note_arrival(0)
            self.note_arrival(1)
            self._carry_on()
            self.audience.update_all(0)
            self.admit(client, 1, token)
            self.greet(client, chat=chat)

    async def resume(self, client: Client, seat: int, token: str) -> None:
        history = await self._history(client, seat)
        async with self.lock:
            await self._return_to(client, seat, token, history)

    async def watch(self, client: Client, most_watchers: int) -> None:
        if self.table.match.is_withdrawn:
            raise no_such_game()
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

    async def _return_to(self, client: Client, seat: int, token: str, history: History) -> None:
        chat = await self.chat_log()
        if seat not in self.audience.players:
            self.audience.tell_presence(seat, True)
        with self._minding_the_clock(client):
            self.note_arrival(seat)
            self.admit(client, seat, token)
        self.greet(client, history, chat)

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
        for frame in standing_news(table, seat, here, self._computer):
            push(frame)
        if chat and seat is not WATCHER:
            push(chat)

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
            await self._play(number, Entry(self._seat_of(client), action))

    async def call_off(self, client: Client) -> None:
        async with self.lock:
            seat = self._seat_of(client)
            await self._play(self.table.match.numbers[seat], Entry(seat, None))

    async def say(self, client: Client, text: str) -> None:
        async with self.lock:
            if client.dealer is self or client.dealer is None:
                seat = self._seat_of(client)
                await self._store.add_chat(
                    self.table, {"seat": seat, "text": text, "seq": self.table.match.game.seq}
                )
                self.table.said += 1
                return self.audience.tell_players({"type": "chat", "seat": seat, "text": text})
        if client.dealer:  # a rematch has begun meanwhile
            await client.dealer.say(client, text)

    async def chat_log(self) -> ChatLog | None:
        """Call with the lock held. Chat stays on the disk, so that no amount of it can fill the memory."""
        if not self.table.said:
            return None
        lines = await asyncio.to_thread(self._store.chat, self.table)
        return {"type": "chat_log", "lines": lines, "said": self.table.said}

    async def keep_offer(self, offer: Offer) -> None:
        """Call with the lock held."""
        await self._store.add_offer(self.table, offer)
        self.table.offer = offer

    def why_not(self, seat: int, action: Action) -> str | None:
        return self.table.refusal(seat, action)

    async def hint(self, client: Client) -> Hint:
        if not (self._computer and self._advising) or self.table.terms.lesson:
            raise Illegal("no_hints")
        async with client.lanes.thinking.job(), self._advising:  # the seat may be resumed in mid-thought
            hint: Hint = {"type": "hint", "seq": self.table.match.game.seq, **await self._computer.advise()}
        if not self._is_marked_hinted:
            await self._store.mark_hinted(self.table)
            self._is_marked_hinted = True
        return hint

    async def record_frame(self, client: Client) -> bytes:
        self.table.check_finished()
        return await record_frame(self.table, self._store, client.lanes.records)

    def _seat_of(self, client: Client) -> int:
        if client.dealer is not self or client.seat is WATCHER:
            raise not_seated()
        return client.seat

    async def _play(self, number: int, entry: Entry) -> None:
        table = self.table
        game, _ = outcome = table.attempt(number, entry)
        try:
            await self._store.add_action(table, game.seq, entry, game.over, self._has_failed_to_save)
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
