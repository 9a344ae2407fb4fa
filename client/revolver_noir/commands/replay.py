"""`replay`: steps through a finished game. With no file, it offers them all."""

from pathlib import Path

from revolver_client.files.replays import load_record
from revolver_client.front_end import Choice, FrontEnd
from revolver_client.game.replay import Replay
from revolver_client.plain.menus import line_of
from revolver_noir.seating.context import CATCH_UP_SECONDS, Context
from revolver_noir.your_games.results import ResultPages, game_choice
from revolver_shared.failure import Failure


async def run(context: Context) -> None:
    front, say = context.front, context.front.say
    if file := context.options.replay_file:
        return await _show(front, file)
    await context.games.settled(CATCH_UP_SECONDS, unless_silent=True)
    pages = ResultPages(front)
    context.farewell = [say.failure(problem) for problem in pages.problems]
    if not pages.games:
        context.farewell.append(say("record.none"))
    elif not front.is_interactive:
        context.farewell += [f"{line_of(say, game_choice(say, game))}  {game.path}" for game in pages.games]
    else:
        note = "\n".join(context.farewell[:1])
        while chosen := await pages.choose(note):
            try:
                await (_show_tells(context) if chosen == "tells" else _show(front, chosen.path))
                note = ""
            except Failure as failure:
                note = say.failure(failure)


async def _show(front: FrontEnd, file: Path) -> None:
    await front.review(Replay(front.say, load_record(file)))


async def _show_tells(context: Context) -> None:
    from revolver_noir.hosting.tells import tells_in_words  # it loads the server

    front = context.front
    front.tell(front.say("tells.title"))
    text = "\n".join([front.say("tells.title"), *await tells_in_words(front.say, context.preferences.name)])
    await front.pick(text, [Choice("1", front.say("key.back"))])
