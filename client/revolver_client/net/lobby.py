"""Asks a server for its lobby, again and again. It takes no seat."""

from revolver_client.net.connection import Connection, refusal_code
from revolver_shared.failure import Failure
from revolver_shared.messages import Tables


class LobbyLine:
    """A server hangs up on whoever has no seat for a minute, so this dials again when it must."""

    def __init__(self, connection: Connection, password: str | None) -> None:
        self.server_id = connection.server_id
        self._connection, self._password = connection, password

    async def tables(self) -> Tables | None:
        """None from a server that has no lobby."""
        with self._connection.cut_on_failure():
            try:
                return await self._connection.ask_for(Tables, {"type": "tables", "password": self._password})
            except Failure as failure:
                if refusal_code(failure) == "bad_message":
                    return None
                raise

    async def tables_again(self) -> Tables | None:
        try:
            return await self.tables()
        except Failure as failure:
            if refusal_code(failure):
                raise
        self._connection = await Connection.dial(self._connection.address)
        if self._connection.server_id != self.server_id:  # the password was not meant for this one
            self.server_id, self._password = self._connection.server_id, None
        return await self.tables()

    def close(self) -> None:
        self._connection.cut()
