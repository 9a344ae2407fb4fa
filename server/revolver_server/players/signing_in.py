"""How a device becomes a player's: with a key that is known, as a new player, or by a link."""

import asyncio
import hmac
import itertools
import secrets
from contextlib import suppress

from revolver_server.allowance import rate_limited
from revolver_server.game.summary import DAY
from revolver_server.players.roster import Roster, identity_of
from revolver_server.store import NotSaved, Store
from revolver_server.store.players import LINK_LASTS, StoredDevice, StoredLink
from revolver_server.tables.dealer import Client
from revolver_server.tables.identity import Identity
from revolver_shared.text import LONGEST_NAME
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.protocol import token_hash


def new_device_id() -> int:
    return secrets.randbits(62) + 1


def new_link_secret() -> str:
    return secrets.token_hex(16)


def admission(key: str, password: str | None) -> bytes:
    """Shows that a device has given that password. Without the device's key it tells nothing of it."""
    return hmac.digest(key.encode(), f"password {password or ''}".encode(errors="replace"), "sha256")


async def check_name_is_free(store: Store, name: str, but_for: str | None = None) -> None:
    if await asyncio.to_thread(store.players.named, name) not in (None, but_for):
        refusal = Refused("name_taken", "A player on this server has that name.")
        refusal.frame["suggestion"] = await asyncio.to_thread(_free_name_like, store, name)
        raise refusal


def _free_name_like(store: Store, name: str) -> str:
    drawn = (str(secrets.randbelow(10**6)) for _ in itertools.count())
    marks = itertools.chain(("II", "III", "IV", "V"), drawn)  # a digit would run into a score
    names = (f"{name[: LONGEST_NAME - len(mark) - 1].rstrip()} {mark}" for mark in marks)
    return next(each for each in names if store.players.named(each) is None)


class Reception:
    """Signs devices in. Whatever makes a player, a device or a link needs the roster's lock held."""

    def __init__(self, roster: Roster, store: Store, password: str | None) -> None:
        self._roster, self._store, self._password = roster, store, password

    async def known(self, key: str) -> StoredDevice | None:
        return await asyncio.to_thread(self._store.players.device, token_hash(key))

    async def new_player(self, client: Client, key: str, name: str) -> StoredDevice:
        await check_name_is_free(self._store, name)
        if not client.allowance.new_players.take():
            raise rate_limited()
        device = self._device(secrets.token_hex(8), key, is_admitted=True)
        await self._store.players.add_player(name, device)
        return device

    async def linked(self, key: str, secret: str, known: StoredDevice | None) -> StoredDevice:
        """Adds a device by a link. A known key has used it already, unless it is good for someone else."""
        link = await asyncio.to_thread(self._store.players.link, token_hash(secret.lower()))
        if known and (link is None or link.player == known.player):
            return known
        if link is None:
            raise Refused("bad_link", "That link has been used, or is more than ten minutes old.")
        if known:
            raise Refused("bad_message", "The field `key` is wrong: it is another player's. Draw a new one.")
        device = self._device(link.player, key, link.admits)
        await self._store.players.add_device(link, device)
        await self._roster.reread(link.player)
        return device

    async def sign_in(self, client: Client, key: str, device: StoredDevice) -> None:
        player = await asyncio.to_thread(self._store.players.player, device.player)
        assert player
        is_admitted = not self._password or device.admission == admission(key, self._password)
        self._roster.add(
            client, Identity(player.id, player.name, device.id, key, is_admitted, bool(device.topic))
        )
        if abs((date := self._store.now().date) - player.seen_at) > DAY:
            with suppress(NotSaved):
                await self._store.players.change_player(player.id, seen_at=date)

    async def admit(self, identity: Identity) -> None:
        """Notes that the device has given the present password."""
        identity.is_admitted = True
        with suppress(NotSaved):
            await self._store.players.change_device(
                identity.device, admission=admission(identity.key, self._password)
            )

    async def key_hashes(self, player: str) -> list[bytes]:
        return [device.key_hash for device in await asyncio.to_thread(self._store.players.devices_of, player)]

    async def make_link(self, client: Client) -> None:
        identity, secret = identity_of(client), new_link_secret()
        if not client.allowance.new_players.take():
            raise rate_limited()
        made_at = self._store.now().date
        await self._store.players.add_link(
            StoredLink(
                token_hash(secret), identity.player, made_at, by_operator=False, admits=identity.is_admitted
            )
        )
        client.socket.push({"type": "link", "secret": secret, "seconds": LINK_LASTS})

    def _device(self, player: str, key: str, is_admitted: bool) -> StoredDevice:
        proof = admission(key, self._password) if is_admitted else None
        return StoredDevice(new_device_id(), player, token_hash(key), proof)
