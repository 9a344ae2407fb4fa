"""The menu, and the way from a command's name to its work."""

from argparse import Namespace
from contextlib import suppress

from revolver_client.bidi import MODES
from revolver_client.front import Front, Option, pick_from
from revolver_client.home import replays_folder
from revolver_client.preferences import Preferences
from revolver_client.words import Words
from revolver_noir import streams
from revolver_noir.arguments import LEVELS, valid_name
from revolver_shared.errors import Failure


async def welcome(front: Front, options: Namespace, preferences: Preferences) -> list[str]:
    """Runs the command, or the menu. Returns what there is to say on leaving."""
    farewell = [front.say.failure(preferences.problem)] if preferences.problem else []
    if front.say.rtl and not preferences.bidi and streams.is_terminal():
        await _choose_bidi(front, preferences)
    if options.command:
        return farewell + await _carry_out(front, options, preferences)
    if not front.is_interactive:
        return [*farewell, front.say("menu.no_terminal")]
    note = "\n".join(farewell)
    while command := await _choose_command(front, note):
        try:
            chosen = await _fill_in(front, Namespace(**{**vars(options), "command": command}), preferences)
            note = "\n".join(await _carry_out(front, chosen, preferences)) if chosen else ""
        except Failure as failure:
            note = front.say.failure(failure)
    return []


async def _carry_out(front: Front, options: Namespace, preferences: Preferences) -> list[str]:
    if options.command == "replay":
        from revolver_client.replay import Replay

        await front.review(Replay.load(front.say, options.file))
        return []
    from revolver_noir.visit import Visit

    visit = Visit(front, options, preferences)
    if options.command in ("join", "watch"):
        from revolver_noir.joining import Arrival

        await Arrival(visit, options.command).run(list(filter(None, (options.address, options.code))))
        return visit.farewell
    from revolver_noir import hosting, resuming

    match options.command:
        case "practice":
            await hosting.practice(visit, options.level or "normal")
        case "learn":
            await hosting.learn(visit)
        case "host":
            await (
                hosting.host(visit)
                if options.server is None
                else hosting.host_elsewhere(visit, options.server)
            )
        case "resume":
            await resuming.resume(visit, options.address)
    return visit.farewell


async def _choose_command(front: Front, note: str) -> str | None:
    commands = {"1": "learn", "2": "practice", "3": "host", "4": "join", "5": "watch"}
    if _has_unfinished_game():
        commands = {"r": "resume", **commands}
    if any(replays_folder().glob("*.json")):
        commands["6"] = "replay"
    commands |= {"s": "settings", "l": "language", "q": "quit"}
    key = await front.pick(
        "", [Option(key, front.say(f"menu.{name}")) for key, name in commands.items()], note
    )
    return None if key in (None, "q") else commands[key or ""]


def _has_unfinished_game() -> bool:
    from revolver_client.saved_seats import saved_seats

    try:
        return any(not seat.is_gone for seat in saved_seats())
    except Failure:
        return True  # resuming will say what is wrong


async def _fill_in(front: Front, options: Namespace, preferences: Preferences) -> Namespace | None:
    """Asks what the command line would have said. None if there is nothing more to do."""
    say = front.say
    match options.command:
        case "practice":
            levels = [
                Option(str(number), say(f"menu.level.{level}")) for number, level in enumerate(LEVELS, 1)
            ]
            key = await front.pick(say("menu.which_level"), levels)
            options.level = key and LEVELS[int(key) - 1]
            return options if key else None
        case "host":
            key = await front.pick(
                say("menu.where"), [Option("1", say("menu.here")), Option("2", say("menu.elsewhere"))]
            )
            if key == "2":
                options.server = await front.ask(say("ask.server"), preferences.server)
            return options if key == "1" or options.server else None
        case "replay":
            files = sorted(replays_folder().glob("*.json"), key=lambda file: -file.stat().st_mtime)
            place = await pick_from(front, say("menu.which_game"), [file.stem for file in files])
            options.file = None if place is None else files[place]
            return options if options.file else None
        case "language":
            await _switch_language(front, preferences)
        case "settings":
            await _change_settings(front, preferences)
        case _:
            return options
    return None


async def _switch_language(front: Front, preferences: Preferences) -> None:
    if not streams.can_show("پ"):
        raise Failure("no_persian")
    front.say = Words("en" if front.say.rtl else "fa")
    preferences.remember(lang=front.say.lang)
    if front.say.rtl and not preferences.bidi:
        await _choose_bidi(front, preferences)


async def _change_settings(front: Front, preferences: Preferences) -> None:
    say = front.say
    options = [Option("1", say("menu.name", name=preferences.name)), Option("2", say("menu.bidi"))]
    options += [Option("3", say("menu.forget"))] * _has_unfinished_game()
    match await front.pick(say("menu.settings"), options):
        case "1":
            name = await front.ask(say("ask.name"), preferences.name)
            with suppress(ValueError):
                preferences.remember(name=valid_name(name or preferences.name))
                return
            raise Failure("bad_name")
        case "2":
            await _choose_bidi(front, preferences)
        case "3":
            await _forget_a_game(front)


async def _forget_a_game(front: Front) -> None:
    from revolver_client import saved_seats

    say, seats = front.say, saved_seats.saved_seats()
    place = await pick_from(front, say("menu.which_game"), [seat.describe(say) for seat in seats])
    answers = [Option("n", say("key.no")), Option("y", say("key.yes"))]
    if place is not None and await front.pick(say("confirm.forget", code=seats[place].code), answers) == "y":
        saved_seats.forget(seats[place])


async def _choose_bidi(front: Front, preferences: Preferences) -> None:
    """No terminal can be asked how it treats Persian, so the player is, in English too."""
    persian, before = Words("fa"), front.bidi
    front.bidi = "logical"  # leaves the terminal's own handling on
    samples = [Option(str(number), persian("bidi.sample"), mode) for number, mode in enumerate(MODES, 1)]
    key = await front.pick(f"{Words('en')('bidi.question')}\n{persian('bidi.question')}", samples)
    front.bidi = MODES[int(key) - 1] if key else before
    preferences.remember(bidi=front.bidi if key else None)
