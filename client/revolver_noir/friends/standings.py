"""A server's standings: wins and losses, who has beaten whom, and the latest results."""

import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from typing import get_args

from revolver_client.front_end import Choice, Keys, Listing
from revolver_client.language.words import Words
from revolver_client.net.connection import Connection
from revolver_client.net.feed import Feed
from revolver_client.net.racing import first_of
from revolver_noir.friends.challenging import challenge
from revolver_noir.process.options import Period
from revolver_noir.seating.context import Context
from revolver_noir.seating.introduction import BackedOut
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.players import Standing, Standings
from revolver_shared.wire.requests import AskStandings

DAWN = 6  # the hour at which one night gives way to the next
MOST_RESULTS = 4  # on the screen

_PERIOD_KEYS: dict[str, Period] = dict(zip("tma", get_args(Period), strict=True))


def start_of(period: Period, now: datetime) -> float:
    """In seconds since 1970, by local time. The small hours belong to the evening before."""
    dawn = (now - timedelta(hours=DAWN)).replace(hour=DAWN, minute=0, second=0, microsecond=0)
    return {"tonight": dawn.timestamp(), "month": dawn.replace(day=1).timestamp(), "all": 0}[period]


async def open_standings(context: Context, address: Address, period: Period) -> Feed[Standings]:
    async def ask(connection: Connection, password: str | None) -> Feed[Standings]:
        since = start_of(period, datetime.now())
        request: AskStandings = {"type": "standings", "since": since, "password": password, "follow": True}
        return await Feed(connection, Standings, request).open()

    return await context.admission().call_on(address, ask)


class StandingsScreen:
    """It keeps current. A player's key challenges them, and after that game the screen is back."""

    def __init__(self, context: Context, address: Address) -> None:
        self._context, self._front, self._say = context, context.front, context.front.say
        self._address, self._keys = address, Keys()
        self._period: Period = "all"

    async def run(self) -> None:
        note = ""
        while (key := await self._show(note)) is not None:
            try:
                await self._obey(key)
                note, self._context.farewell = "\n".join(self._context.farewell), []
            except Failure as failure:
                note = self._say.failure(failure)
            except BackedOut as backed_out:
                note = str(backed_out)

    async def _show(self, note: str) -> str | None:
        """Empty if the server must be met afresh."""
        say, games = self._say, self._context.games
        feed = await open_standings(self._context, self._address, self._period)
        listing = Listing(title_of(say, self._address, self._period))
        games.refresh(only_at=feed.connection.server_id)  # the player may have only just been made

        def update() -> None:
            own_id, trouble = feed.connection.player_id, say.failure(feed.trouble) if feed.trouble else ""
            notes = note, trouble, self._challengers(feed.latest, own_id)
            listing.change(list(self._choices(feed.latest, own_id)), "\n".join(filter(None, notes)))

        async def keep_current() -> str:
            await feed.keep_current(update)
            return ""

        update()
        with closing(feed), games.followed(update):
            return await first_of(self._front.follow(listing), keep_current())

    def _challengers(self, standings: Standings, own_id: str) -> str:
        """A line on those in the standings whose challenges wait for the player."""
        invited = (row for row in self._context.games.rows if row.state == "invited")
        ids = {row.entry.get("opponent_id") for row in invited if row.entry and row.seat.player == own_id}
        names = [row["name"] for row in standings["players"] if row["id"] in ids]
        return self._say("friends.challenged_by", names=self._say.join(names, "and")) if names else ""

    async def _obey(self, key: str) -> None:
        if key in _PERIOD_KEYS:
            self._period = _PERIOD_KEYS[key]
        elif key == "e":
            await self._context.admission().call_on(self._address, self._enter, may_enrol=True)
        elif friend := self._keys.thing(key):
            await challenge(self._context, self._address, friend, is_shown=True)

    async def _enter(self, connection: Connection, password: str | None) -> None:
        with connection:
            await connection.ask_for(Standings, {"type": "standings", "password": password})
            await connection.ask_for(Standings, {"type": "enter_standings"})
        self._context.preferences.remember(server=str(self._address))

    def _choices(self, standings: Standings, own_id: str) -> Iterator[Choice]:
        say, players = self._say, standings["players"]
        others = [row for row in players if row["id"] != own_id]
        heading = (
            "friends.press_to_challenge" if others else "standings.grid" if players else "standings.none"
        )
        yield Choice(label=say(heading))
        if len(players) > 1:
            yield Choice(state=" ", cells=[row["name"] for row in players])
        for row in players:
            key = self._keys.of(row["id"]) if row in others else ""
            yield player_choice(say, standings, row)._replace(key=key, is_urgent=row not in others)
        if standings.get("more"):
            yield Choice(label=say("standings.more"))
        if standings["results"]:
            yield Choice(label=say("standings.results"))
            yield from list(result_choices(say, standings))[:MOST_RESULTS]
        yield Choice()
        if len(others) == len(players):
            yield Choice("e", say("standings.enter"))
        for key, period in _PERIOD_KEYS.items():
            if period != self._period:
                yield Choice(key, say(f"standings.period.{period}"))


def title_of(say: Words, address: Address, period: Period) -> str:
    return say("friends.standings_of", address=address, period=say(f"standings.period.{period}"))


def player_choice(say: Words, standings: Standings, row: Standing) -> Choice:
    """A row of the grid. Its aside says the same in words, for where there are no columns."""
    wins = {(pair["winner"], pair["loser"]): pair["games"] for pair in standings["pairs"]}
    cells, scores = [], []
    for other in standings["players"]:
        won, lost = wins.get((row["id"], other["id"]), 0), wins.get((other["id"], row["id"]), 0)
        score = f"{lost}-{won}" if say.rtl else f"{won}-{lost}"  # the wins lie where the reading starts
        cells.append(score if won or lost else "" if other is row else "·")
        if won or lost:
            scores.append(say("friends.score_against", name=other["name"], won=won, lost=lost))
    state = say("record.tally", won=row["won"], lost=row["lost"])
    return Choice(label=row["name"], state=state, aside=say("list.semicolon").join(scores), cells=cells)


def result_choices(say: Words, standings: Standings) -> Iterator[Choice]:
    for result in standings["results"]:
        label = say("standings.result", winner=result["winner_name"], loser=result["loser_name"])
        turns = say.turns(result["turns"])
        yield Choice(label=label, state=turns, aside=say.age(time.time() - result["ended_at"]))
