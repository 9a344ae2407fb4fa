"""A lobby as a list to choose from. A table keeps its key and its place, even once it has closed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Choice, Keys
from revolver_client.language.words import Words
from revolver_client.net.nearby import Announcement
from revolver_noir.seating.context import Purpose
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.messages import OpenTable, PlayedTable, Tables

MOST_CLOSED = 5  # that stay in sight


class Offer(NamedTuple):
    """A table to join, or a game to watch."""

    code: str
    is_played: bool
    choice: Choice  # without its key
    own: SavedSeat | None = None  # to be resumed instead

    @property
    def name(self) -> str:
        """A table that has been joined is another offer than it was, so that its key does not watch."""
        return f"{self.code} {self.is_played}"


class LobbyList:
    """The lobby, for as long as it is on show."""

    def __init__(self, say: Words, purpose: Purpose, address: Address, name: str | None) -> None:
        """`name` is one that was given for this visit. A table opened under another is a housemate's."""
        self._say, self._purpose, self._address, self._name = say, purpose, address, name
        self._keys = Keys()
        self._offers: dict[str, Offer] = {}  # by name, in the order in which they were first seen
        self._has_answered = self._is_cut_short = False
        self._seats: list[SavedSeat] = []
        self._saved: set[str] = set()  # the codes of all this home's seats
        with suppress(Failure):  # one that another terminal holds may be a housemate's
            seats = saved_seats.saved_seats() if purpose == "join" else []
            self._saved = {seat.code for seat in seats}
            self._seats = [seat for seat in seats if not (seat.is_joining or saved_seats.is_held(seat))]

    def update(
        self, tables: Tables | None, announced: Sequence[Announcement], server_id: str, own_id: str
    ) -> None:
        own = {seat.code: seat for seat in self._seats if self._is_here(seat, server_id)}
        for table in tables["open"] if tables else ():
            code = table["code"]
            is_from_another_device = table.get("player") == own_id and code not in self._saved
            if self._name and self._name != table["name"]:
                own.pop(code, None)
            elif self._purpose == "join" and is_from_another_device:
                own[code] = SavedSeat(code, "", self._address.url, server_id, seat=0, player=own_id)
        listed = {
            offer.name: self._as_own(offer, own[offer.code]) if offer.code in own else offer
            for offer in self._listed(tables, announced)
        }
        closed = [name for name in self._offers if name not in listed]
        for name in closed[:-MOST_CLOSED]:
            del self._offers[name]
        self._offers |= {name: self._as_closed(self._offers[name]) for name in closed[-MOST_CLOSED:]} | listed
        self._has_answered, self._is_cut_short = bool(tables), bool(tables and tables.get("more"))

    def offer(self, key: str) -> Offer | None:
        return self._offers.get(self._keys.thing(key))

    def likeliest(self) -> list[Offer]:
        """What a script may mean. It returns to its own table, or watches a waiting one, as a last resort."""
        waiting, played = self._section(is_played=False), self._section(is_played=True)
        if self._purpose == "watch":
            return played or waiting
        return [offer for offer in waiting if not offer.own] or waiting

    def choices(self) -> list[Choice]:
        say, choices = self._say, list[Choice]()
        for is_played in (True, False) if self._purpose == "watch" else (False, True):
            title, none = (
                ("lobby.playing", "lobby.none_playing") if is_played else ("lobby.title", "lobby.none")
            )
            offers = self._section(is_played)
            if offers or (self._has_answered and not choices):
                choices.append(Choice(label=say(title if offers else none)))
                choices += [offer.choice._replace(key=self._keys.of(offer.name)) for offer in offers]
                choices.append(Choice())
        if self._is_cut_short:
            choices.append(Choice(label=say("lobby.more")))
        return [*choices, Choice("t", say("menu.type_code")), Choice("r", say("menu.refresh"))]

    def _section(self, is_played: bool) -> list[Offer]:
        return [offer for offer in self._offers.values() if offer.is_played == is_played]

    def _is_here(self, seat: SavedSeat, server_id: str) -> bool:
        return seat.server == server_id if seat.server and server_id else seat.url == self._address.url

    def _listed(self, tables: Tables | None, announced: Sequence[Announcement]) -> Iterator[Offer]:
        say = self._say
        waiting, played = (tables["open"], tables["playing"]) if tables else ((), ())
        for table in waiting:
            state = say("lobby.host_here" if table["here"] else "lobby.host_away")
            aside = say.join([*self._terms(table), say.age(table["age"])])
            label = say("lobby.table", name=table["name"])
            yield Offer(table["code"], False, Choice("", label, None, state, aside, table["here"]))
        in_lobby = {table["code"] for table in waiting} | {game["code"] for game in played}
        for heard in announced:
            if heard.code not in in_lobby:
                label = say("lobby.table", name=heard.host)
                yield Offer(heard.code, False, Choice(label=label, state=heard.code))
        for game in played:
            first, second = game["names"]
            if strength := game.get("strength"):
                second = say("games.computer", level=say(f"level.{strength}"))
            label = say("lobby.game", first=first, second=second)
            yield Offer(game["code"], True, Choice(label=label, state=say.join(self._terms(game))))

    def _terms(self, table: OpenTable | PlayedTable) -> Iterator[str]:
        say, clock = self._say, table["clock"]
        if "days" in table:
            yield say("days.short", time=say.days(table["days"]))
        else:
            yield say("lobby.timed", time=say.duration(clock)) if clock else say("lobby.no_clock")
        if not table["notebook"]:
            yield say("lobby.no_notebook")

    def _as_own(self, offer: Offer, seat: SavedSeat) -> Offer:
        return offer._replace(
            own=seat, choice=offer.choice._replace(state=self._say("lobby.yours"), is_urgent=False)
        )

    def _as_closed(self, offer: Offer) -> Offer:
        return offer._replace(choice=Choice(label=offer.choice.label, state=self._say("lobby.closed")))
