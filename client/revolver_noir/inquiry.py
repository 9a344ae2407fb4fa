"""Asks the servers how the player's games stand, side by side, and keeps the files true to that."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from revolver_client.files import saved_seats
from revolver_client.files.home import saved_codes
from revolver_client.files.saved_seats import SavedSeat, Seen
from revolver_noir.standings import Standing, in_order
from revolver_shared.failure import Failure

if TYPE_CHECKING:  # the network is loaded once the menu has been drawn
    from revolver_client.net.peeking import Peeker

AGAIN_SECONDS = 5.0
PATIENCE = 2.0  # with a server, where no list is on show to be filled in later
RATE_WAITS = (0.2, 0.5, 1.0)  # seconds, after a server has found us too quick


class Inquiry:
    """It takes no seat, and nobody at a table hears of it."""

    def __init__(self, seats: Iterable[SavedSeat]) -> None:
        self._standings = {seat.token: Standing(seat, _can_be_asked(seat)) for seat in seats}
        self._on_answer: Callable[[], None] = lambda: None
        replayed = saved_codes() if self._standings else set()
        for standing in self._standings.values():
            standing.has_replay = standing.seat.code in replayed

    @property
    def standings(self) -> list[Standing]:
        return in_order(self._standings.values())

    async def ask_once(self) -> None:
        await asyncio.gather(*(self._ask_server(url, games, PATIENCE) for url, games in self._by_server()))

    async def keep_asking(self, on_answer: Callable[[], None]) -> None:
        """Until it is cancelled. Each server has its own round, so a silent one holds up no other."""

        async def rounds(url: str, games: list[Standing]) -> None:
            while True:
                await self._ask_server(url, games, None)
                games = [each for each in games if not each.has_led_on]
                await asyncio.sleep(AGAIN_SECONDS)

        self._on_answer = on_answer
        await asyncio.gather(*(rounds(url, games) for url, games in self._by_server()), asyncio.Future())

    def _by_server(self) -> Iterable[tuple[str, list[Standing]]]:
        games = defaultdict(list)
        for standing in self._standings.values():
            if standing.is_asking:
                games[standing.seat.url].append(standing)
        return games.items()

    async def _ask_server(self, url: str, games: list[Standing], patience: float | None) -> None:
        """A rematch that has begun is added to `games`."""
        from revolver_client.net.address import Address
        from revolver_client.net.peeking import Peeker

        asked = 0
        with suppress(Failure):
            peeker = await Peeker.dial(Address.parse(url), patience)
            try:
                for standing in games:
                    await self._peek(peeker, standing)
                    games.extend(self._rematch_of(standing))
                    asked += 1
                    self._on_answer()
                for standing in games:
                    await _keep_result(peeker, standing)
                for standing in [each for each in games if _is_spent(each)]:  # all judged before any goes
                    saved_seats.forget(standing.seat)
                    standing.seat = replace(standing.seat, is_finished=True)
            finally:
                peeker.close()
        for standing in games[asked:]:
            standing.is_asking, standing.peek = False, None
        self._on_answer()

    async def _peek(self, peeker: "Peeker", standing: Standing) -> None:
        """Raises `Failure` if the connection is of no more use."""
        from revolver_client.net.connection import refusal_code

        seat, peek, waits = standing.seat, None, list(RATE_WAITS)
        while not (peek or seat.is_gone) and peeker.is_server_of(seat.credentials):
            try:
                peek = await peeker.peek(seat.credentials)
            except Failure as failure:
                if not (refusal := refusal_code(failure)):
                    raise
                if refusal in ("no_such_game", "bad_token"):  # each try would count as a wrong guess
                    seat = _as_gone(seat)
                elif refusal == "rate_limited" and waits:
                    await asyncio.sleep(waits.pop(0))
                else:
                    break
        standing.seat, standing.peek, standing.is_asking = seat, peek, False

    def _rematch_of(self, ended: Standing) -> list[Standing]:
        """Its seat takes the place of the old one, which would last only two weeks."""
        old, following = ended.seat, ended.peek.get("next_game") if ended.peek else None
        if not following or saved_seats.is_held(old):
            return []
        seen = Seen(said=old.seen.said if old.seen else 0)
        new = replace(old, code=following["code"], token=following["token"], seen=seen, is_finished=False)
        saved = saved_seats.find(new.token)
        with suppress(Failure):
            if not saved:
                saved_seats.save(new)
            if old.is_finished:
                saved_seats.forget(old)
        if new.token in self._standings:
            return []
        self._standings[new.token] = Standing(saved or new, is_asking=True, is_new_rematch=not saved)
        return [self._standings[new.token]]


def _can_be_asked(seat: SavedSeat) -> bool:
    """A server of the player's own runs only while another terminal is at its table."""
    return not (seat.is_gone or seat.is_joining) and (not seat.embedded or saved_seats.is_held(seat))


def _as_gone(seat: SavedSeat) -> SavedSeat:
    """Written down only where the server is known by its id. `resume CODE` still tries such a seat."""
    with suppress(Failure):
        if seat.server and (saved := saved_seats.find(seat.token)):
            if saved.is_finished:
                saved_seats.forget(saved)
            else:
                saved_seats.save(replace(saved, is_gone=True))
    return replace(seat, is_gone=True)


async def _keep_result(peeker: "Peeker", standing: Standing) -> None:
    """A game that ended unseen goes into the record. Its seat stays until the player has looked."""
    from revolver_client.files.replays import save_record

    seat, peek = standing.seat, standing.peek
    is_missing = not (seat.is_finished or standing.has_replay)
    if is_missing and peek and peek["phase"] == "over" and peek.get("ending") != "called_off":
        try:
            save_record(await peeker.record(seat.credentials), seat.code, peek["seat"])
        except Failure as failure:
            if failure.cause not in ("server_refused", "unwritable_file"):
                raise
        else:
            standing.has_replay = True


def _is_spent(standing: Standing) -> bool:
    """Another device has withdrawn the table, or has gone on from this game to a rematch."""
    seat, peek = standing.seat, standing.peek
    if seat.is_finished or not peek or peek["phase"] != "over" or saved_seats.is_held(seat):
        return False
    is_settled = standing.has_replay or peek.get("ending") == "called_off"
    is_followed = "next_game" in peek and saved_seats.find(peek["next_game"]["token"]) is not None
    return peek["opponent"] is None or (is_settled and is_followed)
