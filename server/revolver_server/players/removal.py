"""Removes what the operator asks to have removed, and forgets the players who never played."""

import asyncio
import logging

from revolver_server.players.roster import Roster
from revolver_server.players.signing_out import send_away
from revolver_server.tables.registry import Registry

log = logging.getLogger(__name__)


class Remover:
    """Carries out the orders that the `admin` command leaves in the database."""

    def __init__(self, registry: Registry, roster: Roster) -> None:
        self._registry, self._roster, self._store = registry, roster, registry.store

    async def carry_out_orders(self) -> None:
        for number, code, player in await asyncio.to_thread(self._store.players.removals):
            if code:
                await self._registry.remove([code])
            if player:
                await self._remove_player(player)
            await self._store.players.mark_removed(number)
            log.info("the operator has removed a %s", "table" if code else "player")

    async def forget_unplayed(self, date: float) -> None:
        async with self._roster.changing:
            unplayed = await asyncio.to_thread(self._store.players.forgettable, date)
            away = [player for player in unplayed if not self._roster.clients_of(player)]
            await self._store.players.forget(away, date)
        if away:
            await self._registry.note_rewrite(away)

    async def _remove_player(self, player: str) -> None:
        """Removes a player, with their unfinished games. Their opponents keep the finished ones."""
        players = self._store.players
        async with self._roster.changing, self._registry.challenging:
            devices = {device.id for device in await asyncio.to_thread(players.devices_of, player)}
            await send_away(self._registry, self._roster, player, devices)
            await self._registry.remove(await asyncio.to_thread(players.unfinished_of, player))
            await players.remove(player)
            await send_away(self._registry, self._roster, player, devices)  # from tables loaded meanwhile
            for dealer in await self._registry.in_memory():
                if player in (table := dealer.table).owners:
                    table.owners = [None if owner == player else owner for owner in table.owners]
                    table.offer_seat = None
        await self._registry.note_rewrite(self._roster.who_meet(player))
