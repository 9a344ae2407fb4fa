"""A new game between the same players, once both want it. Only the computer's level may change."""

import hmac

from websockets import State

from revolver_server.game.table import Terms
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.registry import Registry
from revolver_shared.errors import Illegal


async def ask_for_rematch(
    registry: Registry, dealer: Dealer, client: Client, seat: int, strength: int | None = None
) -> None:
    """Offer one, or accept one. A player who missed the start of theirs is taken to it."""
    table = dealer.table
    async with dealer.lock:
        if client.dealer is not dealer:
            return
        if not table.match.game.over:
            raise Illegal("game_not_over")
        players = [player for _, player in sorted(dealer.audience.players.items())]
        if table.rematch:
            token = _next_token(client.token, table.rematch)
            await registry.seat_of(table.rematch, token)
            await (await registry.find(table.rematch)).resume(client, seat, token)
            return
        is_agreed = sum(player is client or player.wants_rematch for player in players) == len(
            table.token_hashes
        )
        terms = table.terms._replace(strength=strength) if strength and table.terms.strength else table.terms
        if not (is_agreed and await _begin(registry, dealer, players, terms)):
            _offer(dealer, client, seat)


def _offer(dealer: Dealer, client: Client, seat: int) -> None:
    if client.wants_rematch:  # the other has heard of it already
        client.socket.push({"type": "rematch", "seat": seat})
    else:
        dealer.audience.tell_players({"type": "rematch", "seat": seat})
    client.wants_rematch = True


async def _begin(registry: Registry, old: Dealer, players: list[Client], terms: Terms) -> bool:
    """False, and there is no new game, if a player left while it was being saved."""
    old_tokens = [player.token for player in players]

    def tokens(code: str) -> list[str]:
        return [_next_token(token, code) for token in old_tokens]

    dealer = await registry.open_table(terms, list(old.table.match.names), tokens, old.table)
    if not all(player.dealer is old and player.socket.state is State.OPEN for player in players):
        await registry.withdraw(dealer, old.table)
        return False
    old.table.rematch = dealer.table.code
    for seat, (player, token) in enumerate(zip(players, tokens(dealer.table.code), strict=True)):
        old.release(player, quietly=True)
        dealer.admit(player, seat, token)
    for watcher in list(old.audience.watchers):
        dealer.admit(watcher, None)
    for client in (*dealer.audience.players.values(), *dealer.audience.watchers):
        client.previous = old
        dealer.greet(client)
    return True


def _next_token(token: str, code: str) -> str:
    """It follows from the old one, so it can be given out again without being kept."""
    return hmac.new(token.encode(), code.encode(), "sha256").hexdigest()[:48]
