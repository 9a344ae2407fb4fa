"""Comes to someone else's table. What was not typed is found, or asked."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Choice, pick_from
from revolver_client.net.connection import refusal_code
from revolver_client.net.links import Invitation, is_like_code
from revolver_client.net.nearby import Announcement, Nearby, listening
from revolver_client.net.racing import race
from revolver_client.net.session import Session
from revolver_noir.finding.lobby import GRACE_SECONDS, LISTEN_SECONDS, PATIENT_SECONDS, Lobby
from revolver_noir.seating.admission import Approach
from revolver_noir.seating.context import Context, Purpose
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.text import as_code
from revolver_shared.wire.protocol import is_code

MOST_SERVERS = 8  # that are tried for a code

# Failures after which a server may well have the table.
_OBSTACLES = ("busy", "hung_up", "bad_proxy", "proxy_down", "proxy_silent", "proxy_refused", "older_server")


class TableFinder:
    """Finds one table, to join it or to watch it."""

    def __init__(self, context: Context, purpose: Purpose) -> None:
        self._context, self._front, self._say = context, context.front, context.front.say
        self._purpose = purpose
        self._obstacle: Failure | None = None  # that kept a server from being asked for the code
        self._locked: list[Address] = []  # they want a password before they tell if they have the code

    async def run(self) -> SavedSeat | None:
        """Returns the seat to resume, if the table that was chosen is the player's own."""
        options = self._context.options
        found = await self._sit([word for word in (options.address, options.code) if word])
        if not isinstance(found, Session):
            return found
        self._context.preferences.remember(server=str(found.connection.address))
        await self._context.play(found)
        return None

    async def _sit(self, typed: Sequence[str]) -> Session | SavedSeat | None:
        if invitation := Invitation.find(" ".join(typed)):
            return await self._at(invitation.address, invitation.code)
        if len(typed) == 2:
            address, code = typed[::-1] if is_like_code(typed[0]) and not is_like_code(typed[1]) else typed
            return await self._at(Address.parse(address), code)
        async with listening(not self._context.options.no_discovery) as nearby:
            if not typed:
                return await self._from_list(nearby)
            if not is_like_code(typed[0]):
                return await self._from_lobby(nearby, Address.parse(typed[0]))
            if session := await self._by_code(nearby, as_code(typed[0])):
                return session
            if self._locked:
                return await self._at_locked(as_code(typed[0]))
            if await _is_a_host(typed[0]):
                return await self._from_lobby(nearby, Address.parse(typed[0]))
            raise self._obstacle or Failure("code_not_found", code=as_code(typed[0]))

    async def _at(self, named: Address, code: str) -> Session:
        return await self._context.sit_down([named], self._context.request(self._purpose, as_code(code)))

    async def _at_found(self, addresses: Sequence[Address], code: str, approach: Approach) -> Session:
        return await self._context.sit_down(addresses, self._context.request(self._purpose, code), approach)

    async def _from_lobby(self, nearby: Nearby | None, address: Address) -> Session | SavedSeat | None:
        return await Lobby(self._context, address, self._purpose, nearby).enter()

    async def _by_code(self, nearby: Nearby | None, code: str) -> Session | None:
        """The server that lists it, or else each server nearby, and the last one used."""
        if not is_code(code):
            return None
        servers: list[tuple[Address, ...]] = []
        listed: list[Announcement] = []
        if nearby:
            self._front.tell(self._say("nearby.looking"))
            await nearby.wait_for(lambda: nearby.servers, PATIENT_SECONDS)
            await nearby.wait_for(
                lambda: any(table.code == code for table in nearby.tables), 2 * GRACE_SECONDS
            )
            listed = [table for table in nearby.tables if table.code == code]
            servers = [each.addresses for each in listed or nearby.servers][:MOST_SERVERS]
        likely = [table.addresses for table in listed]
        with suppress(Failure):  # there is none, or it is no address
            servers.append((Address.parse(self._context.preferences.server),))
            likely.append(servers[-1])
        refusal = None
        for addresses in servers:
            try:
                return await self._at_found(addresses, code, "likely" if addresses in likely else "found")
            except Failure as failure:
                if failure.cause in ("join_unanswered", "unreadable_frame"):  # the seat may be taken there
                    raise
                is_listed_there = any(table.addresses == addresses for table in listed)
                if failure.cause in _OBSTACLES or (is_listed_there and not refusal_code(failure)):
                    self._obstacle = self._obstacle or failure
                if refusal_code(failure) == "wrong_password":
                    self._locked.append(cast(Address, failure.facts["address"]))
                elif refusal_code(failure) not in (None, "no_such_game"):
                    refusal = failure
        if refusal:
            raise refusal
        return None

    async def _at_locked(self, code: str) -> Session | None:
        """Any machine nearby can ask for a password, so the player says which one is to have it."""
        addresses = list(dict.fromkeys(self._locked))
        if not self._front.is_interactive:
            listed = self._say.join(map(str, addresses))
            raise Failure("password_needs_address", addresses=listed, purpose=self._purpose, code=code)
        place = await pick_from(self._front, self._say("nearby.locked", code=code), [*map(str, addresses)])
        return None if place is None else await self._at_found([addresses[place]], code, "picked")

    async def _from_list(self, nearby: Nearby | None) -> Session | SavedSeat | None:
        def tables() -> list[Announcement]:
            return nearby.tables if nearby else []

        if nearby:
            self._front.tell(self._say("nearby.looking"))
            await nearby.wait_for(tables, LISTEN_SECONDS if self._front.is_interactive else PATIENT_SECONDS)
            await asyncio.sleep(GRACE_SECONDS if tables() else 0)
        if not self._front.is_interactive:
            if len(tables()) == 1:
                return await self._at_found(tables()[0].addresses, tables()[0].code, "found")
            for table in tables():
                self._front.tell(self._label(table))
            raise Failure("many_tables" if tables() else "no_tables")
        shown: list[Announcement] = []

        def newcomers() -> list[Announcement]:
            return [table for table in tables() if table not in shown][: 9 - len(shown)]

        while nearby:
            shown.extend(newcomers())  # they go last, so that no key changes its meaning
            picking, _ = await race(self._pick(shown), nearby.wait_for(newcomers, None))
            if picking.done():
                if (key := picking.result()) == "t":
                    break
                if key == "o":
                    return await self._from_lobby(nearby, Address.parse(self._context.preferences.server))
                chosen = shown[int(key) - 1] if key else None
                return await self._at_found(chosen.addresses, chosen.code, "picked") if chosen else None
        return await self._from_typing()

    async def _pick(self, tables: Sequence[Announcement]) -> str | None:
        choices = [Choice(str(number), self._label(table)) for number, table in enumerate(tables, 1)]
        if server := self._context.preferences.server:
            choices.append(Choice("o", self._say("menu.lobby", address=server)))
        title = self._say("nearby.tables" if tables else "nearby.none_yet")
        return await self._front.pick(title, [*choices, Choice("t", self._say("nearby.type"))])

    async def _from_typing(self) -> Session | SavedSeat | None:
        answer = await self._front.ask(self._say("ask.address"), self._context.preferences.server)
        if invitation := Invitation.find(answer or ""):
            return await self._at(invitation.address, invitation.code)
        words = (answer or "").split()
        pasted_whole = [at for at, word in enumerate(words) if word.lower() in ("join", "watch")]
        words = words[pasted_whole[0] + 1 :] if pasted_whole else words
        return await self._sit(words[:2]) if words else None

    def _label(self, table: Announcement) -> str:
        return self._say("nearby.table", name=table.host, code=table.code, address=table.addresses[0])


async def _is_a_host(name: str) -> bool:
    try:
        async with asyncio.timeout(2):
            return bool(await asyncio.get_running_loop().getaddrinfo(name, None))
    except (OSError, UnicodeError):
        return False
