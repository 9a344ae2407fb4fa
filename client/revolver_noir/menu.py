"""The menu."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from revolver_client.files.home import replays_folder
from revolver_client.files.preferences import Preferences
from revolver_client.front_end import Choice, FrontEnd, pick_from
from revolver_client.language.bidi import MODES
from revolver_client.language.words import Words
from revolver_noir import dispatch, streams
from revolver_noir.arguments import valid_name
from revolver_noir.options import Options, PlayerCommand
from revolver_shared.failure import Failure
from revolver_shared.levels import STRENGTHS

MenuItem = Literal[PlayerCommand, "settings", "language"]


async def welcome(front: FrontEnd, options: Options, preferences: Preferences) -> list[str]:
    """Runs the command, or the menu. Returns what there is to say on leaving."""
    farewell = [front.say.failure(preferences.problem)] if preferences.problem else []
    if front.say.rtl and not preferences.bidi and streams.is_terminal():
        await _choose_bidi(front, preferences)
    if options.command:
        return farewell + await dispatch.play(front, options, preferences)
    if not front.is_interactive:
        return [*farewell, front.say("menu.no_terminal")]
    note = "\n".join(farewell)
    while item := await _choose_item(front, note):
        try:
            chosen = await _fill_in(front, item, options, preferences)
            note = "\n".join(await dispatch.play(front, chosen, preferences)) if chosen else ""
        except Failure as failure:
            note = front.say.failure(failure)
    return []


async def _choose_item(front: FrontEnd, note: str) -> MenuItem | None:
    items: dict[str, MenuItem] = {"1": "learn", "2": "practice", "3": "host", "4": "join", "5": "watch"}
    if _has_unfinished_game():
        items = {"r": "resume", **items}
    if any(replays_folder().glob("*.json")):
        items["6"] = "replay"
    items |= {"s": "settings", "l": "language"}
    choices = [Choice(key, front.say(f"menu.{name}")) for key, name in {**items, "q": "quit"}.items()]
    return items.get(await front.pick("", choices, note) or "")


def _has_unfinished_game() -> bool:
    from revolver_client.files.saved_seats import saved_seats

    try:
        return any(not seat.is_gone for seat in saved_seats())
    except Failure:
        return True  # resuming will say what is wrong


async def _fill_in(
    front: FrontEnd, item: MenuItem, options: Options, preferences: Preferences
) -> Options | None:
    """Asks what the command line would have said. None if there is nothing more to do."""
    say = front.say
    match item:
        case "practice":
            level = await _choose_level(front)
            return replace(options, command=item, level=level) if level else None
        case "host":
            place = await pick_from(front, say("menu.where"), [say("menu.here"), say("menu.elsewhere")])
            server = await front.ask(say("ask.server"), preferences.server) if place == 1 else None
            return replace(options, command=item, server=server) if place == 0 or server else None
        case "replay":
            files = sorted(replays_folder().glob("*.json"), key=lambda file: -file.stat().st_mtime)
            place = await pick_from(front, say("menu.which_game"), [file.stem for file in files])
            return None if place is None else replace(options, command=item, file=files[place])
        case "language":
            await _switch_language(front, preferences)
        case "settings":
            await _change_settings(front, preferences)
        case _:
            return replace(options, command=item)
    return None


async def _choose_level(front: FrontEnd) -> int | None:
    from revolver_client.game.progress import suggestion

    say = front.say
    levels = [Choice(str(strength), say(f"level.about.{strength}")) for strength in STRENGTHS]
    key = await front.pick(say("menu.which_level"), levels, suggestion(say) or "")
    return int(key) if key else None


async def _switch_language(front: FrontEnd, preferences: Preferences) -> None:
    if not streams.can_show("پ"):
        raise Failure("no_persian")
    front.say = Words("en" if front.say.rtl else "fa")
    preferences.remember(lang=front.say.lang)
    if front.say.rtl and not preferences.bidi:
        await _choose_bidi(front, preferences)


async def _change_settings(front: FrontEnd, preferences: Preferences) -> None:
    say = front.say
    choices = [Choice("1", say("menu.name", name=preferences.name)), Choice("2", say("menu.bidi"))]
    if _has_unfinished_game():
        choices.append(Choice("3", say("menu.forget")))
    match await front.pick(say("menu.settings"), choices):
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


async def _forget_a_game(front: FrontEnd) -> None:
    from revolver_client.files import saved_seats

    say, seats = front.say, saved_seats.saved_seats()
    place = await pick_from(front, say("menu.which_game"), [seat.describe(say) for seat in seats])
    answers = [Choice("n", say("key.no")), Choice("y", say("key.yes"))]
    if place is not None and await front.pick(say("confirm.forget", code=seats[place].code), answers) == "y":
        saved_seats.forget(seats[place])


async def _choose_bidi(front: FrontEnd, preferences: Preferences) -> None:
    """No terminal can be asked how it treats Persian, so the player is, in English too."""
    persian, before = Words("fa"), front.bidi
    front.bidi = "logical"  # leaves the terminal's own handling on
    samples = [Choice(str(number), persian("bidi.sample"), mode) for number, mode in enumerate(MODES, 1)]
    key = await front.pick(f"{Words('en')('bidi.question')}\n{persian('bidi.question')}", samples)
    front.bidi = MODES[int(key) - 1] if key else before
    preferences.remember(bidi=front.bidi if key else None)
