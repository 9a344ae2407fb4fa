"""`watch`: follows a game, seeing only what is public."""

from revolver_noir.context import Context
from revolver_noir.finding import TableFinder


async def run(context: Context) -> None:
    await TableFinder(context, "watch").run()
