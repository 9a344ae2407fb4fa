"""Challenges one player: anyone in the standings, or whom the player has met."""

from revolver_client.net.connection import Connection
from revolver_noir.seating.context import Context
from revolver_noir.your_games.catching_up import older_games
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.names import name_key
from revolver_shared.wire.players import Standings


async def friends_at(context: Context, address: Address) -> dict[str, str]:
    """Their names, by id. Those whom the player has met come first, the latest at the top."""

    async def ask(connection: Connection, password: str | None) -> dict[str, str]:
        with connection:
            if not connection.key:
                raise Failure("not_a_player", name=context.preferences.name, address=address)
            standings = await connection.ask_for(Standings, {"type": "standings", "password": password})
            met = [*connection.entries, *await older_games(connection)]
            friends = {
                each["opponent_id"]: each["opponent"] or each.get("challenged", "")
                for each in met
                if "opponent_id" in each
            }
            friends |= {row["id"]: row["name"] for row in standings["players"]}
            friends.pop(connection.key.id, None)
            return friends

    return await context.admission().call_on(address, ask, may_enrol=True)


async def friend_named(context: Context, address: Address, name: str) -> str:
    """Their id."""
    friends = await friends_at(context, address)
    for friend, known_as in friends.items():
        if name_key(known_as) == name_key(name):
            return friend
    raise Failure("no_such_friend", name=name, friends=context.front.say.join(list(friends.values())[:20]))


async def challenge(context: Context, address: Address, friend: str, is_shown: bool) -> None:
    """A pair has one challenge at a time, so if one waits already, the player is taken to it."""
    request = context.create()
    request["for"], request["lobby"] = friend, is_shown
    session = await context.sit_down([address], request)
    context.preferences.remember(server=str(address))
    await context.play(session)
