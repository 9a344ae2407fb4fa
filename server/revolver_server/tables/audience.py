"""Who is connected to a table, and the frames that they get about its game."""

from typing import Generic, Protocol, TypeVar

from msgspec.json import encode  # an update is plain data, which this writes fastest
from websockets import State

from revolver_server.game.projection import WATCHER
from revolver_server.game.table import Table
from revolver_server.tables.clock import Clock
from revolver_shared.messages import Message, Update
from revolver_shared.view import ClockView


class Socket(Protocol):
    """All that a table needs of a websocket. Sending and hanging up never wait."""

    @property
    def state(self) -> State: ...

    def push(self, message: Message | bytes) -> None: ...

    def hang_up(self, code: int, reason: str) -> None: ...

    async def answers_within(self, seconds: float) -> bool: ...


class Viewer(Protocol):
    """A player, or a watcher."""

    socket: Socket
    seat: int | None


AnyViewer = TypeVar("AnyViewer", bound=Viewer)


class Audience(Generic[AnyViewer]):
    """The players and the watchers who are connected to one table."""

    def __init__(self, table: Table, clock: Clock | None) -> None:
        self.players: dict[int, AnyViewer] = {}
        self.watchers: list[AnyViewer] = []
        self._table, self._clock = table, clock

    def __bool__(self) -> bool:
        return bool(self.players or self.watchers)

    def add(self, viewer: AnyViewer) -> AnyViewer | None:
        """Returns whoever had that seat until now."""
        if viewer.seat is WATCHER:
            self.watchers.append(viewer)
            return None
        older = self.players.get(viewer.seat)
        self.players[viewer.seat] = viewer
        return older

    def remove(self, viewer: AnyViewer) -> None:
        if viewer.seat is WATCHER:
            self.watchers.remove(viewer)
        else:
            del self.players[viewer.seat]

    def tell_players(self, message: Message) -> None:
        for player in self.players.values():
            player.socket.push(message)

    def tell_presence(self, seat: int, here: bool) -> None:
        for viewer in (*self.players.values(), *self.watchers):
            if viewer.seat != seat:
                viewer.socket.push({"type": "presence", "seat": seat, "here": here})

    def tell_of_clock(self, but: AnyViewer) -> None:
        assert self._clock
        for viewer in (*self.players.values(), *self.watchers):
            if viewer is not but:
                viewer.socket.push({"type": "clock", "clock": self._clock_view(self._clock)})

    def update_all(self, since: int) -> None:
        """Exactly one update each, whatever they may see of `events[since:]`."""
        for seat, player in self.players.items():
            player.socket.push(encode(self.update(seat, since)))
        if self.watchers:
            update = encode(self.update(WATCHER, since))
            for watcher in self.watchers:
                watcher.socket.push(update)

    def update(self, seat: int | None, since: int = 0) -> Update:
        update = self._table.update(seat, since)
        if self._clock:
            update["view"]["clock"] = self._clock_view(self._clock)
        return update

    def _clock_view(self, clock: Clock) -> ClockView:
        first, second = self._table.strikes
        view: ClockView = {"seconds": clock.seconds, "left": round(clock.left, 1), "strikes": (first, second)}
        if clock.is_held:
            view["stopped"] = True
        return view
