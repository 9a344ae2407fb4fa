"""A new game between the same players, once both want it. Only the computer's level may change.

A player's next token follows from their last. So the server keeps only its hash, even for an offer that
waits, and can give it again to whoever shows the last.
"""

import hashlib
import hmac

from websockets import State

from revolver_server.game.table import Offer, Terms
from revolver_server.tables.chat import carried_over, chat_log
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.entering import resume
from revolver_server.tables.registry import Registry
from revolver_shared.errors import Refused
from revolver_shared.messages import NextGame, RematchOffer
from revolver_shared.protocol import token_hash
from revolver_shared.requests import AskRematch

TOKEN_LENGTH = 48


async def ask_for_rematch(
    registry: Registry, old: Dealer, client: Client, seat: int, request: AskRematch
) -> None:
    """Offer one, or accept one. A player who missed the start of theirs is taken to it."""
    table = old.table
    async with old.lock:
        if client.dealer is not old:
            return
        table.check_finished()
        if table.rematch:
            token = (await next_game(registry, table.rematch, client.token))["token"]
            return await resume(await registry.find(table.rematch), client, seat, token)
        terms, strength = table.terms, request.get("strength")
        if strength and terms.strength:
            terms = terms._replace(strength=strength)
        if not await _begin(registry, old, client, terms):
            await _offer(old, client, seat, request.get("wait", False))


async def next_game(registry: Registry, code: str, last_token: str) -> NextGame:
    """A player's seat in a rematch that has begun."""
    try:
        await registry.seat_of(code, token := _next_token(last_token))
    except Refused:  # the first release made it from the new game's code too
        token = hmac.new(last_token.encode(), code.encode(), "sha256").hexdigest()[:TOKEN_LENGTH]
        await registry.seat_of(code, token)
    return {"code": code, "token": token}


async def _offer(dealer: Dealer, client: Client, seat: int, waits: bool) -> None:
    table, had_told = dealer.table, client.wants_rematch
    if waits and not table.offer:
        offer = Offer(seat, token_hash(_next_token(client.token)))
        await dealer.store.add_offer(table, offer)
        table.offer, had_told = offer, False
    client.wants_rematch = True
    frame: RematchOffer = {"type": "rematch", "seat": seat}
    if table.offer and table.offer.seat == seat:
        frame["wait"] = True
    if had_told:
        client.socket.push(frame)
    else:
        dealer.audience.tell_players(frame)


async def _begin(registry: Registry, old: Dealer, asker: Client, terms: Terms) -> bool:
    """False, and there is no new game, unless both want it and still do once it is saved."""
    table, players = old.table, old.audience.players
    eager = {seat: player for seat, player in players.items() if player is asker or player.wants_rematch}
    hashes = {seat: token_hash(_next_token(player.token)) for seat, player in eager.items()}
    if table.offer:
        hashes[table.offer.seat] = table.offer.token_hash
        eager.pop(table.offer.seat, None)  # that player is free to go
    if len(hashes) < len(table.token_hashes):
        return False
    chat = carried_over(await chat_log(old))
    awake = [player for player in list(players.values()) if player is asker or await old.is_awake(player)]
    new = await registry.open_table(
        terms, list(table.match.names), [hashes[seat] for seat in sorted(hashes)], table
    )
    if not all(player.dealer is old and player.socket.state is State.OPEN for player in eager.values()):
        await registry.discard(new, table)
        return False
    table.rematch = new.table.code
    for seat, player in sorted(players.items()):
        old.release(player, quietly=True)
        if player in awake:
            new.note_arrival(seat)
        new.admit(player, seat, _next_token(player.token))
    for watcher in list(old.audience.watchers):
        new.admit(watcher, None)
    for client in (*new.audience.players.values(), *new.audience.watchers):
        client.previous = old
        new.greet(client, chat=chat)
    return True


def _next_token(token: str) -> str:
    return hashlib.sha256(f"rematch {token}".encode()).hexdigest()[:TOKEN_LENGTH]
