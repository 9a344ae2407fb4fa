"""Asks which server is meant, unless this home knows only one."""

from contextlib import suppress

from revolver_client.files import saved_players
from revolver_client.front_end import pick_from
from revolver_noir.seating.context import Context
from revolver_shared.address import Address
from revolver_shared.failure import Failure


async def choose_server(context: Context) -> Address | None:
    front, say = context.front, context.front.say
    players = [player for player in saved_players.saved_players() if not player.is_own_server]
    known: dict[Address, None] = {}
    for written in (context.preferences.server, *(player.url for player in players)):
        with suppress(Failure):
            known[Address.parse(written)] = None
    if len(known) == 1:
        return next(iter(known))
    labels = [*map(str, known), say("friends.another_server")]
    place = await pick_from(front, say("friends.which_server"), labels) if known else 0
    if place is None:
        return None
    if place < len(known):
        return list(known)[place]
    typed = await front.ask(say("ask.server"))
    return Address.parse(typed) if typed else None
