"""Asks a server about one's own games there, without taking a seat."""

import asyncio
from typing import Self

from revolver_client.credentials import Credentials
from revolver_client.net.address import Address
from revolver_client.net.connection import Connection
from revolver_shared.failure import Failure
from revolver_shared.messages import Peek, RecordFrame
from revolver_shared.record import Record
from revolver_shared.requests import AskRecord


class Peeker:
    """One connection, for any number of seats. A token is sent only once the server has proved to hold it."""

    def __init__(self, connection: Connection, patience: float | None) -> None:
        self._connection, self._patience = connection, patience

    @classmethod
    async def dial(cls, address: Address, patience: float | None = None) -> Self:
        """`patience` is the seconds to wait for the connection, and for each peek."""
        return cls(await Connection.dial(address, patience), patience)

    def is_server_of(self, seat: Credentials) -> bool:
        """By the id that it gives, which proves nothing, but spares asking a stranger."""
        return seat.server_id in ("", self._connection.server_id) or not self._connection.server_id

    async def peek(self, seat: Credentials) -> Peek:
        connection = self._connection
        try:
            async with asyncio.timeout(self._patience):
                await connection.demand_proof(seat.code, seat.token, must_be_direct=False)
                return await connection.ask_for(
                    Peek, {"type": "peek", "code": seat.code, "token": seat.token}
                )
        except TimeoutError:
            raise Failure("no_answer", address=connection.address) from None

    async def record(self, peeked: Credentials) -> Record:
        request: AskRecord = {"type": "record", "code": peeked.code, "token": peeked.token}
        return (await self._connection.ask_for(RecordFrame, request))["record"]

    def close(self) -> None:
        self._connection.cut()
