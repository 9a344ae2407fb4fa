"""The frames that carry finished games' records. Each is made on a thread, once for all who ask."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

from revolver_server.game.alerts import SEEMS_HERE_SECONDS
from revolver_server.game.table import Table
from revolver_server.store import NotSaved, Store
from revolver_server.tables.dealer import Client, Dealer
from revolver_shared.wire.encoding import encode
from revolver_shared.wire.house import house_of

MOST_KEPT = 16

# Apart from the default pool, so that a record never delays the loading of a game.
_threads = ThreadPoolExecutor(3, "record")


async def record_frame(dealer: Dealer, client: Client) -> bytes:
    table, store = dealer.table, dealer.store
    table.check_finished()
    if store.alerts.is_on and client.dealer is dealer and client.seat is not None:
        await _take_back_alert(dealer, client.seat, client.active_at)
    async with client.allowance.reviewing.job():
        try:
            return await asyncio.shield(asyncio.wrap_future(_making(table, store, tuple(table.match.names))))
        except Exception:
            _making.cache_clear()  # the next to ask has a fresh try
            raise


async def _take_back_alert(dealer: Dealer, seat: int, active_at: int) -> None:
    """Drops the result's alert for a player who asks for the record, unless their screen was just left on."""
    is_there = dealer.store.now().uptime - active_at < SEEMS_HERE_SECONDS
    if is_there and (player := dealer.table.owners[seat]):
        with suppress(NotSaved):
            await dealer.store.alerts.take_back_result(dealer.table.id, player)


@lru_cache(MOST_KEPT)
def _making(table: Table, store: Store, _names: tuple[str, ...]) -> Future[bytes]:
    """Starts on a record's frame, once. It is made again after a player has changed their name."""
    return _threads.submit(_make, table, store)


def _make(table: Table, store: Store) -> bytes:
    from revolver_server.tables.review import reviewed_record  # it loads the computer players

    record = reviewed_record(table, store.games.log(table.id))
    return encode(
        {"type": "record", "code": table.code, "record": record, "house": house_of(record["mansion"])}
    )
