"""The menu."""

from dataclasses import replace
from typing import Literal

from revolver_client.files import saved_seats
from revolver_client.files.home import replays_folder
from revolver_client.files.preferences import Preferences
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Choice, FrontEnd, pick_from
from revolver_client.language.bidi import MODES
from revolver_client.language.words import Words
from revolver_noir import dispatch, streams
from revolver_noir.arguments import valid_name
from revolver_noir.new_table import NewTable
from revolver_noir.options import Options, PlayerCommand
from revolver_noir.passwords import Passwords
from revolver_noir.your_games import pick_game_or
from revolver_shared.failure import Failure

MenuItem = Literal[PlayerCommand, "lobby", "second_lesson", "settings", "language"]

_NEED_NO_NAME = ("watch", "resume", "replay")


async def welcome(front: FrontEnd, options: Options, preferences: Preferences) -> list[str]:
    """Runs the command, or the menu. Returns what there is to say on leaving."""
    farewell = [front.say.failure(preferences.problem)] if preferences.problem else []
    if front.say.rtl and not preferences.bidi and streams.is_terminal():
        await _choose_bidi(front, preferences)
    is_a_stranger = not (preferences.has_name or preferences.problem)  # the name may be in an unreadable file
    if is_a_stranger and streams.is_terminal() and options.command not in _NEED_NO_NAME:
        await _meet(front, preferences)
    passwords = Passwords()
    if options.command:
        return farewell + await dispatch.play(front, options, preferences, passwords)
    if not front.is_interactive:
        return [*farewell, front.say("menu.no_terminal")]
    note, table = "\n".join(farewell), NewTable(front, options)
    while item := await _choose_item(front, preferences, note):
        try:
            chosen = await _fill_in(front, item, table, preferences)
            note = "\n".join(await dispatch.play(front, chosen, preferences, passwords)) if chosen else ""
        except Failure as failure:
            note = front.say.failure(failure)
    return []


async def _choose_item(front: FrontEnd, preferences: Preferences, note: str) -> MenuItem | SavedSeat | None:
    """The first screen: the player's games, and under them the menu."""
    items: dict[str, MenuItem] = {"1": "learn", "2": "practice", "3": "host", "4": "join", "5": "watch"}
    if _has_unfinished_game():
        items = {"r": "resume", **items}
    if "r" in items or any(replays_folder().glob("*.json")):  # an unfinished game may turn out to be over
        items["6"] = "replay"
    if preferences.server:
        items["o"] = "lobby"
    items |= {"e": "second_lesson", "s": "settings", "l": "language"}
    choices = [
        Choice(key, front.say(f"menu.{name}", address=preferences.server))
        for key, name in {**items, "q": "quit"}.items()
    ]
    chosen = await pick_game_or(front, choices, note)
    return chosen if isinstance(chosen, SavedSeat) else items.get(chosen or "")


def _has_unfinished_game() -> bool:
    try:
        return any(not seat.is_gone for seat in saved_seats.saved_seats())
    except Failure:
        return True  # resuming will say what is wrong


async def _fill_in(
    front: FrontEnd, item: MenuItem | SavedSeat, table: NewTable, preferences: Preferences
) -> Options | None:
    """Asks what the command line would have said. None if there is nothing more to do."""
    options = table.options
    match item:
        case "practice":
            return await table.for_practice()
        case "host":
            return await table.for_hosting(preferences.server)
        case "second_lesson":
            return replace(options, command="learn", lesson=2)
        case "lobby":
            return replace(options, command="join", address=preferences.server)
        case SavedSeat():
            return replace(options, command="resume", seat=item)
        case "language":
            await _switch_language(front, preferences)
        case "settings":
            await _change_settings(front, preferences)
        case _:
            return replace(options, command=item)
    return None


async def _meet(front: FrontEnd, preferences: Preferences) -> None:
    """Declining keeps the name that was offered, so the question comes only once."""
    question = front.say("ask.name")
    while True:
        try:
            return await _change_name(front, preferences, question)
        except Failure as failure:
            question = f"{front.say.failure(failure)} {front.say('ask.name')}"


async def _change_name(front: FrontEnd, preferences: Preferences, question: str) -> None:
    typed = await front.ask(question, preferences.name)
    try:
        name = valid_name(typed) if typed else preferences.name
    except ValueError:
        raise Failure("bad_name") from None
    preferences.remember(name=name)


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
            await _change_name(front, preferences, say("ask.name"))
        case "2":
            await _choose_bidi(front, preferences)
        case "3":
            await _forget_a_game(front)


async def _forget_a_game(front: FrontEnd) -> None:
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
