"""A list that a server sends again at each change: its lobby, or its standings. It takes no seat."""

import asyncio
from collections.abc import Callable
from typing import Generic, Self

from revolver_client.net.connection import Connection, Shape, refusal_code
from revolver_client.net.session import waits_between_tries
from revolver_shared.failure import Failure
from revolver_shared.wire.requests import AskStandings, AskTables


class Feed(Generic[Shape]):
    """The latest list, and the connection by which the next comes."""

    def __init__(self, connection: Connection, shape: type[Shape], request: AskTables | AskStandings) -> None:
        self.connection, self._shape, self._request = connection, shape, request
        self.latest: Shape
        self.trouble: Failure | None = None  # why the server does not answer just now

    async def open(self) -> Self:
        with self.connection.cut_on_failure():
            self.latest = await self.connection.ask_for(self._shape, self._request)
        return self

    async def keep_current(self, on_change: Callable[[], None]) -> None:
        """Outlasts a lost connection. It returns if the server must be met afresh, as for a new password."""
        waits = waits_between_tries()
        while True:
            try:
                if self.trouble:
                    await asyncio.sleep(next(waits))
                    await self._open_again()
                    self.trouble, waits = None, waits_between_tries()
                else:
                    self.latest = await self.connection.next_pushed(self._shape)
            except Failure as failure:
                if failure.cause == "another_server" or refusal_code(failure) == "wrong_password":
                    return
                self.trouble = failure
            on_change()

    def close(self) -> None:
        self.connection.cut()

    async def _open_again(self) -> None:
        self.close()
        connection, key = await self.connection.redial(), self.connection.key
        with connection.cut_on_failure():
            if key:
                await connection.sign_in_if_known(key)
        self.connection = connection
        await self.open()
