"""The way from a subcommand's name to its file. Each imports only what it needs, to start quickly."""

from typing import TYPE_CHECKING

from revolver_client.language.words import Words
from revolver_noir.process.options import Options

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_noir.seating.context import Context


async def play(context: "Context") -> None:
    """Runs a player's command."""
    options = context.options
    match options.command:
        case "practice":
            from revolver_noir.commands.practice import run
        case "learn":
            from revolver_noir.commands.learn import run
        case "host":
            from revolver_noir.commands.host import run
        case "join":
            from revolver_noir.commands.join import run
        case "watch":
            from revolver_noir.commands.watch import run
        case "resume" if options.seat:
            from revolver_noir.commands.resume import resume_seat

            return await resume_seat(context, options.seat)
        case "resume":
            from revolver_noir.commands.resume import run
        case "replay":
            from revolver_noir.commands.replay import run
        case "standings":
            from revolver_noir.commands.standings import run
    await run(context)


async def operate(options: Options, say: Words) -> None:
    """Runs a command that asks nothing, such as those of whoever keeps a server."""
    match options.command:
        case "serve":
            from revolver_noir.commands.serve import run
        case "health":
            from revolver_noir.commands.health import run
        case "admin":
            from revolver_noir.commands.admin import run
        case "backup":
            from revolver_noir.commands.backup import run
        case "restore":
            from revolver_noir.commands.restore import run
        case "games":
            from revolver_noir.commands.games import run
        case "mansion":
            from revolver_noir.commands.mansion import run
    await run(options, say)
