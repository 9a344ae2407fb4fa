"""What a player can change about themselves: their name, and which seats are theirs."""

import asyncio

from revolver_server.allowance import rate_limited
from revolver_server.game.table import Invitee
from revolver_server.players.roster import Roster, identity_of, player_frame
from revolver_server.players.signing_in import check_name_is_free
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.refusals import bad_token
from revolver_server.tables.registry import Registry
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.protocol import token_hash


async def rename(registry: Registry, roster: Roster, client: Client, name: str) -> None:
    async with roster.turn_of(client):
        player = identity_of(client).player
        await check_name_is_free(registry.store, name, but_for=player)
        if not client.allowance.new_players.take():
            raise rate_limited()
        await registry.store.players.rename(player, name)
        for each in roster.clients_of(player):
            identity_of(each).name = name
            each.socket.push(player_frame(identity_of(each)))
        for dealer in await registry.in_memory():
            _rename_at(dealer, player, name)
    await registry.note_rewrite(roster.who_meet(player))


async def adopt(registry: Registry, roster: Roster, client: Client, dealer: Dealer, token: str) -> None:
    """Takes the seat through its whole series, since any token of it leads on to the later ones."""
    store, series = registry.store, dealer.table.series
    for code in await asyncio.to_thread(store.players.without_progress, series):
        older = await registry.find_for(client, code)
        async with older.lock:  # a list never loads a game, so it needs the progress stored
            await store.games.change(older.table, **older.table.progress._asdict())
    async with roster.turn_of(client):
        identity, holder = identity_of(client), dealer.table.tokens.get(token_hash(token))
        if holder is None:
            raise bad_token()
        seat, owner = holder.seat, dealer.table.owners[holder.seat]
        if owner not in (None, identity.player):
            raise Refused("bad_token", "That seat is another player's.")
        if owner is None:
            await store.players.adopt(series, seat, identity.player, identity.device)
            for each in await registry.in_memory():
                if each.table.series == series and each.table.owners[seat] is None:
                    each.table.give_seat(seat, identity.player, identity.device)
    client.socket.push({"type": "adopted", "code": dealer.table.code, "seat": seat})
    if owner is None:
        await registry.note_rewrite({player for player in dealer.table.owners if player})


def _rename_at(dealer: Dealer, player: str, name: str) -> None:
    table = dealer.table
    if table.invitee and table.invitee.id == player:
        table.invitee = Invitee(player, name)
    elif player in table.owners and not table.terms.has_computer:
        table.match.rename([name if owner == player else None for owner in table.owners])
    else:
        return
    dealer.note_change()
