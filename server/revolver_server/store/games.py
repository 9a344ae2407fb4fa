"""Saves and loads tables."""

import hashlib
import itertools
from collections.abc import Awaitable, Iterable, Sequence
from functools import lru_cache

from revolver_server import rules
from revolver_server.game.alerts import Alert
from revolver_server.game.steps import Now, Step, first_progress, progress_after
from revolver_server.game.summary import DAY, Progress, Summary
from revolver_server.game.table import Entry, Guest, Holder, Invitee, Table, Terms
from revolver_server.store.alerts import StoredAlerts
from revolver_server.store.database import Database, inserting, updating
from revolver_server.store.lists import progress_in
from revolver_server.store.writer import Row, Statement
from revolver_shared.wire.actions import Action
from revolver_shared.wire.encoding import encode
from revolver_shared.wire.mansion import Mansion, mansion_adapter
from revolver_shared.wire.messages import ChatLine

UNJOINED_LASTS = 14 * DAY
CHAT_KEPT = 100  # a game's last lines
CALL_OFF = "call_off"  # in the log, in place of an action's kind

# A write that was under way when its table was removed leaves a row, which no new game may inherit.
_LAST_IDS = ("SELECT max(id) FROM games", "SELECT max(game) FROM actions", "SELECT max(game) FROM chat")

# An action whose commit was reported as failed may be on the disk all the same. Nobody heard of it,
# so the next one replaces it.
_ADD_ACTIONS = "INSERT OR REPLACE INTO actions (game, seq, seat, kind, room, by_clock, ahead, at) VALUES {}"

# What changes while a game goes on. No index holds any of it, so none is written.
_RUNNING = Progress._fields[: Progress._fields.index("winner")]
_SAVE_RUNNING = """
    WITH new (game, {columns}) AS (VALUES {{}})
    UPDATE games SET ({columns}) = (SELECT {columns} FROM new WHERE game = id)
    WHERE id IN (SELECT game FROM new)
""".format(columns=", ".join(_RUNNING))


class StoredGames:
    """The stored tables. Each change is saved with the alerts that it raises."""

    def __init__(self, database: Database, alerts: StoredAlerts) -> None:
        self._database, self._alerts = database, alerts
        self._read, self._commit = database.read, database.commit
        self.ids = itertools.count(max(self._read(sql)[0][0] or 0 for sql in _LAST_IDS) + 1)

    def add_table(
        self, table: Table, alerts: Iterable[Alert] = (), follows: Table | None = None
    ) -> Awaitable[None]:
        """Saves a new table. `follows` is the game whose rematch it is."""
        digest, json = _packed(table.terms.mansion)
        summary = table.summary()
        row = summary._asdict() | table.progress._asdict()
        del row["progress"], row["clock_runs"]
        game = table.match.game
        row |= {
            "rules": game.version,
            "coin": game.coin,
            "listed": table.terms.listed,
            "series": table.series,
        }
        statements = [
            ("INSERT OR IGNORE INTO mansions (digest, json) VALUES (?, ?)", (digest, json)),
            inserting("games", mansion=digest, **row),
            *(_adding_token(table, hashed, holder) for hashed, holder in table.tokens.items()),
            *_entering_standings(summary),
            *self._alerts.raising(table.id, alerts),
        ]
        if follows:
            statements.append(updating("games", follows.id, rematch=table.code))
        return self._commit(*statements)

    def add_guest(self, table: Table, guest: Guest, alerts: Iterable[Alert]) -> Awaitable[None]:
        seat = {"name1": guest.name, "player1": guest.player, "invited": None, "invited_name": None}
        return self._commit(
            updating("games", table.id, seated_at=guest.seated_at, **seat, **guest.progress._asdict()),
            _adding_token(table, guest.token_hash, guest.holder),
            *_entering_standings(table.summary()._replace(player1=guest.player, seated_at=guest.seated_at)),
            *self._alerts.raising(table.id, alerts),
        )

    def add_steps(
        self,
        table: Table,
        steps: Sequence[Step],
        ahead: Sequence[str | None],
        date: int,
        alerts: Iterable[Alert],
        after_failure: bool,
    ) -> Awaitable[None]:
        """Saves actions. A write that failed may be on the disk all the same, so the next one undoes it."""
        statements, progress = self._alerts.raising(table.id, alerts), steps[-1].progress
        if after_failure:
            statements.append(
                ("DELETE FROM actions WHERE game = ? AND seq > ?", (table.id, table.match.game.seq))
            )
        rows = [_action_row(table, step, date) for step in steps]
        if after_failure or progress.ending or ahead != table.answers_ahead:
            columns = progress._asdict()
            statements.append(updating("games", table.id, ahead0=ahead[0], ahead1=ahead[1], **columns))
        elif progress != table.progress:
            rows.append((_SAVE_RUNNING, (table.id, *progress[: len(_RUNNING)])))
        return self._commit(*statements, rows=rows)

    def add_token(self, table: Table, hashed: bytes, holder: Holder) -> Awaitable[None]:
        return self._commit(_adding_token(table, hashed, holder))

    def add_chat(self, table: Table, line: ChatLine) -> Awaitable[None]:
        number = table.said + 1
        return self._commit(
            (
                "INSERT OR REPLACE INTO chat (game, series, number, seq, seat, text)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                (table.id, table.series, number, line["seq"], line["seat"], line["text"]),
            ),
            ("DELETE FROM chat WHERE game = ? AND number <= ?", (table.id, number - CHAT_KEPT)),
            updating("games", table.id, said=number, spoke_last=line["seat"]),
        )

    def change(self, table: Table, alerts: Iterable[Alert] = (), **columns: object) -> Awaitable[None]:
        return self._commit(updating("games", table.id, **columns), *self._alerts.raising(table.id, alerts))

    def delete(self, codes: Iterable[str], keeps_offers: bool) -> Awaitable[None]:
        """Deletes games. Unless it `keeps_offers`, the offer that led to a rematch goes with it."""
        offer = "offer_seat" if keeps_offers else "NULL"
        steps = (
            "DELETE FROM actions WHERE game = (SELECT id FROM games WHERE code = ?)",
            "DELETE FROM chat WHERE game = (SELECT id FROM games WHERE code = ?)",
            f"UPDATE games SET rematch = NULL, offer_seat = {offer} WHERE rematch = ?1"
            " AND series = (SELECT series FROM games WHERE code = ?1)",
            "DELETE FROM games WHERE code = ?",
        )
        return self._commit(*[(sql, (code,)) for code in codes for sql in steps])

    def tokens(self, code: str) -> dict[bytes, Holder] | None:
        """A game's tokens, without the cost of loading it. None if there is no such game."""
        rows = self._read(
            "SELECT hash, seat, device FROM games LEFT JOIN tokens ON game = id WHERE code = ?", code
        )
        return {hashed: Holder(seat, device) for hashed, seat, device in rows if hashed} if rows else None

    def created_with(self, hashed: bytes) -> str | None:
        """The code of the newest unfinished game whose first seat has that token."""
        rows = self._read(
            "SELECT code FROM tokens JOIN games ON id = game"
            " WHERE hash = ? AND seat = 0 AND ended_at IS NULL ORDER BY game DESC LIMIT 1",
            hashed,
        )
        return rows[0]["code"] if rows else None

    def load(self, code: str) -> Table | None:
        rows = self._read("SELECT * FROM games LEFT JOIN mansions ON digest = mansion WHERE code = ?", code)
        if not rows:
            return None
        row = rows[0]
        if not 1 <= row["rules"] <= rules.RULES_VERSION:
            raise ValueError(f"game {row['id']} was played by version {row['rules']} of the rules")
        terms = Terms(
            mansion=unpacked(row["json"]),
            notebook=bool(row["notebook"]),
            clock=row["clock"],
            strength=row["strength"],
            lesson=row["lesson"],
            listed=bool(row["listed"]),
            lobby=row["lobby"],
            days=row["days"],
        )
        names = [name for name in (row["name0"], row["name1"]) if name]
        table = Table(
            id=row["id"],
            code=code,
            terms=terms,
            match=terms.new_match(row["coin"], names, row["rules"]),
            tokens=self.tokens(code) or {},
            owners=[row["player0"], row["player1"]],
            invitee=Invitee(row["invited"], row["invited_name"]) if row["invited"] else None,
            progress=progress_in(row),
            seated_at=row["seated_at"],
            gives_way=bool(row["gives_way"]),
            series=row["series"],
            score_before=(row["score0"], row["score1"]),
            offer_seat=row["offer_seat"],
            rematch=row["rematch"],
            said=row["said"],
            spoke_last=row["spoke_last"],
            is_hinted=bool(row["hinted"]),
            answers_ahead=[row["ahead0"], row["ahead1"]],
        )
        table.replay(self.log(table.id))
        if row["turn"] is None:
            table.progress = self._progress_by_log(table, row["ended_at"])
        return table

    def log(self, game: int, most: int = -1) -> list[Entry]:
        """A game's actions, or the first so many."""
        rows = self._read(
            "SELECT seq, seat, kind, room, by_clock, ahead FROM actions WHERE game = ? ORDER BY seq LIMIT ?",
            game,
            most,
        )
        if rows and rows[-1]["seq"] != len(rows):
            raise ValueError(f"the log of game {game} has a gap")
        return [
            Entry(seat, None if kind == CALL_OFF else Action(kind, room), bool(by_clock), bool(ahead))
            for _, seat, kind, room, by_clock, ahead in rows
        ]

    def chat(self, table: Table) -> list[ChatLine]:
        """The last lines of the series, up to this game.

        Talk may go on at a table after its rematch has begun. Where two lines have one number, the later
        game's is meant.
        """
        rows = self._read(
            "SELECT seat, text, seq, max(game) FROM chat"
            " WHERE series = ? AND game <= ? AND number > ? AND number <= ? GROUP BY number ORDER BY number",
            table.series,
            table.id,
            table.said - CHAT_KEPT,
            table.said,
        )
        return [
            ChatLine(seat=seat, text=text, seq=seq if game == table.id else 0)
            for seat, text, seq, game in rows
        ]

    def expired(self, date: float) -> list[str]:
        """The codes of the tables that nobody joined in time. A game that was begun never expires."""
        rows = self._read(
            "SELECT code FROM games WHERE name1 IS NULL AND seated_at < ? LIMIT 5000", date - UNJOINED_LASTS
        )
        return [row["code"] for row in rows]

    def _progress_by_log(self, table: Table, ended_at: int | None) -> Progress:
        """Works out the progress of a game from version 3 of the database or earlier, which kept none."""
        match, now = table.match, self._database.now()
        if not match.events:
            return Progress() if match.is_waiting else first_progress(now)
        return progress_after(
            Progress(), (match.game, (match.events[-1],)), Now(ended_at or now.date, now.uptime)
        )


def _adding_token(table: Table, hashed: bytes, holder: Holder) -> Statement:
    sql = "INSERT OR REPLACE INTO tokens (game, hash, seat, device) VALUES (?, ?, ?, ?)"
    return sql, (table.id, hashed, *holder)


def _entering_standings(game: Summary) -> list[Statement]:
    """Lists both players in the standings, if their game counts there."""
    players = (game.player0, game.player1) if game.is_in_standings else ()
    return [updating("players", player, listed_at=game.seated_at) for player in players]


def _action_row(table: Table, step: Step, date: int) -> Row:
    entry, (game, _) = step.entry, step.outcome
    kind, room = entry.action or (CALL_OFF, None)
    return _ADD_ACTIONS, (table.id, game.seq, entry.seat, kind, room, entry.by_clock, entry.ahead, date)


@lru_cache(maxsize=16)
def _packed(mansion: Mansion) -> tuple[str, str]:
    json = encode(mansion)
    return hashlib.sha256(json).hexdigest()[:16], json.decode()


@lru_cache(maxsize=16)
def unpacked(json: str) -> Mansion:
    return mansion_adapter().validate_json(json)
