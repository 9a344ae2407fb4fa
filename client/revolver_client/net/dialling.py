"""Connects to a server: at one of several addresses, or to a seat wherever its server has gone."""

import asyncio
from collections.abc import Sequence
from functools import partial

from revolver_client.credentials import Credentials
from revolver_client.net.connection import Connection
from revolver_client.net.nearby import listening
from revolver_client.net.racing import HEAD_START, first_to_succeed
from revolver_shared.address import Address
from revolver_shared.failure import Failure

SEARCH_SECONDS = 3
UNREACHED = ("refused", "no_answer", "no_route")  # the causes that say only that nothing was there
MAY_PASS = (*UNREACHED, "hung_up", "busy", "down_behind_proxy")  # those that another try may not meet


async def dial_any(addresses: Sequence[Address]) -> Connection:
    attempts = (partial(Connection.dial, each) for each in addresses)
    return await first_to_succeed(attempts, Connection.cut, UNREACHED)


async def dial_seat(address: Address, seat: Credentials, may_search: bool) -> Connection:
    """A connection to a server that has proved to hold the seat or its key, there or else nearby."""
    attempts = [partial(_proved, address, seat, must_be_direct=False)]
    if may_search and seat.server_id:
        attempts.append(partial(_search, address, seat))
    return await first_to_succeed(attempts, Connection.cut)


async def _search(old: Address, seat: Credentials) -> Connection:
    """Anyone can announce anything, so here a proof counts only if it was not relayed."""
    addresses: list[Address] = []
    async with listening() as nearby:
        if nearby:
            await nearby.wait_for(lambda: nearby.addresses_of(seat.server_id), SEARCH_SECONDS)
            await asyncio.sleep(HEAD_START)
            addresses = nearby.addresses_of(seat.server_id)
    if not addresses:
        raise Failure("no_answer", address=old)
    attempts = (partial(_proved, address, seat, must_be_direct=True) for address in addresses)
    return await first_to_succeed(attempts, Connection.cut)


async def _proved(address: Address, seat: Credentials, must_be_direct: bool) -> Connection:
    connection = await Connection.dial(address)
    with connection.cut_on_failure():
        if seat.server_id and connection.server_id and connection.server_id != seat.server_id:
            raise Failure("impostor", address=address)
        if not await _signs_in(connection, seat, must_be_direct):
            if not seat.token:
                raise Failure("signed_out")
            await connection.demand_proof(seat.code, seat.token, must_be_direct)
    return connection


async def _signs_in(connection: Connection, seat: Credentials, must_be_direct: bool) -> bool:
    """A key asks more of a new address than a token does, so the token may still get in where it cannot."""
    try:
        return bool(seat.player and await connection.sign_in_if_known(seat.player, must_be_direct))
    except Failure as failure:
        if failure.cause != "impostor" or not seat.token:
            raise
    return False
