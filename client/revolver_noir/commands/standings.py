"""`standings`: a server's wins and losses, who has beaten whom, and its latest results."""

import json

from revolver_client.plain.menus import line_of
from revolver_noir.friends.standings import open_standings, player_choice, result_choices, title_of
from revolver_noir.seating.context import Context
from revolver_shared.address import Address


async def run(context: Context) -> None:
    say, options = context.front.say, context.options
    address = Address.parse(options.address or "")
    feed = await open_standings(context, address, options.period)
    feed.close()
    standings = feed.latest
    if options.json:
        return print(json.dumps({field: value for field, value in standings.items() if field != "type"}))
    lines = [title_of(say, address, options.period)]
    lines += [f"  {line_of(say, player_choice(say, standings, row))}" for row in standings["players"]]
    if standings.get("more") or not standings["players"]:
        lines.append(say("standings.more" if standings["players"] else "standings.none"))
    if results := [f"  {line_of(say, result)}" for result in result_choices(say, standings)]:
        lines += ["", say("standings.results"), *results]
    context.farewell = lines
