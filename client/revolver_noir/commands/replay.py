"""`replay`: steps through a finished game. With no file, it offers them all."""

from pathlib import Path

from revolver_client.files.replays import load_record
from revolver_client.front_end import FrontEnd
from revolver_client.game.replay import Replay
from revolver_client.plain.menus import line_of
from revolver_noir.context import Context
from revolver_noir.your_record import RecordPages, game_choice
from revolver_shared.failure import Failure


async def run(context: Context) -> None:
    front, say = context.front, context.front.say
    if file := context.options.replay_file:
        return await _show(front, file)
    pages, note = RecordPages(front), ""
    if not pages.games:
        context.farewell = [say("record.none")]
    elif not front.is_interactive:
        context.farewell = [f"{line_of(say, game_choice(say, game))}  {game.path}" for game in pages.games]
    else:
        while chosen := await pages.choose(note):
            try:
                await _show(front, chosen.path)
                note = ""
            except Failure as failure:
                note = say.failure(failure)


async def _show(front: FrontEnd, file: Path) -> None:
    await front.review(Replay(front.say, load_record(file)))
