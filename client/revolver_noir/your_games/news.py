"""Tells the player of whatever waits for them, wherever in the console they are."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from revolver_client.files import saved_players, saved_seats
from revolver_client.files.home import LATEST_DATE
from revolver_client.front_end import FrontEnd
from revolver_client.language.words import Words
from revolver_noir.your_games.game_list import GameList
from revolver_noir.your_games.game_row import GameRow

SETTLE_SECONDS = 0.3  # for a terminal that has just sat down to save its seat, which is then no news

_SENTENCES = {
    "your_move": "elsewhere.move",
    "can_claim": "elsewhere.claim",
    "invited": "elsewhere.challenge",
    "rematch_asked": "elsewhere.rematch",
    "over": "elsewhere.over",
}


class Herald:
    """Rings once for each thing that begins to wait. A game that some terminal here is at is left to it."""

    def __init__(self, front: FrontEnd, games: GameList) -> None:
        self._front, self._games = front, games
        self._known: dict[object, tuple[object, ...]] = {}  # how each row stood, at the last look
        self._servers_heard: set[str] = set()
        self._notices_given: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        try:
            with self._games.followed(self._look_soon):
                yield
        finally:
            if self._timer:
                self._timer.cancel()

    def _look_soon(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(SETTLE_SECONDS, self._look)

    def _look(self) -> None:
        front, games, self._timer = self._front, self._games, None
        if games.attention == "choosing":
            return
        rows = [row for row in games.rows if row.entry]
        waiting = [row for row in rows if self._what_waits(row) and not self._is_attended(row)]
        fresh = [row for row in waiting if self._known.get(row.identity) != _situation(row)]
        self._known |= {row.identity: _situation(row) for row in rows}
        front.show_waiting(self._sign(waiting))
        if games.attention == "elsewhere":
            notices = [each for each in _link_notices(front.say, games) if each not in self._notices_given]
            self._notices_given.update(notices)
            if fresh or notices:
                front.announce(" ".join(filter(None, [self._sign(fresh), *notices])))
        elif any(row.seat.url in self._servers_heard for row in fresh):  # the list itself shows what it is
            front.announce("")
        self._servers_heard |= {player.url for player, report in games.players if report.games}

    def _is_attended(self, row: GameRow) -> bool:
        return row.code == self._games.being_entered or bool(row.seat.token and saved_seats.is_held(row.seat))

    def _what_waits(self, row: GameRow) -> str:
        sentence = _SENTENCES.get(row.state or "") if row.is_urgent else None
        was_left_waiting = row.seat.token and not (row.seat.opponent or row.seat.is_finished)
        if sentence == "elsewhere.move" and was_left_waiting:
            sentence = "elsewhere.guest"
        if not sentence and row.has_new_chat:
            sentence = "elsewhere.chat"
        return self._front.say(sentence, name=row.opponent_name) if sentence else ""

    def _sign(self, rows: list[GameRow]) -> str:
        if not rows:
            return ""
        sentence = "elsewhere.several" if rows[1:] else "elsewhere.one"
        return self._front.say(sentence, what=self._what_waits(rows[0]), count=len(rows) - 1)


def take_link_notices(say: Words, games: GameList) -> list[str]:
    """Of the devices that were linked since the player last saw their list. They are not given again."""
    notices = list(_link_notices(say, games))
    for player, report in games.players:
        if told := report.games:
            own, operators = told.get("linked_at", 0), told.get("operator_linked_at", 0)
            saved_players.amend(player, linked_at=own, operator_linked_at=operators)
    return notices


def _link_notices(say: Words, games: GameList) -> Iterator[str]:
    for player, report in games.players:
        if told := report.games:
            if (date := told.get("linked_at", 0)) > player.linked_at:
                yield say("player.was_linked", name=player.name, date=_date(date))
            if (date := told.get("operator_linked_at", 0)) > player.operator_linked_at:
                yield say("player.operator_linked", name=player.name, date=_date(date))


def _situation(row: GameRow) -> tuple[object, ...]:
    said = row.entry.get("said") if row.entry and row.has_new_chat else None
    return row.state, said


def _date(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(min(seconds, LATEST_DATE)))
