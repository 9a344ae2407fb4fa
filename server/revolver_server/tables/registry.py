"""Opens tables, finds them by code, and keeps in memory only those in use."""

import asyncio
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable

from revolver_server.game.lesson import PUPIL_SEAT
from revolver_server.game.table import ShownTo, Table, Terms, seat_with
from revolver_server.settings import Settings
from revolver_server.store import NotSaved, Store
from revolver_server.store.games import DAY
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.entering import no_such_game, resume
from revolver_server.tables.lobby import Lobby
from revolver_shared.errors import Refused
from revolver_shared.levels import STRENGTH_OF
from revolver_shared.mansion import Mansion
from revolver_shared.names import told_apart
from revolver_shared.protocol import is_code, token_hash
from revolver_shared.requests import Create, Shown
from revolver_shared.sentences import LANGUAGES, sentences
from revolver_shared.text import CODE_ALPHABET, CODE_LENGTH

log = logging.getLogger(__name__)

IDLE_SECONDS = 120
SWEEP_SECONDS = 60
GRACE_SECONDS = 7 * DAY  # of running, for a begun game that is overdue by a date that may be wrong
CODE_TRIES = 20
COMPUTER_NAME = "Computer"
_SHOWN_TO: dict[Shown, ShownTo | None] = {True: "anyone", "lan": "lan", False: None}


def server_full() -> Refused:
    return Refused("server_full", "This server has no room for another table.")


def new_token() -> str:
    return secrets.token_hex(24)


def new_code() -> str:
    number, base = secrets.randbits(64), len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))


def _names(creator: str, terms: Terms) -> list[str]:
    """Each client names a program in its own language, so the player makes way for every one of those."""
    if not terms.has_computer:
        return [creator]
    key = "lesson.tutor" if terms.lesson else "computer"
    return [told_apart(creator, COMPUTER_NAME, *(sentences(lang)[key] for lang in LANGUAGES)), COMPUTER_NAME]


def _is_repeat(table: Table, terms: Terms, creator: str) -> bool:
    chosen = table.terms._replace(mansion=terms.mansion)  # the mansion is the server's choice
    return (chosen, table.match.names[0]) == (terms, creator) and not table.match.game.over


class Registry:
    """Every table of a server, by code."""

    def __init__(self, settings: Settings, mansion: Mansion, store: Store) -> None:
        self.dealers: dict[str, Dealer] = {}
        self.open_tables: dict[str, str] = {}  # code and host of each listed table whose host is waiting
        self.open_tables_changed = asyncio.Event()
        self.lobby = Lobby(store, self._is_host_here)
        self._settings, self._mansion, self._store = settings, mansion, store
        self._loading: dict[str, asyncio.Task[Dealer]] = {}
        self._overdue_since: dict[str, float] = {}  # by `time.monotonic`
        self._expiring: set[str] = set()

    async def create(self, client: Client, request: Create) -> None:
        """The same request with the same token gets the same table, in case the first answer was lost."""
        terms, token = self._terms(request), request.get("token") or new_token()
        names, hashed = _names(request["name"], terms), token_hash(token)
        if "token" in request and (code := await asyncio.to_thread(self._store.created_with, hashed)):
            dealer = await self.find_for(client, code, may_refuse=False)
            if _is_repeat(dealer.table, terms, names[0]):
                return await resume(dealer, client, 0, token)
        dealer = await self.open_table(terms, names, [hashed])
        dealer.note_arrival(0)
        dealer.admit(client, 0, token)
        dealer.greet(client)

    async def open_table(
        self, terms: Terms, names: list[str], hashes: list[bytes], follows: Table | None = None
    ) -> Dealer:
        """`follows` is the game whose rematch it is. The database says whether a code is free."""
        if self._is_full():
            self._drop_idle(1)
        if self._is_full():
            raise server_full()
        coin = self._toss(terms)
        score, said = (follows.score, follows.said) if follows else ((0, 0), 0)
        for _ in range(CODE_TRIES):
            match = terms.new_match(coin, names)
            table = Table(next(self._store.ids), new_code(), terms, match, hashes, score, said=said)
            try:
                await self._store.add_table(table, follows)
            except NotSaved as failure:
                if not failure.is_clash:
                    raise
            else:
                log.info(
                    "table %d opened, against %s",
                    table.id,
                    "the computer" if terms.has_computer else "a person",
                )
                return self._deal(table)
        raise server_full()

    async def find(self, code: str) -> Dealer:
        if dealer := self.dealers.get(code):
            dealer.last_used = time.monotonic()
            return dealer
        if not is_code(code) or code in self._expiring:
            raise no_such_game()
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        return await asyncio.shield(self._loading[code])

    async def find_for(self, client: Client, code: str, may_refuse: bool) -> Dealer:
        """Loading a stored game counts against the client's address."""
        if code in self.dealers:
            return await self.find(code)
        async with client.lanes.histories.job(may_refuse):
            return await self.find(code)

    async def identify(self, code: str, secret: str, derive: Callable[[bytes], str]) -> tuple[int, bytes]:
        """The seat, and its token's hash, from which `derive` makes the secret. It loads no game."""
        if dealer := self.dealers.get(code):
            hashes = dealer.table.token_hashes
        else:
            hashes = await asyncio.to_thread(self._store.token_hashes, code) if is_code(code) else []
        if not hashes:
            raise no_such_game()
        seat = seat_with(hashes, secret, derive)
        if seat is None:
            raise Refused("bad_token", "That token belongs to no seat of this game.")
        return seat, hashes[seat]

    async def seat_of(self, code: str, token: str) -> int:
        seat, _ = await self.identify(code, token_hash(token).hex(), bytes.hex)
        return seat

    async def sweep_for_ever(self) -> None:
        while True:
            try:
                await self.sweep(time.time(), time.monotonic())
            except (Refused, sqlite3.Error) as error:
                log.warning("could not clear out old tables: %s", error)
            await asyncio.sleep(SWEEP_SECONDS)

    async def sweep(self, now: float, uptime: float, idle_seconds: float = IDLE_SECONDS) -> None:
        """`now` is by the calendar, and `uptime` by a clock that nobody can set."""
        self._drop_idle(idle_seconds)
        overdue = await asyncio.to_thread(self._store.overdue, now)
        unused = [code for code in overdue if code not in self.dealers and code not in self._loading]
        self._overdue_since = {code: self._overdue_since.get(code, uptime) for code in unused}
        self._expiring = {
            code
            for code, since in self._overdue_since.items()
            if not overdue[code] or uptime - since >= GRACE_SECONDS
        }
        try:
            if self._expiring:
                await self._store.delete(self._expiring)
                self.lobby.note_change()
                log.info("%d unjoined or abandoned tables expired", len(self._expiring))
        finally:
            self._expiring = set()

    async def discard(self, dealer: Dealer, follows: Table) -> None:
        """Undo the opening of a rematch at which nobody has sat."""
        self.dealers.pop(dealer.table.code).close()
        await self._store.delete([dealer.table.code], follows)
        self.lobby.note_change()

    def close(self) -> None:
        for dealer in self.dealers.values():
            dealer.close()

    def _terms(self, request: Create) -> Terms:
        if lesson := request.get("lesson"):
            return Terms(standard_mansion(), lesson=lesson)
        opponent = request.get("opponent", "human")
        return Terms(
            self._mansion,
            notebook=request.get("notebook", True),
            clock=request.get("clock"),
            strength=request.get("strength") or (None if opponent == "human" else STRENGTH_OF[opponent]),
            listed=request.get("listed", True),
            lobby=_SHOWN_TO[request.get("lobby", False)],
        )

    def _toss(self, terms: Terms) -> int:
        if terms.lesson:
            return PUPIL_SEAT
        return secrets.randbelow(2) if self._settings.coin is None else self._settings.coin

    async def _load(self, code: str) -> Dealer:
        try:
            table = await asyncio.to_thread(self._store.load, code)
        except Exception as error:
            log.error("a stored game cannot be read: %s", type(error).__name__)  # its text may hold secrets
            raise Refused("unavailable", "That game cannot be read from the server's disk.") from None
        finally:
            del self._loading[code]
        if table is None:
            raise no_such_game()
        return self._deal(table)

    def _is_full(self) -> bool:
        return len(self.dealers) >= self._settings.limits.tables

    def _deal(self, table: Table) -> Dealer:
        if table.code not in self.dealers:
            self.dealers[table.code] = Dealer(table, self._store, self._relist)
        return self.dealers[table.code]

    def _drop_idle(self, seconds: float) -> None:
        before = time.monotonic() - seconds
        for code in [code for code, d in self.dealers.items() if d.last_used <= before and d.is_idle]:
            self.dealers.pop(code).close()

    def _is_host_here(self, code: str) -> bool:
        return code in self.dealers and 0 in self.dealers[code].audience.players

    def _relist(self, dealer: Dealer) -> None:
        table = dealer.table
        if table.terms.lobby:
            self.lobby.note_change()
        is_public = table.terms.listed and not self._settings.password
        if is_public and table.match.is_waiting and not table.match.is_withdrawn and dealer.audience.players:
            self.open_tables[table.code] = table.match.names[0]
        elif self.open_tables.pop(table.code, None) is None:
            return
        self.open_tables_changed.set()
