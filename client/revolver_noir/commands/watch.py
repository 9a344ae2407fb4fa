"""`watch`: follows a game, seeing only what is public."""

from revolver_noir.finding.table_finder import TableFinder
from revolver_noir.seating.context import Context


async def run(context: Context) -> None:
    await TableFinder(context, "watch").run()
