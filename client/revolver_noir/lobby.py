"""A server's lobby: its tables are offered, and kept current until one is chosen."""

import asyncio
from contextlib import suppress

from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Listing, TypedCode
from revolver_client.net.address import Address, refuse_private_links
from revolver_client.net.connection import Connection, refusal_code
from revolver_client.net.dialling import MAY_PASS
from revolver_client.net.lobby import LobbyLine
from revolver_client.net.nearby import Announcement, Nearby
from revolver_client.net.racing import race
from revolver_client.net.session import Session
from revolver_client.plain.menus import line_of
from revolver_noir.context import Context, Purpose
from revolver_noir.lobby_list import LobbyList, Offer
from revolver_shared.failure import Failure
from revolver_shared.messages import Tables
from revolver_shared.network import is_loopback, reachable_addresses
from revolver_shared.text import as_code

POLL_SECONDS = 2.0
LISTEN_SECONDS = 1.0  # for mDNS, before a list is first shown
PATIENT_SECONDS = 3.0  # for a lossy network, where there is no list to refresh
GRACE_SECONDS = 0.25  # after the first answer, for the others

_TOO_LATE = {"game_full": "lobby.taken", "no_such_game": "lobby.gone"}


class Lobby:
    """What mDNS announces at the address is offered too: a table may be listed there and not in the lobby."""

    def __init__(self, context: Context, address: Address, purpose: Purpose, nearby: Nearby | None) -> None:
        self._context, self._front, self._say = context, context.front, context.front.say
        self._address, self._purpose, self._nearby = address, purpose, nearby
        self._line: LobbyLine | None = None
        self._tables: Tables | None = None  # None too from a server that has no lobby
        self._trouble: Failure | None = None  # why the server does not answer just now

    async def enter(self) -> Session | SavedSeat | None:
        """A table of the player's own is not joined: its seat is returned."""
        try:
            return await (self._choose() if self._front.is_interactive else self._take_lone())
        finally:
            self._hang_up()

    async def _choose(self) -> Session | SavedSeat | None:
        note = ""
        while True:
            await self._connect_if_possible()
            if not (self._tables or self._trouble):
                await self._listen(LISTEN_SECONDS)
                if len(self._announced()) < 2:
                    return await self._without_lobby()
            shown = self._new_list()
            key, note = await self._follow(shown, note), ""
            if key is None:
                return None
            if isinstance(key, TypedCode):
                return await self._at_typed(key)
            if key == "t" and (session := await self._ask_for_code()):
                return session
            if offer := shown.offer(key):
                try:
                    return await self._take(offer)
                except Failure as failure:
                    if (refusal := str(refusal_code(failure))) not in _TOO_LATE:
                        raise
                    note = self._say(_TOO_LATE[refusal])

    async def _take_lone(self) -> Session | SavedSeat:
        await self._connect()
        is_empty = not (self._tables and (self._tables["open"] or self._tables["playing"]))
        await self._listen(PATIENT_SECONDS if is_empty else LISTEN_SECONDS)
        shown = self._new_list()
        self._update(shown)
        if len(offers := shown.likeliest()) == 1:
            return await self._take(offers[0])
        for offer in offers:
            self._front.tell(f"{offer.code}  {line_of(self._say, offer.choice)}")
        if offers:
            raise Failure("many_in_lobby", purpose=self._purpose, address=self._address)
        raise Failure("code_needed" if self._purpose == "join" else "nothing_to_watch")

    async def _without_lobby(self) -> Session | None:
        if announced := self._announced():
            return await self._at(announced[0].code, self._purpose)
        return await self._ask_for_code(self._say("lobby.lacking"))

    async def _follow(self, shown: LobbyList, note: str) -> str | None:
        """Ends as if a refresh was asked for when the server must be met afresh."""
        listing = Listing(code_question=self._say("ask.code", address=self._address))

        def update() -> None:
            self._update(shown)
            notes = note, self._say.failure(self._trouble) if self._trouble else ""
            listing.change(shown.choices(), "\n".join(filter(None, notes)))

        async def keep_current() -> None:
            while await self._poll():
                update()

        update()
        picking, polling = await race(self._front.follow(listing), keep_current())
        return picking.result() if picking.done() else polling.result() or "r"

    async def _poll(self) -> bool:
        """False when there may be a password to ask for: each wrong one counts as a guess."""
        await asyncio.sleep(POLL_SECONDS)
        try:
            if not self._line:
                (await Connection.dial(self._address)).cut()
                return False
            self._tables, self._trouble = await self._line.tables_again(), None
        except Failure as failure:
            self._trouble = failure
            return refusal_code(failure) != "wrong_password"
        return True

    async def _connect_if_possible(self) -> None:
        self._front.tell(self._say("lobby.asking", address=self._address))
        try:
            await self._connect()
        except Failure as failure:
            if failure.cause not in MAY_PASS:
                raise
            self._trouble = failure

    async def _connect(self) -> None:
        async def attempt(connection: Connection, password: str | None) -> None:
            line = LobbyLine(connection, password)
            self._tables = await line.tables()
            self._line = line

        self._hang_up()
        self._tables = self._trouble = None
        await self._context.seating().admitted(await Connection.dial(self._address), attempt)

    def _hang_up(self) -> None:
        if self._line:
            self._line.close()
            self._line = None

    async def _listen(self, seconds: float) -> None:
        if self._nearby:
            await self._nearby.wait_for(self._announced, seconds)
            await asyncio.sleep(GRACE_SECONDS if self._announced() else 0)

    def _announced(self) -> list[Announcement]:
        return (
            [table for table in self._nearby.tables if _is_at(table, self._address)] if self._nearby else []
        )

    def _new_list(self) -> LobbyList:
        options = self._context.options
        name = options.name if "name" in options.typed else None
        return LobbyList(self._say, self._purpose, self._address, name)

    def _update(self, shown: LobbyList) -> None:
        shown.update(self._tables, self._announced(), self._line.server_id if self._line else "")

    async def _ask_for_code(self, preface: str = "") -> Session | None:
        typed = await self._front.ask(f"{preface} {self._say('ask.code', address=self._address)}".strip())
        return await self._at_typed(typed) if typed else None

    async def _at_typed(self, typed: str) -> Session:
        """An invitation may be pasted whole."""
        refuse_private_links(typed)
        page, _, code = typed.strip("\"'<> ").rpartition("#")
        with suppress(Failure):
            self._address = Address.parse(page)
        return await self._at(as_code(code), self._purpose)

    async def _take(self, offer: Offer) -> Session | SavedSeat:
        return offer.own or await self._at(offer.code, "watch" if offer.is_played else self._purpose)

    async def _at(self, code: str, purpose: Purpose) -> Session:
        return await self._context.sit_down([self._address], self._context.request(purpose, code))


def _is_at(table: Announcement, address: Address) -> bool:
    hosts = reachable_addresses() if is_loopback(address.host) else [address.host]
    return any(each.host in hosts and each.port == address.port for each in table.addresses)
