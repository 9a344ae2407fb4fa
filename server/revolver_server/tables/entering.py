"""The three ways into a table that is there already: join, resume and watch."""

from collections import Counter
from contextlib import suppress

from websockets import CloseCode, State

from revolver_server.allowance import rate_limited
from revolver_server.game.alerts import alerts_at_start
from revolver_server.game.projection import WATCHER
from revolver_server.game.steps import first_progress
from revolver_server.game.table import Guest, Holder
from revolver_server.store import NotSaved, Store
from revolver_server.tables.chat import chat_log
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.refusals import bad_token, no_such_game, not_seated
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.protocol import token_hash

HISTORY_COST = 6e-6  # seconds of the event loop's time, for each action that a newcomer is told of


async def wait_for_history(dealer: Dealer, client: Client) -> None:
    """Waits until the client's address may have a game's history written out.

    The charge goes by the number of actions, which is public. The number of events is not.
    """
    await client.allowance.loop_time.wait_for(HISTORY_COST * dealer.table.match.game.seq)


async def join(dealer: Dealer, client: Client, name: str, token: str) -> None:
    """Seats a guest. Whoever has a seat at a full table gets it again, by their token or as a player."""
    table, identity = dealer.table, client.identity
    async with dealer.lock:
        holder = table.tokens.get(token_hash(token))
        if holder and holder.seat == 1:
            return await _return_to(dealer, client, token)
        if table.match.is_withdrawn or dealer.is_closed:
            raise no_such_game()
        if not table.match.is_waiting:
            if identity and identity.player in table.owners:
                return await _return_to(dealer, client, await own_token(dealer, client))
            raise Refused("game_full", "Both seats at that table are taken.")
        if holder:
            raise Refused("bad_token", "That token belongs to the other seat.")
        if table.invitee and table.invitee.id != (identity and identity.player):
            raise Refused("game_full", "The free seat at that table is kept for someone else.")
        await _seat_guest(dealer, client, name, token)


async def resume(dealer: Dealer, client: Client, token: str) -> None:
    async with dealer.lock:
        await _return_to(dealer, client, token)


def watch(dealer: Dealer, client: Client, most_watchers: int) -> None:
    if dealer.table.match.is_withdrawn or dealer.is_closed:
        raise no_such_game()
    if len(dealer.audience.watchers) >= most_watchers:
        _make_room(dealer, client)
    dealer.admit(client, WATCHER)
    dealer.greet(client)


async def own_token(dealer: Dealer, client: Client, seat: int | None = None) -> str:
    """The token of a player's device for their seat. If both are theirs, the default is one that is free."""
    table, identity = dealer.table, client.identity
    seats = [each for each in (0, 1) if identity and table.owners[each] == identity.player]
    if not identity or not (seats := [each for each in seats if seat in (None, each)]):
        raise bad_token()
    seat = min(seats, key=lambda each: (each in dealer.audience.players, not table.progress.awaits(each)))
    token = identity.token_for(table.code, seat)
    await grant(dealer, token, Holder(seat, identity.device))
    return token


async def grant(dealer: Dealer, token: str, holder: Holder) -> None:
    """Makes a token good for a seat."""
    table, hashed = dealer.table, token_hash(token)
    if hashed not in table.tokens:
        await dealer.store.games.add_token(table, hashed, holder)
        table.tokens[hashed] = holder


async def note_use(store: Store, client: Client, holder: Holder) -> None:
    """Notes that a device's token is in other hands, so that signing out the others will end it too."""
    if holder.device and holder.device != (client.identity and client.identity.device):
        with suppress(NotSaved):
            await store.players.change_device(holder.device, has_shared=True)


async def _seat_guest(dealer: Dealer, client: Client, name: str, token: str) -> None:
    table, identity = dealer.table, client.identity
    is_from_lobby = (
        bool(table.terms.lobby) and not table.invitee and client.allowance.address != dealer.opened_by
    )
    if is_from_lobby and client.allowance.walkouts.is_empty():
        raise rate_limited()
    chat, host = await chat_log(dealer), dealer.audience.players.get(0)
    is_host_awake = host is not None and await dealer.timekeeper.is_awake(host)
    now = dealer.store.now()
    player, device = (identity.player, identity.device) if identity else (None, None)
    guest = Guest(name, player, token_hash(token), Holder(1, device), now.date, first_progress(now))
    owners = [table.owners[0], player]
    alerts = alerts_at_start(table.terms, owners, guest.progress, "guest", 1, dealer.audience.players)
    await dealer.store.games.add_guest(table, guest, alerts)
    table.add_guest(guest)
    dealer.begin(has_host_seen=is_host_awake and 0 in dealer.audience.players)
    dealer.admit(client, 1, token)
    client.is_from_lobby = is_from_lobby
    dealer.greet(client, chat)


async def _return_to(dealer: Dealer, client: Client, token: str) -> None:
    chat, hashed = await chat_log(dealer), token_hash(token)
    holder = dealer.table.tokens.get(hashed)
    if holder:
        await note_use(dealer.store, client, holder)
    if client.socket.state is not State.OPEN:
        raise not_seated()
    if dealer.is_closed:
        raise no_such_game()
    if not holder or hashed not in dealer.table.tokens:  # its device may have been signed out meanwhile
        raise bad_token()
    dealer.take_back(client, holder.seat, token)
    dealer.greet(client, chat)


def _make_room(dealer: Dealer, newcomer: Client) -> None:
    """Sends away the latest watcher of the most crowded address, unless the newcomer's is nearly as full."""
    counts = Counter(watcher.allowance.address for watcher in dealer.audience.watchers)
    latest = max(reversed(dealer.audience.watchers), key=lambda watcher: counts[watcher.allowance.address])
    if counts[latest.allowance.address] <= counts[newcomer.allowance.address] + 1:
        raise Refused("game_full", "That table has all the watchers that it can take.")
    latest.leave()
    latest.socket.hang_up(CloseCode.TRY_AGAIN_LATER, "Another watcher needs the place.")
