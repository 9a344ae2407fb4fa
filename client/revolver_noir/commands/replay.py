"""`replay`: steps through a finished game."""

from revolver_client.files.replays import load_record
from revolver_client.game.replay import Replay
from revolver_noir.context import Context


async def run(context: Context) -> None:
    await context.front.review(Replay(context.front.say, load_record(context.options.file)))
