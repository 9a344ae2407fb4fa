"""The menu's items that are about one server: its standings, a challenge, and who the player is there."""

from typing import Literal

from revolver_client.front_end import pick_from
from revolver_noir.friends.challenging import challenge, friends_at
from revolver_noir.friends.profile import Profile
from revolver_noir.friends.servers import choose_server
from revolver_noir.friends.standings import StandingsScreen
from revolver_noir.menu.new_table import NewTable
from revolver_noir.seating.context import Context
from revolver_shared.address import Address


async def open_item(
    context: Context, item: Literal["standings", "challenge", "profile"], table: NewTable
) -> None:
    if not (address := await choose_server(context)):
        return
    context.front.tell(context.front.say("friends.asking", address=address))
    match item:
        case "standings":
            await StandingsScreen(context, address).run()
        case "challenge":
            await _challenge(context, address, table)
        case "profile":
            await Profile(context, address).run()


async def _challenge(context: Context, address: Address, table: NewTable) -> None:
    say, friends = context.front.say, await friends_at(context, address)
    if not friends:
        context.farewell = [say("challenge.nobody")]
        return
    place = await pick_from(context.front, say("challenge.title"), list(friends.values()))
    if place is not None:
        friend, name = list(friends.items())[place]
        if options := await table.for_challenge(name):
            context.options = options
            await challenge(context, address, friend, options.open)
