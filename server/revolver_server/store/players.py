"""Saves and loads players, their devices and their links. Keys and links' secrets are kept only as hashes."""

from collections.abc import Awaitable, Iterable
from typing import NamedTuple

from revolver_server.game.summary import DAY
from revolver_server.store.database import Database, inserting, updating
from revolver_server.store.writer import Statement
from revolver_shared.names import name_key

LINK_LASTS = 600  # seconds
UNPLAYED_LASTS = 30 * DAY  # from a player's last visit, if they have no game


class StoredPlayer(NamedTuple):
    """A row of `players`, with the number of their devices."""

    id: str
    name: str
    seen_at: int
    linked_at: int | None
    operator_linked_at: int | None
    devices: int


class StoredDevice(NamedTuple):
    """A row of `devices`."""

    id: int
    player: str
    key_hash: bytes
    admission: bytes | None  # shows which password it gave, without telling that
    has_shared: bool = False  # one of its tokens has been in other hands
    topic: str | None = None  # of its alerts


class StoredLink(NamedTuple):
    """A row of `links`."""

    hash: bytes
    player: str
    made_at: int
    by_operator: bool
    admits: bool  # the new device needs no password


class StoredPlayers:
    """The stored players. A device's tokens and alerts go with it, and a player's devices and links."""

    def __init__(self, database: Database) -> None:
        self._read, self._commit, self._now = database.read, database.commit, database.now

    def player(self, id: str) -> StoredPlayer | None:
        rows = self._read(
            "SELECT id, name, seen_at, linked_at, operator_linked_at,"
            " (SELECT count(*) FROM devices WHERE player = ?1) FROM players WHERE id = ?1",
            id,
        )
        return StoredPlayer(*rows[0]) if rows else None

    def named(self, name: str) -> str | None:
        """The id of the player whose name reads like that."""
        rows = self._read("SELECT id FROM players WHERE name_key = ?", name_key(name))
        return rows[0][0] if rows else None

    def device(self, key_hash: bytes) -> StoredDevice | None:
        return next(iter(self._devices("key_hash", key_hash)), None)

    def devices_of(self, player: str) -> list[StoredDevice]:
        return self._devices("player", player)

    def link(self, hashed: bytes) -> StoredLink | None:
        """The link with that hash, if it is unused and has not run out."""
        rows = self._read(f"SELECT {', '.join(StoredLink._fields)} FROM links WHERE hash = ?", hashed)
        is_fresh = rows and abs(self._now().date - rows[0]["made_at"]) <= LINK_LASTS
        return StoredLink(*rows[0]) if is_fresh else None

    def without_progress(self, series: int) -> list[str]:
        """The codes of a series' games that are from version 3 of the database or earlier, and kept none."""
        rows = self._read("SELECT code FROM games WHERE series = ? AND turn IS NULL", series)
        return [code for (code,) in rows]

    def unfinished_of(self, player: str) -> list[str]:
        rows = self._read(
            "SELECT code FROM games WHERE ended_at IS NULL"
            " AND (player0 = ?1 OR player1 = ?1 OR invited = ?1)",
            player,
        )
        return [code for (code,) in rows]

    def add_player(self, name: str, device: StoredDevice) -> Awaitable[None]:
        return self._commit(
            inserting(
                "players", id=device.player, name=name, name_key=name_key(name), seen_at=self._now().date
            ),
            inserting("devices", **device._asdict()),
        )

    def add_device(self, link: StoredLink, device: StoredDevice) -> Awaitable[None]:
        column = "operator_linked_at" if link.by_operator else "linked_at"
        return self._commit(
            ("DELETE FROM links WHERE hash = ?", (link.hash,)),
            inserting("devices", **device._asdict()),
            updating("players", link.player, **{column: self._now().date}),
        )

    def add_link(self, link: StoredLink) -> Awaitable[None]:
        return self._commit(inserting("links", **link._asdict()))

    def change_player(self, id: str, **columns: object) -> Awaitable[None]:
        return self._commit(updating("players", id, **columns))

    def change_device(self, id: int, **columns: object) -> Awaitable[None]:
        return self._commit(updating("devices", id, **columns))

    def rename(self, player: str, name: str) -> Awaitable[None]:
        """Renames a player, and at their tables too, but for the computer's, whose name theirs might take."""
        against_people = "AND coalesce(strength, lesson) IS NULL"
        return self._commit(
            updating("players", player, name=name, name_key=name_key(name)),
            (f"UPDATE games SET name0 = ? WHERE player0 = ? {against_people}", (name, player)),
            ("UPDATE games SET name1 = ? WHERE player1 = ?", (name, player)),
            ("UPDATE games SET invited_name = ? WHERE invited = ?", (name, player)),
        )

    def adopt(self, series: int, seat: int, player: str, device: int) -> Awaitable[None]:
        """Gives the player that seat through a series."""
        return self._commit(
            (
                f"UPDATE games SET player{seat} = ? WHERE series = ? AND player{seat} IS NULL",
                (player, series),
            ),
            (
                "UPDATE tokens SET device = ? WHERE seat = ? AND device IS NULL"
                " AND game IN (SELECT id FROM games WHERE series = ?)",
                (device, seat, series),
            ),
            updating("devices", device, has_shared=True),
        )

    def sign_out(self, device: int) -> Awaitable[None]:
        """Deletes a device, and the player's unused links, since it may have made them."""
        return self._commit(
            ("DELETE FROM links WHERE player = (SELECT player FROM devices WHERE id = ?)", (device,)),
            ("DELETE FROM devices WHERE id = ?", (device,)),
        )

    def sign_out_others(self, device: StoredDevice, new_id: int) -> Awaitable[None]:
        """Deletes the player's other devices and links. With a new id, this one loses its tokens too."""
        statements: list[Statement] = [
            ("DELETE FROM links WHERE player = ?", (device.player,)),
            ("DELETE FROM devices WHERE player = ? AND id != ?", (device.player, device.id)),
        ]
        if new_id != device.id:
            statements += [
                ("DELETE FROM tokens WHERE device = ?", (device.id,)),
                ("UPDATE devices SET id = ?, has_shared = 0 WHERE id = ?", (new_id, device.id)),
            ]
        return self._commit(*statements)

    def remove(self, player: str) -> Awaitable[None]:
        return self._commit(
            ("UPDATE games SET offer_seat = NULL WHERE player0 = ?1 OR player1 = ?1", (player,)),
            ("DELETE FROM players WHERE id = ?", (player,)),
        )

    def removals(self) -> list[tuple[int, str | None, str | None]]:
        """The operator's orders: each one's number, and the code of a table or the id of a player."""
        return [tuple(row) for row in self._read("SELECT id, code, player FROM removals ORDER BY id")]

    def mark_removed(self, order: int) -> Awaitable[None]:
        return self._commit(("DELETE FROM removals WHERE id = ?", (order,)))

    def forgettable(self, date: float) -> list[str]:
        """The players who have no game, and have not been here for long."""
        rows = self._read(
            "SELECT id FROM players WHERE seen_at < ?"
            " AND NOT EXISTS (SELECT 1 FROM games WHERE player0 = players.id)"
            " AND NOT EXISTS (SELECT 1 FROM games WHERE player1 = players.id)"
            " AND NOT EXISTS (SELECT 1 FROM games WHERE invited = players.id) LIMIT 1000",
            date - UNPLAYED_LASTS,
        )
        return [id for (id,) in rows]

    def forget(self, players: Iterable[str], date: float) -> Awaitable[None]:
        """Deletes those players, and the links that have run out."""
        return self._commit(
            ("DELETE FROM links WHERE made_at < ?", (date - LINK_LASTS,)),
            *[("DELETE FROM players WHERE id = ?", (player,)) for player in players],
        )

    def _devices(self, column: str, value: object) -> list[StoredDevice]:
        rows = self._read(f"SELECT {', '.join(StoredDevice._fields)} FROM devices WHERE {column} = ?", value)
        return [StoredDevice(*row) for row in rows]
