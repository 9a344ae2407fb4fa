"""`join`: takes the other seat at someone's table."""

from revolver_noir.context import Context
from revolver_noir.finding import TableFinder


async def run(context: Context) -> None:
    name = context.preferences.name
    await TableFinder(context, lambda code: {"type": "join", "code": code, "name": name}).run()
