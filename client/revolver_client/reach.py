"""Gets a link to a server: at one of several addresses, or to a saved seat wherever its server has gone."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial

from revolver_client.address import Address
from revolver_client.link import Link
from revolver_client.nearby import listening
from revolver_client.saved_seats import SavedSeat
from revolver_shared.errors import Failure

HEAD_START = 0.3  # for each attempt over the next
SEARCH_SECONDS = 3


async def dial_any(addresses: Sequence[Address]) -> Link:
    return await _first(partial(Link.dial, address) for address in addresses)


async def reach_seat(seat: SavedSeat, may_search: bool = True) -> Link:
    """A link to a server that has proved to hold the seat."""
    address = Address.parse(seat.url)
    attempts: list[Callable[[], Awaitable[Link]]] = [partial(_proved, address, seat, must_be_direct=False)]
    if may_search and seat.server and not seat.embedded:
        attempts.append(partial(_search, seat, address))
    return await _first(attempts)


async def _search(seat: SavedSeat, old: Address) -> Link:
    """Anyone can announce anything, so here a proof counts only if it was not relayed."""
    addresses: list[Address] = []
    async with listening() as nearby:
        if nearby:
            await nearby.wait_for(
                lambda: any(s.server == seat.server for s in nearby.servers), SEARCH_SECONDS
            )
            await asyncio.sleep(HEAD_START)
            addresses = [a for each in nearby.servers if each.server == seat.server for a in each.addresses]
    if not addresses:
        raise Failure("no_answer", address=old)
    return await _first(partial(_proved, address, seat, must_be_direct=True) for address in addresses)


async def _proved(address: Address, seat: SavedSeat, must_be_direct: bool) -> Link:
    link = await Link.dial(address)
    try:
        if seat.server and link.server_id and link.server_id != seat.server:
            raise Failure("impostor", address=address)
        await link.demand_proof(seat.code, seat.token, must_be_direct)
    except BaseException:
        link.cut()
        raise
    return link


async def _first(attempts: Iterable[Callable[[], Awaitable[Link]]]) -> Link:
    """The first attempt to succeed. If none does, the first one's failure."""

    async def start(place: int, attempt: Callable[[], Awaitable[Link]]) -> Link:
        await asyncio.sleep(place * HEAD_START)
        return await attempt()

    tasks = [asyncio.create_task(start(place, attempt)) for place, attempt in enumerate(attempts)]
    winner = None
    try:
        for next_done in asyncio.as_completed(tasks):
            try:
                winner = await next_done
                return winner
            except Failure:
                continue
        return tasks[0].result()
    finally:
        for task in tasks:
            if not (task.cancel() or task.cancelled() or task.exception() or task.result() is winner):
                task.result().cut()
