"""`join`: takes the other seat at someone's table."""

from revolver_noir.commands.resume import resume_seat
from revolver_noir.finding.table_finder import TableFinder
from revolver_noir.seating.context import Context


async def run(context: Context) -> None:
    if own := await TableFinder(context, "join").run():
        await resume_seat(context, own)
