"""Reads the lobby, a player's games and the standings. Each goes by an index, and none loads a game."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from revolver_server.game.summary import Progress, Summary
from revolver_server.store.database import Database
from revolver_shared.wire.players import PairScore, Result, Standing

MOST_UNFINISHED = 200  # of a player's games against people, and again of those against the computer

_SUMMARY_COLUMNS = Summary._fields[: Summary._fields.index("progress")]
_SUMMARIES = f"SELECT {', '.join((*_SUMMARY_COLUMNS, *Progress._fields))} FROM games"
_AGAINST_A_PERSON = "coalesce(strength, lesson) IS NULL"
_OFFER_WAITS = "offer_seat IS NOT NULL AND rematch IS NULL"

# The games that count in the standings, from a date on. The condition is that of the index `results`.
_RESULTS = """
    SELECT id, ended_at,
        CASE winner WHEN 0 THEN player0 ELSE player1 END AS won_by,
        CASE winner WHEN 0 THEN player1 ELSE player0 END AS lost_by
    FROM games INDEXED BY results
    WHERE lobby = 'anyone' AND winner IS NOT NULL AND player0 != player1 AND ended_at >= ?1
"""
_STANDINGS = f"""
    WITH counted AS ({_RESULTS}), tallies (player, won, lost) AS (
        SELECT won_by, count(*), 0 FROM counted GROUP BY won_by
        UNION ALL SELECT lost_by, 0, count(*) FROM counted GROUP BY lost_by
        UNION ALL SELECT id, 0, 0 FROM players WHERE listed_at >= ?1
    )
    SELECT id, name, sum(won) AS won, sum(lost) AS lost FROM tallies JOIN players ON id = player
    GROUP BY id ORDER BY sum(won + lost) DESC, listed_at, id LIMIT ?2
"""
_PAIRS = f"""
    WITH counted AS ({_RESULTS}), shown AS (SELECT value FROM json_each(?2))
    SELECT won_by, lost_by, count(*) FROM counted WHERE won_by IN shown AND lost_by IN shown GROUP BY 1, 2
"""
_LATEST = f"""
    SELECT code, won_by, lost_by, winners.name, losers.name, turn, ending, games.ended_at
    FROM ({_RESULTS} ORDER BY ended_at DESC, id DESC LIMIT ?2) AS latest JOIN games ON games.id = latest.id
    JOIN players AS winners ON winners.id = won_by JOIN players AS losers ON losers.id = lost_by
    ORDER BY games.ended_at DESC, games.id DESC
"""


class Page(NamedTuple):
    """Some of a player's finished games, newest first."""

    games: list[Summary]
    has_more: bool


def progress_in(row: sqlite3.Row) -> Progress:
    """A row's progress. A game from before version 4 of the database has none until played or adopted."""
    return Progress() if row["turn"] is None else Progress(*(row[column] for column in Progress._fields))


def finishing_order(summary: Summary) -> tuple[int, int]:
    return summary.progress.ended_at or 0, summary.id


class StoredLists:
    """The summaries of stored games."""

    def __init__(self, database: Database) -> None:
        self._read, self._read_slowly = database.read, database.read_slowly

    def by_id(self, game: int) -> Summary | None:
        return next(iter(self._summaries("WHERE id = ?", game)), None)

    def by_code(self, code: str) -> Summary | None:
        return next(iter(self._summaries("WHERE code = ?", code)), None)

    def lobby(self, most: int) -> list[Summary]:
        """The first so many open tables, and the first so many games."""
        which = (
            "INDEXED BY in_lobby WHERE lobby = 'anyone' AND ended_at IS NULL AND invited IS NULL"
            " AND (name1 IS NULL) = ? ORDER BY gives_way, seated_at DESC, id DESC LIMIT ?"
        )
        return [*self._summaries(which, True, most), *self._summaries(which, False, most)]

    def challenges_to(self, player: str) -> list[Summary]:
        return self._summaries("WHERE invited = ? AND ended_at IS NULL", player)

    def waiting_on(self, player: str) -> list[Summary]:
        """A player's unfinished games, their challenges, and the finished games at which an offer waits."""
        summaries, opened = self.challenges_to(player), "WHERE player0 = ? AND ended_at IS NULL"
        for which in (
            f"INDEXED BY unfinished0 {opened} AND ({_AGAINST_A_PERSON}) = 1",
            f"INDEXED BY unfinished0 {opened} AND ({_AGAINST_A_PERSON}) = 0",
            "WHERE player1 = ? AND ended_at IS NULL",  # the computer is never a host
            f"INDEXED BY offers0 WHERE player0 = ? AND {_OFFER_WAITS}",
            f"INDEXED BY offers1 WHERE player1 = ? AND {_OFFER_WAITS}",
        ):
            summaries += self._summaries(f"{which} ORDER BY id DESC LIMIT ?", player, MOST_UNFINISHED)
        return summaries

    def finished(self, player: str, most: int, before: Summary | None = None) -> Page:
        ended_at, game = finishing_order(before) if before else (2**62, 0)
        found = {
            summary.id: summary
            for seat in (0, 1)
            for summary in self._summaries(
                f"WHERE player{seat} = ? AND (ended_at, id) < (?, ?) AND name1 IS NOT NULL"
                " ORDER BY ended_at DESC, id DESC LIMIT ?",
                *(player, ended_at, game, most + 1),
            )
        }
        return Page(sorted(found.values(), key=finishing_order, reverse=True)[:most], len(found) > most)

    @contextmanager
    def at_one_moment(self) -> Iterator[None]:
        """Makes the standings, their pairs and their results agree, whatever is committed meanwhile."""
        self._read_slowly("BEGIN")
        try:
            yield
        finally:
            self._read_slowly("COMMIT")

    def standings(self, since: int, most: int) -> list[Standing]:
        """The wins and losses of the players with the most games."""
        rows = self._read_slowly(_STANDINGS, since, most)
        return [Standing(id=id, name=name, won=won, lost=lost) for id, name, won, lost in rows]

    def pairs(self, since: int, players: list[str]) -> list[PairScore]:
        rows = self._read_slowly(_PAIRS, since, json.dumps(players))
        return [PairScore(winner=winner, loser=loser, games=games) for winner, loser, games in rows]

    def results(self, since: int, most: int) -> list[Result]:
        return [
            Result(
                code=code,
                winner=winner,
                loser=loser,
                winner_name=winner_name,
                loser_name=loser_name,
                turns=turns,
                ending=ending,
                ended_at=ended_at,
            )
            for code, winner, loser, winner_name, loser_name, turns, ending, ended_at in self._read_slowly(
                _LATEST, since, most
            )
        ]

    def _summaries(self, which: str, *values: object) -> list[Summary]:
        rows = self._read(f"{_SUMMARIES} {which}", *values)
        return [Summary._make((*row[: len(_SUMMARY_COLUMNS)], progress_in(row), False)) for row in rows]
