"""Who is connected to a table, and the frames that they get about its game."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from msgspec.json import encode  # an update is plain data, which this writes fastest
from websockets import State

from revolver_server.allowance import Allowance
from revolver_server.game.projection import WATCHER
from revolver_server.game.steps import Now
from revolver_server.game.table import Table
from revolver_server.tables.clock import Clock
from revolver_shared.wire.messages import Message
from revolver_shared.wire.view import ClockView, PublicView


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
    allowance: Allowance
    seat: int | None


AnyViewer = TypeVar("AnyViewer", bound=Viewer)


class Audience(Generic[AnyViewer]):
    """The players and the watchers who are connected to one table."""

    def __init__(self, table: Table, now: Callable[[], Now]) -> None:
        self.players: dict[int, AnyViewer] = {}
        self.watchers: list[AnyViewer] = []
        self.clock: Clock | None = None  # of a timed table
        self._table, self._now = table, now

    def __bool__(self) -> bool:
        return bool(self.players or self.watchers)

    def add(self, viewer: AnyViewer) -> AnyViewer | None:
        """Adds a viewer, and returns whoever had their seat until now."""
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

    def tell_of_clock(self, but: AnyViewer | None) -> None:
        assert self.clock
        for viewer in (*self.players.values(), *self.watchers):
            if viewer is not but:
                viewer.socket.push({"type": "clock", "clock": self.clock_view(self.clock)})

    def update_all(self, since: int) -> None:
        """Exactly one update each, whatever they may see of `events[since:]`."""
        table, public = self._table, self._public_view()
        for seat, player in self.players.items():
            player.socket.push(encode(table.update(seat, since, public)))
        if self.watchers:
            update = encode(table.update(WATCHER, since, public))
            for watcher in self.watchers:
                watcher.socket.push(update)

    def tell_history(self, viewer: AnyViewer) -> None:
        """One update, with all that the viewer may see of the game so far."""
        viewer.socket.push(encode(self._table.update(viewer.seat, 0, self._public_view())))

    def clock_view(self, clock: Clock) -> ClockView:
        first, second = self._table.strikes
        view: ClockView = {"seconds": clock.seconds, "left": round(clock.left, 1), "strikes": (first, second)}
        if clock.is_held:
            view["stopped"] = True
        return view

    def _public_view(self) -> PublicView:
        table, view = self._table, self._table.public_view()
        if self.clock:
            view["clock"] = self.clock_view(self.clock)
        if days := table.terms.days:
            view["days"] = days
            if table.match.to_act():
                view["time_left"] = table.progress.time_left(days, self._now().uptime)
        return view
