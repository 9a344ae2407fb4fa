"""Finds tables by code, and keeps in memory only those in use."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import AsyncExitStack, suppress

from revolver_server.game.alerts import Alert
from revolver_server.game.lesson import PUPIL_SEAT
from revolver_server.game.steps import first_progress
from revolver_server.game.summary import Summary
from revolver_server.game.table import Holder, Table, Terms
from revolver_server.settings import Settings
from revolver_server.store import NotSaved, Store
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.lobby import Lobby
from revolver_server.tables.refusals import bad_token, no_such_game
from revolver_server.tables.studying import Studied, Study
from revolver_shared.text import CODE_ALPHABET, CODE_LENGTH
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.protocol import TABLE_REMOVED, is_code, token_hash

log = logging.getLogger(__name__)

IDLE_SECONDS = 120
MOST_CLOCKS_KEPT = 10_000
CODE_TRIES = 20


def server_full() -> Refused:
    return Refused("server_full", "This server has no room for another table.")


def new_code() -> str:
    number, base = secrets.randbits(64), len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))


class Registry:
    """Every table of a server, by code."""

    def __init__(self, settings: Settings, mansion: Mansion, store: Store) -> None:
        self.mansion, self.store = mansion, store
        self.dealers: dict[str, Dealer] = {}
        self.lobby = Lobby(store, may_announce=not settings.password)
        self.study = Study(store, settings.replays)
        self.challenging = asyncio.Lock()
        self.on_change: list[Callable[[Summary], None]] = []  # told of each change at a player's table
        self.on_removal: list[Callable[[Collection[str]], None]] = []  # told the codes
        self.on_rewrite: list[Callable[[Collection[str]], Awaitable[None]]] = []  # see `note_rewrite`
        self._settings = settings
        self._loading: dict[str, asyncio.Task[Dealer]] = {}
        self._yet_to_come: dict[str, set[int]] = {}  # for the clocks of games that have left memory
        self._removing: set[str] = set()

    def new_table(self, terms: Terms, names: Sequence[str], tokens: dict[bytes, Holder]) -> Table:
        """Makes a table that is yet to be opened, and has no code."""
        number, now = next(self.store.games.ids), self.store.now()
        match = terms.new_match(self._toss(terms), names)
        table = Table(number, "", terms, match, tokens, series=number, seated_at=now.date)
        if not match.is_waiting:
            table.progress = first_progress(now)
        return table

    async def open_table(
        self,
        table: Table,
        alerts: Sequence[Alert] = (),
        follows: Table | None = None,
        studied: Studied | None = None,
    ) -> Dealer:
        """Gives a table a code, and saves it. `follows` is the game whose rematch it is."""
        if self._is_full():
            self._drop_idle(1)
        if self._is_full():
            raise server_full()
        for _ in range(CODE_TRIES):
            table.code = new_code()
            try:
                await self.store.games.add_table(table, alerts, follows)
            except NotSaved as failure:
                if not failure.is_clash:  # the database says whether a code is free
                    raise
            else:
                opponent = "the computer" if table.terms.has_computer else "a person"
                log.info("table %d opened, against %s", table.id, opponent)
                return self._deal(table, studied)
        raise server_full()

    async def find(self, code: str) -> Dealer:
        if dealer := self.dealers.get(code):
            dealer.last_used = time.monotonic()
            return dealer
        if not is_code(code) or code in self._removing:
            raise no_such_game()
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        return await asyncio.shield(self._loading[code])

    async def find_for(self, client: Client, code: str, may_refuse: bool = False) -> Dealer:
        """Finds a table for a client, against whose address the loading of a stored game counts."""
        if code in self.dealers:
            return await self.find(code)
        async with client.allowance.loading.job(may_refuse):
            return await self.find(code)

    async def tokens(self, code: str) -> dict[bytes, Holder]:
        """A game's tokens, without loading it."""
        if dealer := self.dealers.get(code):
            return dealer.table.tokens
        tokens = await asyncio.to_thread(self.store.games.tokens, code) if is_code(code) else None
        if tokens is None:
            raise no_such_game()
        return tokens

    async def holder(self, code: str, token: str) -> Holder:
        if holder := (await self.tokens(code)).get(token_hash(token)):
            return holder
        raise bad_token()

    async def summary(self, code: str) -> Summary:
        """A table's summary, without loading its game."""
        if dealer := self.dealers.get(code):
            return dealer.summary()
        summary = await asyncio.to_thread(self.store.lists.by_code, code) if is_code(code) else None
        if summary is None:
            raise no_such_game()
        return summary

    async def rematch_of(self, code: str) -> str | None:
        """The code of the game that followed that one, if there are both."""
        with suppress(Refused):
            return (await self.summary(code)).rematch
        return None

    async def in_memory(self) -> list[Dealer]:
        """The tables in memory, with any being loaded, which may have been read before the last commit."""
        if self._loading:
            await asyncio.wait(self._loading.values())
        return list(self.dealers.values())

    async def sweep(self, date: float, idle_seconds: float = IDLE_SECONDS) -> None:
        """Drops idle tables from memory, and deletes those that nobody joined in time."""
        self._drop_idle(idle_seconds)
        expired = await asyncio.to_thread(self.store.games.expired, date)
        if unused := [code for code in expired if code not in self.dealers and code not in self._loading]:
            await self.remove(unused)
            log.info("%d unjoined tables expired", len(unused))

    async def remove(self, codes: Iterable[str], keeps_offers: bool = False) -> None:
        """Deletes tables for good, and sends away whoever is at them.

        `keeps_offers` is for a rematch of which nobody has heard yet, whose offer therefore still waits.
        """
        codes = set(codes)
        self._removing.update(codes)
        try:
            async with AsyncExitStack() as locks:  # so that no action is saved after its game has gone
                for dealer in await self.in_memory():
                    if dealer.table.code in codes:
                        await locks.enter_async_context(dealer.lock)
                await self.store.games.delete(codes, keeps_offers)
                for dealer in list(self.dealers.values()):
                    if dealer.table.code in codes:
                        self._clear(self.dealers.pop(dealer.table.code))
                    elif dealer.table.rematch in codes:
                        dealer.table.rematch = dealer.table.offer_seat = None
        finally:
            self._removing.difference_update(codes)
        self.lobby.note_change()
        for listener in self.on_removal:
            listener(codes)

    async def note_rewrite(self, players: Collection[str]) -> None:
        """Tells every list that names or owners have changed in those players' stored games."""
        self.lobby.note_change()
        for listener in self.on_rewrite:
            await listener(players)

    def close(self) -> None:
        for dealer in self.dealers.values():
            dealer.close()

    def _clear(self, dealer: Dealer) -> None:
        for client in (*dealer.audience.players.values(), *dealer.audience.watchers):
            dealer.release(client, quietly=True)
            client.socket.hang_up(TABLE_REMOVED, "The server's operator has removed this table.")
        dealer.close()

    def _toss(self, terms: Terms) -> int:
        if terms.lesson:
            return PUPIL_SEAT
        return secrets.randbelow(2) if self._settings.coin is None else self._settings.coin

    async def _load(self, code: str) -> Dealer:
        try:
            table = await asyncio.to_thread(self.store.games.load, code)
            studied = await self.study.prepare(table) if table else None
        except Exception as error:
            log.error("a stored game cannot be read: %s", type(error).__name__)  # its text may hold secrets
            raise Refused("unavailable", "That game cannot be read from the server's disk.") from None
        finally:
            del self._loading[code]
        if table is None:
            raise no_such_game()
        return self._deal(table, studied)

    def _is_full(self) -> bool:
        return len(self.dealers) >= self._settings.limits.tables

    def _deal(self, table: Table, studied: Studied | None) -> Dealer:
        """Gives a table its dealer. A clock waits for whoever has not come since the server started."""
        if table.code not in self.dealers:
            yet_to_come = self._yet_to_come.pop(table.code, table.people)
            self.dealers[table.code] = Dealer(table, self.store, yet_to_come, self._tell_lists, studied)
        return self.dealers[table.code]

    def _drop_idle(self, seconds: float) -> None:
        before = time.monotonic() - seconds
        for code in [code for code, d in self.dealers.items() if d.last_used <= before and d.is_idle]:
            dealer = self.dealers.pop(code)
            dealer.close()
            has_room = len(self._yet_to_come) < MOST_CLOCKS_KEPT
            if dealer.clock and dealer.table.match.to_act() and has_room:
                self._yet_to_come[code] = dealer.clock.yet_to_come

    def _tell_lists(self, dealer: Dealer) -> None:
        self.lobby.relist(dealer.table, is_attended=bool(dealer.audience.players))
        if any(dealer.table.owners) and not dealer.is_closed:
            summary = dealer.summary()
            for listener in self.on_change:
                listener(summary)
