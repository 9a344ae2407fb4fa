"""What an operator can do to a data folder's tables and players, whether or not its server is running."""

import asyncio
import time
from contextlib import closing
from pathlib import Path

from revolver_server.players.removal import Remover
from revolver_server.players.roster import Roster
from revolver_server.players.signing_in import new_link_secret
from revolver_server.settings import Settings
from revolver_server.store import NotSaved, Store
from revolver_server.store.admin import AdminDatabase, ListedPlayer, ListedTable, opened
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.store.players import StoredLink
from revolver_server.tables.registry import Registry
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.protocol import token_hash

PATIENCE = 20  # seconds, for a running server to carry out an order
POLL_SECONDS = 0.1


def listing(data: Path) -> tuple[list[ListedTable], list[ListedPlayer]]:
    with opened(data) as database:
        return database.tables(), database.players()


async def remove_table(data: Path, code: str) -> None:
    with opened(data) as database:
        if not database.has_table(code):
            raise Failure("unknown_table", code=code)
        await _see_done(data, database, database.order_removal(code, None))


async def remove_player(data: Path, name: str) -> str:
    """Returns the name as the player spelt it."""
    with opened(data) as database:
        player, name = database.player_named(name)
        await _see_done(data, database, database.order_removal(None, player))
    return name


def device_link(data: Path, name: str, public_address: str | None) -> tuple[str, str]:
    """The name as the player spells it, and a link that adds a device. That device needs no password."""
    with opened(data) as database:
        player, name = database.player_named(name)
        address, secret = public_address or database.address(), new_link_secret()
        if address is None:
            raise Failure("link_needs_address")
        database.add_link(
            StoredLink(token_hash(secret), player, int(time.time()), by_operator=True, admits=True)
        )
    return name, f"{Address.parse(address).page}#link.{secret}"


async def _see_done(data: Path, database: AdminDatabase, order: int) -> None:
    """Waits for the server to carry out the order. If none is running, or it stops, stands in for it."""
    give_up_at = time.monotonic() + PATIENCE
    while database.is_waiting(order):
        try:
            await _stand_in(data)
        except NotSaved:
            raise Failure("removal_waits") from None
        except Failure as failure:
            if failure.cause != "folder_in_use":
                raise
            if time.monotonic() > give_up_at:
                raise Failure("removal_waits") from None
            await asyncio.sleep(POLL_SECONDS)


async def _stand_in(data: Path) -> None:
    with closing(Store(data)) as store:
        registry = Registry(Settings(data), standard_mansion(), store)
        await Remover(registry, Roster(registry)).carry_out_orders()
