"""The way from a subcommand's name to its file. Each imports only what it needs, to start quickly."""

from revolver_client.files.preferences import Preferences
from revolver_client.front_end import FrontEnd
from revolver_client.language.words import Words
from revolver_noir.options import Options
from revolver_noir.passwords import Passwords


async def play(
    front: FrontEnd, options: Options, preferences: Preferences, passwords: Passwords
) -> list[str]:
    """Runs a player's command. Returns what there is to say once the terminal is the shell's again."""
    from revolver_noir.context import Context

    context = Context(front, options, preferences, passwords)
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

            await resume_seat(context, options.seat)
            return context.farewell
        case "resume":
            from revolver_noir.commands.resume import run
        case "replay":
            from revolver_noir.commands.replay import run
    await run(context)
    return context.farewell


async def operate(options: Options, say: Words) -> None:
    """Runs a command that asks nothing, such as those of whoever keeps a server."""
    match options.command:
        case "serve":
            from revolver_noir.commands.serve import run
        case "health":
            from revolver_noir.commands.health import run
        case "backup":
            from revolver_noir.commands.backup import run
        case "restore":
            from revolver_noir.commands.restore import run
        case "games":
            from revolver_noir.commands.games import run
        case "mansion":
            from revolver_noir.commands.mansion import run
    await run(options, say)
