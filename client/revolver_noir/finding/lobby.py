"""A server's lobby: its tables are offered, and kept current until one is chosen."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Listing, TypedCode
from revolver_client.net.connection import Connection, refusal_code
from revolver_client.net.dialling import MAY_PASS
from revolver_client.net.feed import Feed
from revolver_client.net.links import Invitation
from revolver_client.net.nearby import Announcement, Nearby
from revolver_client.net.racing import first_of
from revolver_client.net.session import Session, waits_between_tries
from revolver_client.plain.menus import line_of
from revolver_noir.finding.lobby_list import LobbyList, Offer
from revolver_noir.seating.context import Context, Purpose
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.network import is_loopback, reachable_addresses
from revolver_shared.text import as_code
from revolver_shared.wire.messages import Tables

LISTEN_SECONDS = 1.0  # for mDNS, before a list is first shown
PATIENT_SECONDS = 3.0  # for a lossy network, where there is no list to refresh
GRACE_SECONDS = 0.25  # after the first answer, for the others

_TOO_LATE = {
    "game_full": "lobby.taken",
    "no_such_game": "lobby.gone",
    "table_removed": "player.table_removed",
}


class Lobby:
    """What mDNS announces at the address is offered too: a table may be listed there and not in the lobby."""

    def __init__(self, context: Context, address: Address, purpose: Purpose, nearby: Nearby | None) -> None:
        self._context, self._front, self._say = context, context.front, context.front.say
        self._address, self._purpose, self._nearby = address, purpose, nearby
        self._feed: Feed[Tables] | None = None
        self._trouble: Failure | None = None  # why the server could not be reached at all

    @property
    def _tables(self) -> Tables | None:
        return self._feed.latest if self._feed else None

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
            shown = self._new_list()
            key, note = await self._follow(shown, note), ""
            if key is None:
                return None
            try:
                place = await self._place_at(key, shown)
                if isinstance(place, Session) and place.greeting["type"] == "watching":
                    await self._watch(place)
                elif place:
                    return place
            except Failure as failure:
                cause = str(refusal_code(failure) or failure.cause)
                if cause not in _TOO_LATE:
                    raise
                note = self._say(_TOO_LATE[cause]) if shown.offer(key) else self._say.failure(failure)

    async def _place_at(self, key: str, shown: LobbyList) -> Session | SavedSeat | None:
        if isinstance(key, TypedCode):
            return await self._at_typed(key)
        if key == "t":
            return await self._ask_for_code()
        return await self._take(offer) if (offer := shown.offer(key)) else None

    async def _watch(self, session: Session) -> None:
        """A watcher who leaves the game is back at the list."""
        self._hang_up()
        self._context.preferences.remember(server=str(self._address))
        await self._context.play(session)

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

    async def _follow(self, shown: LobbyList, note: str) -> str | None:
        """Ends as if a refresh was asked for when the server must be met afresh."""
        listing = Listing(code_question=self._say("ask.code", address=self._address))

        def update() -> None:
            self._update(shown)
            trouble = self._feed.trouble if self._feed else self._trouble
            notes = note, self._say.failure(trouble) if trouble else ""
            listing.change(shown.choices(), "\n".join(filter(None, notes)))

        async def keep_current() -> str:
            from_server = self._feed.keep_current(update) if self._feed else self._until_reached()
            await first_of(from_server, self._follow_announcements(update))
            return "r"

        update()
        return await first_of(self._front.follow(listing), keep_current())

    async def _until_reached(self) -> None:
        for wait in waits_between_tries():
            await asyncio.sleep(wait)
            with suppress(Failure), await Connection.dial(self._address):
                return

    async def _follow_announcements(self, on_change: Callable[[], None]) -> None:
        while self._nearby:
            await self._nearby.wait_for(partial(self._differs_from, self._announced()), None)
            on_change()
        await asyncio.Future()

    def _differs_from(self, announced: list[Announcement]) -> bool:
        return self._announced() != announced

    async def _connect_if_possible(self) -> None:
        self._front.tell(self._say("lobby.asking", address=self._address))
        try:
            await self._connect()
        except Failure as failure:
            if failure.cause not in MAY_PASS:
                raise
            self._trouble = failure

    async def _connect(self) -> None:
        async def ask(connection: Connection, password: str | None) -> Feed[Tables]:
            return await Feed(
                connection, Tables, {"type": "tables", "password": password, "follow": True}
            ).open()

        self._hang_up()
        self._trouble = None
        self._feed = await self._context.admission().call_on(self._address, ask)

    def _hang_up(self) -> None:
        if self._feed:
            self._feed.close()
            self._feed = None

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
        connection = self._feed.connection if self._feed else None
        server_id, own_id = (connection.server_id, connection.player_id) if connection else ("", "")
        shown.update(self._tables, self._announced(), server_id, own_id)

    async def _ask_for_code(self) -> Session | None:
        typed = await self._front.ask(self._say("ask.code", address=self._address))
        return await self._at_typed(typed) if typed else None

    async def _at_typed(self, typed: str) -> Session:
        """An invitation may be pasted whole."""
        if invitation := Invitation.find(typed):
            self._address = invitation.address
        return await self._at(invitation.code if invitation else as_code(typed), self._purpose)

    async def _take(self, offer: Offer) -> Session | SavedSeat:
        return offer.own or await self._at(offer.code, "watch" if offer.is_played else self._purpose)

    async def _at(self, code: str, purpose: Purpose) -> Session:
        return await self._context.sit_down([self._address], self._context.request(purpose, code))


def _is_at(table: Announcement, address: Address) -> bool:
    hosts = reachable_addresses() if is_loopback(address.host) else [address.host]
    return any(each.host in hosts and each.port == address.port for each in table.addresses)
