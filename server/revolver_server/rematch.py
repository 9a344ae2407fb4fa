"""A new game between the same players, on the same terms, once both want it."""

import hmac

from revolver_server.audience import Visitor
from revolver_server.dealer import Dealer
from revolver_server.lobby import Lobby
from revolver_shared.errors import Illegal


async def ask_for_rematch(lobby: Lobby, dealer: Dealer, visitor: Visitor, seat: int) -> None:
    """Offer one, or accept one. A player who missed the start of theirs is taken to it."""
    table = dealer.table
    async with dealer.lock:
        if visitor.dealer is not dealer:
            return
        if not table.match.game.over:
            raise Illegal("game_not_over")
        players = [player for _, player in sorted(dealer.audience.players.items())]
        if table.rematch:
            token = _next_token(visitor.token, table.rematch)
            await lobby.seat_of(table.rematch, token)
            await (await lobby.find(table.rematch)).resume(visitor, seat, token)
        elif sum(player is visitor or player.wants_rematch for player in players) == len(table.keys):
            await _begin(lobby, dealer, players)
        else:
            for player in [visitor] if visitor.wants_rematch else players:  # the other hears of it once
                player.line.push({"type": "rematch", "seat": seat})
            visitor.wants_rematch = True


async def _begin(lobby: Lobby, old: Dealer, players: list[Visitor]) -> None:
    old_tokens = [player.token for player in players]

    def tokens(code: str) -> list[str]:
        return [_next_token(token, code) for token in old_tokens]

    dealer = await lobby.open_table(old.table.terms, list(old.table.names), tokens, old.table)
    old.table.rematch = dealer.table.code
    for seat, (player, token) in enumerate(zip(players, tokens(dealer.table.code), strict=True)):
        if player.dealer is old:
            old.release(player, quietly=True)
            dealer.admit(player, seat, token)
    for watcher in list(old.audience.watchers):
        dealer.admit(watcher, None)
    for visitor in (*dealer.audience.players.values(), *dealer.audience.watchers):
        dealer.greet(visitor)


def _next_token(token: str, code: str) -> str:
    """It follows from the old one, so it can be given out again without being kept."""
    return hmac.new(token.encode(), code.encode(), "sha256").hexdigest()[:48]
