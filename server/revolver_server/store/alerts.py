"""The alerts that are yet to be sent. Each is saved with what it tells of, so a restart drops none."""

from collections.abc import Awaitable, Iterable, Iterator
from typing import NamedTuple

from revolver_server.game.alerts import Alert, Kind
from revolver_server.store.database import Database, updating
from revolver_server.store.writer import Statement

_DEVICES = "FROM devices WHERE player = ? AND topic IS NOT NULL"
_ADD = "INSERT OR REPLACE INTO alerts (device, game, kind, due)"
_TAKE_BACK = f"DELETE FROM alerts WHERE game = ? AND device IN (SELECT id {_DEVICES})"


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
    alerts_day: int  # of the device's last alert, in days since 1970
    alerts_sent: int  # on that day


class StoredAlerts:
    """The unsent alerts. Each has a row for each of its player's devices that has alerts on."""

    def __init__(self, database: Database, is_on: bool) -> None:
        self.is_on = is_on
        self._read, self._commit = database.read, database.commit

    def raising(self, game: int, alerts: Iterable[Alert]) -> Iterator[Statement]:
        for player, kind, due in alerts if self.is_on else ():
            if kind:
                yield f"{_ADD} SELECT id, ?, ?, ? {_DEVICES}", (game, kind, due, player)
            else:
                yield f"{_TAKE_BACK} AND kind != 'deadline'", (game, player)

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
            "SELECT alerts.id, game, kind, tries, device, player, topic, lang, alerts_day, alerts_sent"
            " FROM alerts JOIN devices ON devices.id = device WHERE due <= ? ORDER BY due, alerts.id LIMIT ?",
            uptime,
            most,
        )
        return [Unsent(*row) for row in rows]

    def drop(self, alert: Unsent) -> Awaitable[None]:
        return self._commit(("DELETE FROM alerts WHERE id = ?", (alert.id,)))

    def mark_sent(self, alert: Unsent, day: int, count: int) -> Awaitable[None]:
        return self._commit(
            ("DELETE FROM alerts WHERE id = ?", (alert.id,)),
            updating("devices", alert.device, alerts_day=day, alerts_sent=count),
        )

    def put_off(self, alert: Unsent, due: int) -> Awaitable[None]:
        return self._commit(updating("alerts", alert.id, due=due, tries=alert.tries + 1))
