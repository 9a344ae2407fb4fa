"""The player's results in words: the tallies, and the finished games to choose a replay from."""

import time
from collections.abc import Sequence
from typing import Literal

from revolver_client.files.finished_games import (
    FinishedGame,
    Opponent,
    Tally,
    finished_games,
    housemates,
    tallies,
)
from revolver_client.front_end import Choice, FrontEnd
from revolver_client.language.bidi import isolate
from revolver_client.language.words import Words
from revolver_shared.failure import Failure

PAGE = 9  # games, each with a digit for its key
MOST_TALLIES = 6  # above the games


class ResultPages:
    """Stays on its page from one replay to the next."""

    def __init__(self, front: FrontEnd) -> None:
        self._front, self._say = front, front.say
        self.problems: list[Failure] = []  # with replays that cannot be read
        self.games = finished_games(self.problems.append)
        self._tallies, self.is_home_shared = tallies(self.games), bool(housemates(self.games))
        self._only: Tally | None = None  # whose games are shown
        self._start = 0

    async def choose(self, note: str = "") -> FinishedGame | Literal["tells"] | None:
        while True:
            games = self._only.games if self._only else self.games
            page = games[self._start : self._start + PAGE]
            match await self._front.pick(self._say("record.title"), self._choices(page, len(games)), note):
                case "m":
                    self._start += PAGE
                case "n":
                    self._start -= PAGE
                case "t":
                    self._only, self._start = await self._choose_tally(), 0
                case "y":
                    return "tells"
                case None if self._only:
                    self._only, self._start = None, 0
                case key:
                    return page[int(key) - 1] if key else None
            note = ""

    def _choices(self, page: Sequence[FinishedGame], count: int) -> list[Choice]:
        say = self._say
        above = [self._only] if self._only else self._tallies[:MOST_TALLIES]
        return [
            *(tally_choice(say, tally) for tally in above),
            Choice(),
            Choice(label=say("record.finished")),
            *(
                game_choice(say, game, str(number), self.is_home_shared)
                for number, game in enumerate(page, 1)
            ),
            Choice(),
            *([Choice("m", say("menu.more"))] if self._start + PAGE < count else ()),
            *([Choice("n", say("menu.newer"))] if self._start else ()),
            *([Choice("t", say("record.everyone"))] if self._tallies else ()),
            *([Choice("y", say("tells.title"))] if any(game.summary.strength for game in self.games) else ()),
        ]

    async def _choose_tally(self) -> Tally | None:
        say = self._say
        choices = [tally_choice(say, tally, str(number)) for number, tally in enumerate(self._tallies, 1)]
        key = await self._front.pick(say("record.everyone"), choices, say("record.on_this_device"))
        return self._tallies[int(key) - 1] if key else None


def opponent_name(say: Words, opponent: Opponent, is_hinted: bool = False) -> str:
    name = say("games.computer", level=say(f"level.{opponent}")) if isinstance(opponent, int) else opponent
    return say.join([name, say("record.hinted")]) if is_hinted else name


def game_name(say: Words, game: FinishedGame) -> str:
    """The opponent, or both players where the replay does not tell which of them is ours."""
    if game.opponent is not None:
        return opponent_name(say, game.opponent)
    first, second = game.summary.names
    return say("lobby.game", first=first, second=opponent_name(say, game.summary.strength or second))


def game_choice(say: Words, game: FinishedGame, key: str = "", is_home_shared: bool = False) -> Choice:
    summary = game.summary
    if summary.winner is None:
        result = say("record.no_winner")
    elif game.is_won is None:
        is_computer = summary.strength and summary.winner == 1
        result = say(
            "record.winner", name=say("computer.name") if is_computer else summary.names[summary.winner]
        )
    else:
        result = say("record.won" if game.is_won else "record.lost")
    asides = [
        say.turns(summary.turns),
        isolate(time.strftime("%Y-%m-%d", time.localtime(game.date)), say.rtl),
        *([say("record.hinted")] if summary.is_hinted else ()),
    ]
    label = _between(say, game.player if is_home_shared else "", game_name(say, game))
    return Choice(key, label, state=result, aside=say.join(asides), is_urgent=bool(game.is_won))


def tally_choice(say: Words, tally: Tally, key: str = "") -> Choice:
    outcome, count = "won" if tally.run > 0 else "lost", abs(tally.run)
    return Choice(
        key,
        _between(say, tally.player, opponent_name(say, tally.opponent, tally.is_hinted)),
        state=say("record.tally", won=tally.won, lost=tally.lost),
        aside=say(f"record.last_{outcome}" if count == 1 else f"record.run_{outcome}", count=count),
    )


def _between(say: Words, player: str, opponent: str) -> str:
    return say("lobby.game", first=player, second=opponent) if player else opponent
