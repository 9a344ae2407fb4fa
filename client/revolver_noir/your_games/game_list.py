"""The games of everyone in this home, on every server. It is there at once, and filled in as they answer."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, Self

from revolver_client.files import saved_players, saved_seats
from revolver_client.files.preferences import Preferences
from revolver_client.files.replay_names import has_replay
from revolver_client.files.saved_players import SavedPlayer
from revolver_client.files.saved_seats import SavedSeat, Seen
from revolver_noir.your_games.game_row import GameRow, in_order
from revolver_noir.your_games.report import Report
from revolver_shared.failure import Failure

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_shared.wire.players import GameEntry

MINUTE = 60  # the least unit in which a row tells a time
MOST_ADDRESSES = 20  # that are followed although no game is known to be going on there

# Whether the player is looking at the list, is about to have a game chosen from it, or neither.
Attention = Literal["on_the_list", "choosing", "elsewhere"]


class GameList:
    """Each player's list is pushed on a line of its own. A seat with no player is asked about once."""

    def __init__(self, preferences: Preferences, is_live: bool = False) -> None:
        """A list that `is_live` is kept current. Any other is filled in once at each `refresh`."""
        self.attention: Attention = "elsewhere"
        self.being_entered = ""  # the code of a game whose seat this terminal has yet to hold
        self._preferences, self._is_live = preferences, is_live
        self._reports: dict[str, Report] = {}  # by a player's id, or by the URL of seats that have none
        self._tasks: dict[str, asyncio.Task[None]] = {}  # likewise
        self._listeners: list[Callable[[], None]] = []

    async def __aenter__(self) -> Self:
        self._tasks["the clock"] = asyncio.create_task(self._tell_of_passing_time())
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks.values():
            task.cancel()
        for task in list(self._tasks.values()):
            await asyncio.wait([task])
            if not task.cancelled():
                task.result()

    @contextmanager
    def followed(self, on_change: Callable[[], None]) -> Iterator[None]:
        self._listeners.append(on_change)
        try:
            yield
        finally:
            self._listeners.remove(on_change)

    @contextmanager
    def attended(self, attention: Attention) -> Iterator[None]:
        self.attention = attention
        try:
            yield
        finally:
            self.attention = "elsewhere"

    def note_seated(self) -> None:
        self.being_entered = ""
        self._tell_listeners()

    def refresh(self, only_at: str | None = None) -> None:
        """Open the lines that are not open, and ask about the other seats. `only_at` is a server's id."""
        self._open_lines(only_at)
        urls = {seat.url for seat in _seats_to_peek_at() if only_at in (None, seat.server)}
        for url in urls - self._running():
            self._start(url, self._look_in(url))

    async def settled(self, seconds: float | None = None, unless_silent: bool = False) -> None:
        """Wait until the files are true to every answer, or only to those that have begun to come."""

        def awaited() -> Iterator[Report]:
            unsettled = (report for report in self._reports.values() if not report.is_settled.is_set())
            return (report for report in unsettled if not (unless_silent and report.contact == "asking"))

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while report := next(awaited(), None):
                    await report.is_settled.wait()

    @property
    def replays_fetched(self) -> int:
        return sum(report.replays_fetched for report in self._reports.values())

    @property
    def players(self) -> list[tuple[SavedPlayer, Report]]:
        """Those who are being followed."""
        players = saved_players.by_id()
        return [
            (player, self._reports[player.id]) for player in players.values() if player.id in self._reports
        ]

    @property
    def rows(self) -> list[GameRow]:
        """One for each seat that is worth showing, the most urgent first."""
        players = saved_players.by_id()
        saved = [self._saved_row(seat, players.get(seat.player)) for seat in saved_seats.seats_to_list()]
        rows = [*saved, *self._unsaved_rows(saved)]
        worst_first = sorted(
            rows, key=lambda row: (bool(row.seat.token), row.code == row.seat.code, row.seat.saved_at)
        )
        best = {row.identity: row for row in worst_first}
        is_shared = len({player.called for player in players.values()}) > 1
        return in_order([replace(row, is_home_shared=is_shared) for row in rows if best[row.identity] is row])

    def seats_at(self, code: str) -> list[SavedSeat]:
        """The players' seats in that game, whether or not it is worth a row."""
        return [row.seat for row in self._unsaved_rows([]) if row.code == code]

    def _saved_row(self, seat: SavedSeat, player: SavedPlayer | None) -> GameRow:
        has_ended = seat.is_finished or has_replay(seat.code)
        report = self._reports.get(player.id if player else seat.url)
        if seat.is_joining or not report or (seat.embedded and not (player and saved_seats.is_held(seat))):
            return GameRow(seat, player, has_ended=has_ended)
        entry = report.entries.get((seat.code, seat.seat or 0)) or report.peeks.get(seat.token)
        return GameRow(seat, player, entry and report.as_of_now(entry), report.contact, has_ended)

    def _unsaved_rows(self, saved: list[GameRow]) -> Iterator[GameRow]:
        """Games that this device has not opened: challenges, rematches, and those of other devices."""
        before = {row.entry["next_code"]: row.seat for row in saved if row.entry and "next_code" in row.entry}
        for player, report in self.players:
            for entry in report.entries.values():
                if entry["code"] not in player.forgotten:
                    yield _unsaved_row(player, report.as_of_now(entry), before.get(entry["code"]))

    def _open_lines(self, only_at: str | None) -> None:
        for player in _players_to_follow():
            report = self._reports.get(player.id)
            is_open = player.id in self._running() and report and report.contact in ("asking", "answered")
            if only_at in (None, player.server) and not is_open:
                self._start(player.id, self._follow(player))

    def _running(self) -> set[str]:
        return {name for name, task in self._tasks.items() if not task.done()}

    def _start(self, name: str, work: Coroutine[None, None, None]) -> None:
        if name in self._tasks:
            self._tasks[name].cancel()
        self._reports[name] = report = Report(self._tell_listeners, self._is_live)
        self._tasks[name] = asyncio.create_task(work)
        self._tasks[name].add_done_callback(lambda _: report.is_settled.set())

    async def _follow(self, player: SavedPlayer) -> None:
        from revolver_noir.your_games.player_line import PlayerLine  # once the menu has been drawn

        await PlayerLine(player, self._reports[player.id]).keep_open()

    async def _look_in(self, url: str) -> None:
        from revolver_noir.your_games.peeking import look_in

        seats = [seat for seat in _seats_to_peek_at() if seat.url == url]

        def follow_their_player() -> None:
            self._open_lines(seats[0].server or None)

        await look_in(url, seats, self._preferences.name, self._reports[url], follow_their_player)

    async def _tell_of_passing_time(self) -> None:
        while True:
            await asyncio.sleep(MINUTE)
            self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in list(self._listeners):
            listener()


def _unsaved_row(player: SavedPlayer, entry: "GameEntry", earlier: SavedSeat | None) -> GameRow:
    """`earlier` is the seat in the game before, if this is its rematch. What was read there stays read."""
    is_over = entry["phase"] == "over"
    said_before = earlier.seen.said if earlier and earlier.seen else 0
    seat = SavedSeat(
        entry["code"],
        "",
        player.url,
        player.server,
        is_practice="strength" in entry,
        seen=Seen(said=entry.get("said", 0) if is_over else said_before),
        is_finished=is_over,
        seat=entry["seat"],
        player=player.id,
    )
    return GameRow(seat, player, entry, "answered", is_new_rematch=bool(earlier and not is_over))


def _players_to_follow() -> list[SavedPlayer]:
    """Each friend's `host` is a new server at the old address, so only the latest at an address is tried."""
    seats = saved_seats.seats_to_list()
    reachable = [seat for seat in seats if not seat.embedded or saved_seats.is_held(seat)]
    playing = {seat.player for seat in reachable if not seat.is_finished or seat.embedded}
    players = saved_players.by_id()
    latest: dict[str, str] = {}
    for player in sorted(players.values(), key=lambda player: -player.used_at):
        if len(latest) < MOST_ADDRESSES and not player.is_own_server:
            latest.setdefault(player.url, player.server)
    return [each for each in players.values() if each.id in playing or latest.get(each.url) == each.server]


def _seats_to_peek_at() -> list[SavedSeat]:
    """Those of no player. One that is too old to be listed is asked about until its name is known."""
    seats = saved_seats.seats_to_list()
    with suppress(Failure):
        seats += [
            seat for seat in saved_seats.every_seat() if not (seat.name or seat.is_gone or seat in seats)
        ]
    players = saved_players.by_id()
    return [seat for seat in seats if not (seat.player in players or seat.embedded or seat.is_joining)]
