"""`admin`: lists a server's tables and players, removes one, or gives a player a link for a new device."""

import sys
import time

from revolver_client.language.words import Words
from revolver_noir.process.options import Options
from revolver_noir.process.streams import qr_under
from revolver_server import admin
from revolver_server.store.admin import ListedTable
from revolver_shared.address import Address
from revolver_shared.network import is_loopback
from revolver_shared.text import as_code, printable


async def run(options: Options, say: Words) -> None:
    data, name = options.server_data, printable(options.player).strip()
    if options.task == "list":
        _list(options, say)
    elif options.task == "link":
        _give_link(*admin.device_link(data, name, options.public_address), say)
    elif options.table is not None:
        await admin.remove_table(data, code := as_code(options.table))
        print(say("operator.table_removed", code=code))
    else:
        print(say("operator.player_removed", name=await admin.remove_player(data, name)))


def _list(options: Options, say: Words) -> None:
    """One line for each, with tabs between the columns. A name can hold no tab."""
    tables, players = admin.listing(options.server_data)
    states = {state: say(f"operator.state.{state}") for state in ("waiting", "playing", "over")}
    print(say("operator.tables", count=len(tables)))
    for table in tables:
        _print_row(table.code, states[_state(table)], _day(table.seated_at), table.name0, table.name1 or "")
    print()
    print(say("operator.players", count=len(players)))
    for player in players:
        _print_row(_day(player.seen_at), player.devices, player.games, player.name)


def _state(table: ListedTable) -> str:
    return "over" if table.is_over else "playing" if table.name1 else "waiting"


def _day(date: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(date))


def _print_row(*cells: object) -> None:
    print("\t".join(printable(str(cell)) for cell in cells))


def _give_link(name: str, link: str, say: Words) -> None:
    """Only the link goes to standard output, for a script."""
    is_local = is_loopback(Address.parse(link.partition("#")[0]).host)
    print(say("operator.link", name=name), file=sys.stderr)
    print(link + ("" if is_local else qr_under(link, sys.stdout)), flush=True)
    if is_local:
        print(say("operator.link_is_local"), file=sys.stderr)
