"""This device's keys, one for each server and name, in a file that only this user can read.

A key is saved before it is sent. A server that does not know one today may know it again tomorrow, from a
backup, so only signing out deletes a key that has ever worked.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from revolver_client.credentials import PlayerKey
from revolver_client.files.entries import read_entry
from revolver_client.files.home import editing, home, read_list, write_private
from revolver_shared.failure import Failure
from revolver_shared.names import name_key

VERSION = 1
FILE_NAME = "players.json"

_NEEDED_FIELDS = ("key", "server", "url", "id")  # a player can sign in without any other


@dataclass(frozen=True)
class SavedPlayer:
    """Who someone in this home is, on one server."""

    key: str = field(repr=False)
    server: str  # its id
    url: str
    called: str = ""  # their name in this home
    name: str = ""  # their name on the server, which differs if that one was taken
    id: str = ""  # empty until the server has answered
    used_at: float = 0
    is_own_server: bool = False  # it runs only while this home hosts its table
    is_unknown: bool = False  # the server did not know the key, when last asked
    gave_password: bool = False
    linked_at: int = 0  # of the last device's link, and of the operator's, that the player was told of
    operator_linked_at: int = 0
    recorded: tuple[str, ...] = ()  # games that were fetched once, so that a deleted replay stays deleted
    forgotten: tuple[str, ...] = ()  # the codes of games that the player has taken off the list

    @property
    def credentials(self) -> PlayerKey:
        return PlayerKey(self.id, self.key, self.url)

    def answers_to(self, name: str) -> bool:
        return name_key(name) in (name_key(self.called), name_key(self.name))


def saved_players() -> list[SavedPlayer]:
    """Those whom a server has taken in, the latest used first. `problems` names a file that is unreadable."""
    with suppress(Failure):
        players = [player for player in map(_player_in, _entries()) if player and player.id]
        return sorted(players, key=lambda player: (player.is_unknown, -player.used_at))
    return []


def by_id() -> dict[str, SavedPlayer]:
    """A player who was linked again has several keys, and this is the best."""
    return {player.id: player for player in reversed(saved_players())}


def with_id(player_id: str) -> SavedPlayer | None:
    return by_id().get(player_id) if player_id else None


def named(server_id: str, name: str) -> list[SavedPlayer]:
    """There are several if a server has forgotten one."""
    return [player for player in saved_players() if player.server == server_id and player.answers_to(name)]


def draw(server_id: str, url: str, called: str) -> SavedPlayer:
    """A key to send, saved. One whose answer never came is used again, but only at the same address."""
    with _editing() as entries:
        for player in filter(None, map(_player_in, entries)):
            is_waiting = not player.id and (player.server, player.url) == (server_id, url)
            if is_waiting and player.answers_to(called):
                return player
        player = SavedPlayer(secrets.token_hex(24), server_id, url, called, called, used_at=time.time())
        entries.append(asdict(player))
    return player


def amend(player: SavedPlayer, **changes: Any) -> SavedPlayer:
    """All of it can be learnt again, so failing to write is no loss."""
    amended = replace(player, **changes)
    if amended != player:
        with suppress(Failure), _editing() as entries:
            for entry in entries:
                if _has(entry, "key", player.key):
                    entry.update(changes)
    return amended


def forget(player: SavedPlayer) -> None:
    """Every key of theirs, since a device that was linked twice has two."""
    with _editing() as entries:
        entries[:] = [entry for entry in entries if not _has(entry, "id", player.id)]


def problems() -> Iterator[Failure]:
    """What keeps any key from being read."""
    try:
        if not all(map(_player_in, _entries())):
            yield Failure("damaged_file", path=home() / FILE_NAME, detail="players")
    except Failure as failure:
        yield failure


def _has(entry: object, name: str, value: str) -> bool:
    return isinstance(entry, dict) and entry.get(name) == value


def _entries() -> list[Any]:
    return read_list(home() / FILE_NAME, VERSION, "players")


def _player_in(entry: object) -> SavedPlayer | None:
    return read_entry(entry, SavedPlayer, _NEEDED_FIELDS)


@contextmanager
def _editing() -> Iterator[list[Any]]:
    """A damaged entry stays as it is, for its owner to mend."""
    path = home() / FILE_NAME
    with editing(path, _entries) as entries:
        yield entries
        write_private(path, {"version": VERSION, "players": entries})
