"""The frames that carry finished games' records. Each is made once for all who ask, on a thread."""

import asyncio
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

from revolver_server.game.table import Table
from revolver_server.store import Store
from revolver_server.tables.lanes import Lane
from revolver_server.tables.long_lists import encode_items, with_items
from revolver_shared.encoding import encode
from revolver_shared.house import house_of

MOST_KEPT = 64
MOST_BYTES_KEPT = 32 * 2**20

# Apart from the default pool, so that a record never delays the loading of a game.
_threads = ThreadPoolExecutor(3, "record")
_making: dict[Table, asyncio.Future[bytes]] = {}
_kept: OrderedDict[Table, bytes] = OrderedDict()


async def record_frame(table: Table, store: Store, lane: Lane) -> bytes:
    """Whoever comes to make it pays for it."""
    if table not in _kept and table not in _making:
        async with lane.job():
            if table not in _kept and table not in _making:
                return await _make_and_keep(table, store)
    return _kept.get(table) or await asyncio.shield(_making[table])


async def _make_and_keep(table: Table, store: Store) -> bytes:
    _making[table] = asyncio.get_running_loop().run_in_executor(_threads, _make, table, store)
    try:
        frame = _kept[table] = await asyncio.shield(_making[table])
    finally:
        del _making[table]
    while len(_kept) > MOST_KEPT or (len(_kept) > 1 and sum(map(len, _kept.values())) > MOST_BYTES_KEPT):
        _kept.popitem(last=False)
    return frame


def _make(table: Table, store: Store) -> bytes:
    from revolver_server.tables.review import reviewed_record  # it loads the computer players

    record = reviewed_record(table, store.log(table))
    ended_at, is_hinted = store.closing_facts(table)
    if ended_at:
        record["ended_at"] = ended_at
    if is_hinted:
        record["hinted"] = True
    steps, record["steps"] = list(record["steps"]), []
    frame = {"type": "record", "code": table.code, "record": record, "house": house_of(record["mansion"])}
    return with_items(encode(frame), "steps", encode_items(steps))
