"""The three ways into a table that is there already: join, resume and watch."""

from websockets import State

from revolver_server.game.projection import WATCHER
from revolver_server.game.table import seat_with
from revolver_server.tables.chat import chat_log
from revolver_server.tables.dealer import Client, Dealer, not_seated
from revolver_server.tables.history import NO_HISTORY, History, is_long, write_history
from revolver_shared.errors import Refused
from revolver_shared.protocol import token_hash


def no_such_game() -> Refused:
    return Refused("no_such_game", "No game has that code.")


async def join(dealer: Dealer, client: Client, name: str, token: str) -> None:
    """The same token again gets the same seat, in case the first answer was lost."""
    table, hashed = dealer.table, token_hash(token)
    is_back = seat_with(table.token_hashes, hashed.hex(), bytes.hex) == 1
    history = await _history(dealer, client, 1) if is_back else NO_HISTORY
    async with dealer.lock:
        seat = seat_with(table.token_hashes, hashed.hex(), bytes.hex)
        if seat == 1:
            return await _return_to(dealer, client, seat, token, history)
        if table.match.is_withdrawn:
            raise no_such_game()
        if not table.match.is_waiting:
            raise Refused("game_full", "Both seats at that table are taken.")
        if seat == 0:
            raise Refused("bad_token", "That token belongs to the other seat.")
        chat, host = await chat_log(dealer), dealer.audience.players.get(0)
        is_host_awake = host is not None and await dealer.is_awake(host)
        await dealer.store.add_guest(table, name, hashed)
        dealer.add_guest(name, hashed, has_host_seen=is_host_awake and 0 in dealer.audience.players)
        dealer.admit(client, 1, token)
        dealer.greet(client, chat=chat)


async def resume(dealer: Dealer, client: Client, seat: int, token: str) -> None:
    history = await _history(dealer, client, seat)
    async with dealer.lock:
        await _return_to(dealer, client, seat, token, history)


async def watch(dealer: Dealer, client: Client, most_watchers: int) -> None:
    _check_watchable(dealer, most_watchers)
    history = await _history(dealer, client, WATCHER)
    _check_watchable(dealer, most_watchers)
    dealer.admit(client, WATCHER)
    dealer.greet(client, history)


async def _return_to(dealer: Dealer, client: Client, seat: int, token: str, history: History) -> None:
    chat = await chat_log(dealer)
    dealer.take_back(client, seat, token)
    dealer.greet(client, history, chat)


def _check_watchable(dealer: Dealer, most_watchers: int) -> None:
    if dealer.table.match.is_withdrawn:
        raise no_such_game()
    if len(dealer.audience.watchers) >= most_watchers:
        raise Refused("game_full", "That table has all the watchers that it can take.")


async def _history(dealer: Dealer, client: Client, seat: int | None) -> History:
    """A long game's is written beforehand, and the game goes on meanwhile."""
    if not is_long(dealer.table.match):
        return NO_HISTORY
    dealer.arriving += 1
    try:
        async with client.lanes.histories.job(may_refuse=seat is WATCHER):
            if client.socket.state is not State.OPEN:
                raise not_seated()
            return await write_history(dealer.table.match, seat)
    finally:
        dealer.arriving -= 1
