"""A new game between the same players, once both want it. Only the computer's level may change."""

from websockets import State

from revolver_server.game.alerts import alert_for, alerts_at_start
from revolver_server.game.table import Entry, Table, Terms
from revolver_server.tables.chat import carried_over, chat_log
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.entering import grant, resume
from revolver_server.tables.identity import next_token
from revolver_server.tables.refusals import bad_token
from revolver_server.tables.registry import Registry
from revolver_shared.wire.errors import Illegal
from revolver_shared.wire.messages import RematchOffer
from revolver_shared.wire.players import Declined
from revolver_shared.wire.protocol import token_hash
from revolver_shared.wire.requests import AskRematch


async def ask_for_rematch(registry: Registry, client: Client, request: AskRematch) -> None:
    """Offers one, or accepts one. A player who missed the start of theirs is taken to it."""
    old, seat = client.place()
    table = old.table
    async with old.lock:
        if client.dealer is not old:
            return
        table.check_finished()
        if table.rematch:
            new, token = await next_game(registry, client, table, client.token)
            return await resume(new, client, token)
        terms, strength = table.terms, request.get("strength")
        if strength and terms.strength:
            terms = terms._replace(strength=strength)
        if not await _begin(registry, old, client, terms):
            await _offer(old, client, seat, request.get("wait", False))


async def next_game(registry: Registry, client: Client, table: Table, token: str) -> tuple[Dealer, str]:
    """The rematch that has begun, and its token for whoever has that one of this game."""
    assert table.rematch
    new = await registry.find_for(client, table.rematch)
    if not (holder := table.tokens.get(token_hash(token))):
        raise bad_token()
    await grant(new, next_token(token), holder)
    return new, next_token(token)


async def decline(dealer: Dealer, client: Client, seat: int) -> None:
    """Ends what waits at a table: the table itself if nobody has joined it, or else an offer of a rematch."""
    table, players = dealer.table, dealer.audience.players
    async with dealer.lock:
        is_offered = table.offer_seat is not None or any(each.wants_rematch for each in players.values())
        if table.match.is_waiting and not table.match.game.over:
            await dealer.play(Entry(seat, None))
        elif is_offered and not table.rematch:
            await dealer.store.games.change(table, offer_seat=None)
            table.offer_seat = None
            for player in players.values():
                player.wants_rematch = False
            dealer.note_change()
        else:
            raise Illegal("nothing_to_decline")
        declined: Declined = {"type": "declined", "code": table.code, "seat": seat}
        for each in {client, *players.values()}:
            each.socket.push(declined)


async def _offer(dealer: Dealer, client: Client, seat: int, waits: bool) -> None:
    table, had_told = dealer.table, client.wants_rematch
    if waits and table.offer_seat is None:
        is_here, uptime = 1 - seat in dealer.audience.players, dealer.store.now().uptime
        alerts = alert_for(table.terms, table.owners, 1 - seat, "rematch", uptime, is_here)
        await dealer.store.games.change(table, alerts, offer_seat=seat)
        table.offer_seat, had_told = seat, False
    client.wants_rematch = True
    frame: RematchOffer = {"type": "rematch", "seat": seat}
    if table.offer_seat == seat:
        frame["wait"] = True
    if had_told:
        client.socket.push(frame)
    else:
        dealer.audience.tell_players(frame)
        dealer.note_change()


async def _begin(registry: Registry, old: Dealer, asker: Client, terms: Terms) -> bool:
    """Begins the rematch if both want it, and still do once it is saved. Returns whether it did."""
    table, players = old.table, old.audience.players
    eager = {seat: player for seat, player in players.items() if player is asker or player.wants_rematch}
    if table.people - {*eager, table.offer_seat}:
        return False
    must_stay = [player for seat, player in eager.items() if seat != table.offer_seat]
    chat = carried_over(await chat_log(old))
    awake = [each for each in list(players.values()) if each is asker or await old.timekeeper.is_awake(each)]
    following = _following(registry, old, terms)
    alerts = alerts_at_start(terms, table.owners, following.progress, "next_game", asker.seat, players)
    studied = await registry.study.prepare(following, asker.allowance.thinking)
    new = await registry.open_table(following, alerts, follows=table, studied=studied)
    if not all(player.dealer is old and player.socket.state is State.OPEN for player in must_stay):
        await registry.remove([following.code], keeps_offers=True)
        return False
    table.rematch = following.code
    for seat, player in sorted(players.items()):
        old.release(player, quietly=True)
        if player in awake:
            new.timekeeper.note_arrival(seat)
        new.admit(player, seat, next_token(player.token))
    for watcher in list(old.audience.watchers):
        new.admit(watcher, None)
    for client in (*new.audience.players.values(), *new.audience.watchers):
        new.greet(client, chat)
    return True


def _following(registry: Registry, old: Dealer, terms: Terms) -> Table:
    """The next game of the series. A player who is away gets their token when they come."""
    last = old.table
    tokens = {
        token_hash(next_token(player.token)): holder
        for player in old.audience.players.values()
        if (holder := last.tokens.get(token_hash(player.token)))
    }
    table = registry.new_table(terms, last.match.names, tokens)
    table.owners, table.series, table.gives_way = last.owners.copy(), last.series, last.gives_way
    table.said, table.spoke_last = last.said, last.spoke_last
    if terms.strength == last.terms.strength:  # a score is against one level
        table.score_before = last.score
    return table
