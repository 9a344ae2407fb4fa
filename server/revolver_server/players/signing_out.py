"""Ends devices' keys and tokens, on the disk and on open connections."""

import asyncio
from collections.abc import Container
from contextlib import suppress

from revolver_server.players.roster import Roster, identity_of
from revolver_server.players.signing_in import new_device_id
from revolver_server.tables.dealer import Client
from revolver_server.tables.entering import own_token, resume
from revolver_server.tables.registry import Registry
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.protocol import SIGNED_OUT, token_hash


async def sign_out(registry: Registry, roster: Roster, client: Client) -> None:
    async with roster.turn_of(client):
        identity = identity_of(client)
        await registry.store.players.sign_out(identity.device)
        await send_away(registry, roster, identity.player, {identity.device}, but=[client])
    client.socket.push({"type": "signed_out"})
    await roster.reread(identity.player)


async def sign_out_others(registry: Registry, roster: Roster, client: Client) -> None:
    """Signs out every other device. This one gets new tokens, if its own have been in other hands."""
    players = registry.store.players
    async with roster.turn_of(client):
        identity = identity_of(client)
        devices = {each.id: each for each in await asyncio.to_thread(players.devices_of, identity.player)}
        own = devices[identity.device]
        new_id = new_device_id() if own.has_shared else own.id
        await players.sign_out_others(own, new_id)
        staying = [each for each in roster.clients_of(own.player) if identity_of(each).device == own.id]
        places = [(each, each.dealer, each.seat) for each in staying]
        for each in staying:
            identity_of(each).device = new_id
        await send_away(registry, roster, own.player, devices.keys() - {new_id}, but=staying)
    client.socket.push({"type": "signed_out", "others": True})
    for each, dealer, seat in places:
        if dealer and seat is not None and each.dealer is None and each.identity:
            with suppress(Refused):  # that connection has gone, and the others must still be seated
                await resume(dealer, each, await own_token(dealer, each, seat))
    await roster.reread(own.player)


async def send_away(
    registry: Registry, roster: Roster, player: str, devices: Container[int], but: Container[Client] = ()
) -> None:
    """Forgets those devices' tokens, and closes every connection that came in by them or by their keys."""
    leaving = {each for each in roster.clients_of(player) if identity_of(each).device in devices}
    for each in leaving:
        each.leave()
        roster.remove(each)
    for dealer in await registry.in_memory():
        if player in (table := dealer.table).owners:
            table.tokens = {
                hashed: each for hashed, each in table.tokens.items() if each.device not in devices
            }
            for seated in list(dealer.audience.players.values()):
                if token_hash(seated.token) not in table.tokens:
                    seated.leave()
                    leaving.add(seated)
    for each in leaving:
        if each not in but:
            each.socket.hang_up(SIGNED_OUT, "This device was signed out.")
