"""Who is connected to a table, and the frames that they get about its game."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from revolver_server.game.projection import WATCHER
from revolver_server.game.table import Table
from revolver_server.net.websocket import WebSocket
from revolver_server.tables.clock import Clock
from revolver_shared.events import Event
from revolver_shared.messages import Message, Update
from revolver_shared.protocol import SEAT_TAKEN_OVER

if TYPE_CHECKING:
    from revolver_server.tables.dealer import Dealer

_event_json = lru_cache(maxsize=4096)(Event.to_json)


@dataclass(slots=True, eq=False, repr=False)
class Client:
    """Someone on a websocket. At a table, they have a seat or they watch."""

    websocket: WebSocket
    dealer: "Dealer | None" = None
    seat: int | None = WATCHER
    token: str = ""
    wants_rematch: bool = False

    def leave(self) -> None:
        if self.dealer:
            self.dealer.release(self)


class Audience:
    def __init__(self, table: Table, clock: Clock | None) -> None:
        self.players: dict[int, Client] = {}
        self.watchers: list[Client] = []
        self._table, self._clock = table, clock

    def __bool__(self) -> bool:
        return bool(self.players or self.watchers)

    def add(self, client: Client) -> None:
        if client.seat is WATCHER:
            self.watchers.append(client)
            return
        if older := self.players.get(client.seat):
            older.dealer = None
            older.websocket.hang_up(SEAT_TAKEN_OVER, "This seat was resumed elsewhere.")
        self.players[client.seat] = client

    def remove(self, client: Client) -> None:
        if client.seat is WATCHER:
            self.watchers.remove(client)
        else:
            del self.players[client.seat]

    def tell_players(self, message: Message) -> None:
        for player in self.players.values():
            player.websocket.push(message)

    def tell_presence(self, seat: int, here: bool) -> None:
        for client in (*self.players.values(), *self.watchers):
            if client.seat != seat:
                client.websocket.push({"type": "presence", "seat": seat, "here": here})

    def update_all(self, since: int) -> None:
        """Exactly one update each, whatever they may see of `events[since:]`."""
        for seat, player in self.players.items():
            player.websocket.push(self.update(seat, since))
        if self.watchers:
            update = self.update(WATCHER, since)
            for watcher in self.watchers:
                watcher.websocket.push(update)

    def update(self, viewer: int | None, since: int = 0) -> Update:
        match, clock = self._table.match, self._clock
        view = match.watcher_view() if viewer is WATCHER else match.view(viewer)
        if clock:
            view["clock"] = {
                "seconds": clock.seconds,
                "left": round(clock.left, 1),
                "strikes": (self._table.strikes[0], self._table.strikes[1]),
            }
        events = list(map(_event_json, match.history(viewer, since)))
        return {"type": "update", "seq": match.game.seq, "events": events, "view": view}
