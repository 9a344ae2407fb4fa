"""The alerts that are yet to be sent. Each is saved with what it tells of, so a restart drops none."""

from collections.abc import Awaitable, Iterable
from typing import NamedTuple

from revolver_server.game.alerts import Alert, Kind
from revolver_server.game.summary import DAY
from revolver_server.store.database import Database, updating
from revolver_server.store.writer import Statement

_DEVICES = "FROM devices WHERE player = ? AND topic IS NOT NULL"
_ADD = "INSERT OR REPLACE INTO alerts (device, game, kind, due)"
_TAKE_BACK = f"DELETE FROM alerts WHERE game = ? AND device IN (SELECT id {_DEVICES})"
_COUNT = (
    "UPDATE devices SET alerts_sent = CASE alerts_day WHEN ?1 THEN alerts_sent + 1 ELSE 1 END,"
    " alerts_day = ?1 WHERE id = ?2"
)


class Unsent(NamedTuple):
    """An alert whose time has come, with the device that it is for."""

    id: int
    game: int | None
    kind: Kind
    tries: int
    device: int
    player: str
    topic: str
    lang: str
    sent_today: int  # to all of the player's devices


class StoredAlerts:
    """The unsent alerts. Each has a row for each of its player's devices that has alerts on."""

    def __init__(self, database: Database, is_on: bool) -> None:
        self.is_on = is_on
        self._read, self._commit, self._now = database.read, database.commit, database.now

    def raising(self, game: int, alerts: Iterable[Alert]) -> list[Statement]:
        if not self.is_on:
            return []
        return [
            (f"{_ADD} SELECT id, ?, ?, ? {_DEVICES}", (game, kind, due, player))
            if kind
            else (f"{_TAKE_BACK} AND kind != 'deadline'", (game, player))
            for player, kind, due in alerts
        ]

    def take_back_result(self, game: int, player: str) -> Awaitable[None]:
        return self._commit((f"{_TAKE_BACK} AND kind = 'result'", (game, player)))

    def turn_on(self, device: int, topic: str, lang: str, deadlines: dict[int, int]) -> Awaitable[None]:
        """Sends a trial. `deadlines` has the time of the warning for each game that waits for the player."""
        return self._commit(
            updating("devices", device, topic=topic, lang=lang),
            ("DELETE FROM alerts WHERE device = ? AND game IS NULL", (device,)),
            (f"{_ADD} VALUES (?, NULL, 'trial', 0)", (device,)),
            *[(f"{_ADD} VALUES (?, ?, 'deadline', ?)", (device, *each)) for each in deadlines.items()],
        )

    def turn_off(self, device: int) -> Awaitable[None]:
        return self._commit(
            updating("devices", device, topic=None), ("DELETE FROM alerts WHERE device = ?", (device,))
        )

    def due(self, uptime: int, most: int) -> list[Unsent]:
        rows = self._read(
            "SELECT alerts.id, game, kind, tries, device, player, topic, lang,"
            " (SELECT ifnull(sum(alerts_sent), 0) FROM devices AS own"
            "  WHERE own.player = devices.player AND own.alerts_day = ?)"
            " FROM alerts JOIN devices ON devices.id = device WHERE due <= ? ORDER BY due, alerts.id LIMIT ?",
            self._today(),
            uptime,
            most,
        )
        return [Unsent(*row) for row in rows]

    def drop(self, alert: Unsent) -> Awaitable[None]:
        return self._commit(("DELETE FROM alerts WHERE id = ?", (alert.id,)))

    def mark_sent(self, alert: Unsent) -> Awaitable[None]:
        return self._commit(
            ("DELETE FROM alerts WHERE id = ?", (alert.id,)),
            (_COUNT, (self._today(), alert.device)),
        )

    def put_off(self, alert: Unsent, due: int) -> Awaitable[None]:
        return self._commit(updating("alerts", alert.id, due=due, tries=alert.tries + 1))

    def _today(self) -> int:
        return self._now().date // DAY
