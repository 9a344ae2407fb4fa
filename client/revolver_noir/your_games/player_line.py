"""A connection that stays open for one player, on which the server pushes their games."""

import asyncio
from contextlib import suppress

from revolver_client.files import saved_players, saved_seats, seat_life
from revolver_client.files.replay_names import files_of
from revolver_client.files.saved_players import SavedPlayer
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.net.connection import Connection
from revolver_client.net.session import waits_between_tries
from revolver_noir.players import keys
from revolver_noir.your_games.catching_up import (
    fetch_replay,
    missing_from_record,
    older_games,
    undo_if_going_on,
)
from revolver_noir.your_games.peeking import peek_at
from revolver_noir.your_games.report import Report
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.players import GameEntry, Games

LONGEST_WAIT = 30.0  # seconds, between tries at a server that is away


class PlayerLine:
    """Fills in the report, and keeps the player's seats and record true to it."""

    def __init__(self, player: SavedPlayer, report: Report) -> None:
        self._player, self._report = player, report
        self._waits = waits_between_tries(LONGEST_WAIT)
        self._checked: set[tuple[object, ...]] = set()  # against the record, on this connection
        self._peeked: set[str] = set()  # tokens, likewise

    async def keep_open(self) -> None:
        """For a live report: until it is cancelled, or the server turns out not to know the key."""
        while True:
            self._player = saved_players.with_id(self._player.id) or self._player
            try:
                address = Address.parse(self._player.url)
                with await Connection.dial(address, self._report.patience) as connection:
                    return await self._follow(connection.only_to(self._player.server))
            except Failure as failure:
                self._report.failed(failure)
            if not self._report.is_live:
                return
            await asyncio.sleep(next(self._waits))

    async def _follow(self, connection: Connection) -> None:
        report, self._checked, self._peeked = self._report, set(), set()
        if not await keys.sign_in(connection, self._player):
            await peek_at(connection, self._seats(), report)
            report.answered()
            return report.settle()
        self._waits = waits_between_tries(LONGEST_WAIT)
        while True:
            while connection.games and connection.games is not report.games:  # more may come meanwhile
                report.is_settled.clear()
                await self._take_in(connection, connection.games)
            report.settle()
            if not report.is_live:
                return
            await connection.next_pushed(Games)

    async def _take_in(self, connection: Connection, games: Games) -> None:
        report, is_first = self._report, self._report.games is None
        self._player = saved_players.amend(self._player, name=connection.name)
        older = [each for each in report.entries.values() if each["phase"] == "over"]
        report.games, report.entries = games, _by_seat([*map(_without_offer, older), *connection.entries])
        unlisted = self._note_seats()
        if not unlisted:
            report.answered()
        if is_first:
            report.entries = _by_seat(await older_games(connection)) | report.entries
            unlisted = self._note_seats()
        self._peeked |= {seat.token for seat in unlisted}
        await peek_at(connection, unlisted, report)
        report.answered()
        await self._catch_up(connection)

    def _note_seats(self) -> list[SavedSeat]:
        """Returns those of the player's unfinished seats that the list lacks, and nobody has asked about."""
        unlisted = []
        for seat in self._seats():
            if entry := self._report.entries.get((seat.code, seat.seat or 0)):
                seat_life.heard_of(seat, entry)
            elif not (seat.is_finished or seat.token in self._peeked):
                unlisted.append(seat)
        return unlisted

    async def _catch_up(self, connection: Connection) -> None:
        """A game whose replay the player has deleted is not fetched again."""
        entries = [each for each in self._report.entries.values() if _outcome(each) not in self._checked]
        self._checked |= set(map(_outcome, entries))
        for entry in entries:
            undo_if_going_on(entry)
        recorded, missing = set(self._player.recorded), missing_from_record(entries)
        recorded |= {_mark(each) for each in entries if each["phase"] == "over" and each not in missing}
        try:
            for entry in missing:
                is_deleted = _mark(entry) in recorded and not files_of(entry["code"])
                if not is_deleted and await fetch_replay(connection, entry):
                    recorded.add(_mark(entry))
                    self._report.replays_fetched += 1
        finally:
            self._player = saved_players.amend(self._player, recorded=tuple(sorted(recorded)))

    def _seats(self) -> list[SavedSeat]:
        with suppress(Failure):
            return [seat for seat in saved_seats.every_seat() if seat.player == self._player.id]
        return []


def _by_seat(entries: list[GameEntry]) -> dict[tuple[str, int], GameEntry]:
    return {(entry["code"], entry["seat"]): entry for entry in entries}


def _without_offer(entry: GameEntry) -> GameEntry:
    """A game at which an offer waits never drops out of the pushed list."""
    entry = entry.copy()
    entry.pop("rematch", None)
    return entry


def _outcome(entry: GameEntry) -> tuple[object, ...]:
    return entry["code"], entry["seat"], entry.get("ended_at"), entry["opponent"]


def _mark(entry: GameEntry) -> str:
    return f"{entry['code']} {entry['seat']}"
