"""The menu."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from revolver_client.files import saved_players, saved_seats, seat_life
from revolver_client.files.home import replays_folder
from revolver_client.files.preferences import Preferences
from revolver_client.files.problems import file_problems
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Choice, FrontEnd, confirm, pick_from
from revolver_client.language.bidi import MODES
from revolver_client.language.words import Words
from revolver_noir.commands import dispatch
from revolver_noir.menu.new_table import NewTable
from revolver_noir.process import streams
from revolver_noir.process.options import Options, PlayerCommand
from revolver_noir.seating.naming import ask_for_name
from revolver_noir.seating.passwords import Passwords
from revolver_noir.your_games.choosing import ALL_GAMES_KEY, pick_game_or
from revolver_noir.your_games.game_list import GameList
from revolver_noir.your_games.news import Herald
from revolver_shared.failure import Failure
from revolver_shared.names import name_key

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_noir.seating.context import Context

ServerItem = Literal["standings", "challenge", "profile"]
MenuItem = Literal[PlayerCommand, ServerItem, "lobby", "second_lesson", "settings", "language"]

_NEED_NO_NAME = ("watch", "resume", "replay", "standings")


async def welcome(front: FrontEnd, options: Options, preferences: Preferences) -> list[str]:
    """Runs the command, or the menu. Returns what there is to say on leaving."""
    if front.say.rtl and not preferences.bidi and streams.is_terminal() and not options.json:
        await _choose_bidi(front, preferences)
    is_a_stranger = not (preferences.has_name or preferences.problem)  # the name may be in an unreadable file
    if is_a_stranger and streams.is_terminal() and options.command not in _NEED_NO_NAME:
        name = await ask_for_name(front, front.say("ask.name"), preferences.name)
        preferences.remember(name=name or preferences.name)  # so the question comes only once
    if not (options.command or front.is_interactive):
        return [front.say("menu.no_terminal")]
    is_live = front.is_interactive and options.command != "standings"
    async with GameList(preferences, is_live) as games:
        visit = Visit(front, preferences, games, is_in_menu=not options.command)
        with Herald(front, games).listening() if is_live else nullcontext():
            if not options.command:
                return await visit.show_menu(options)
            if is_live:
                games.refresh()
            return await visit.run(options, dispatch.play)


class Visit:
    """One run of the program, through which the passwords and the list of games last."""

    def __init__(self, front: FrontEnd, preferences: Preferences, games: GameList, is_in_menu: bool) -> None:
        self._front, self._preferences, self._games = front, preferences, games
        self._passwords, self._is_in_menu = Passwords(), is_in_menu

    async def run(self, options: Options, command: Callable[["Context"], Awaitable[None]]) -> list[str]:
        """Returns what there is to say afterwards."""
        from revolver_noir.seating.context import Context
        from revolver_noir.seating.introduction import BackedOut

        context = Context(
            self._front, options, self._preferences, self._games, self._passwords, self._is_in_menu
        )
        try:
            await command(context)
        except BackedOut as backed_out:
            return list(backed_out.args)
        finally:
            self._games.being_entered = ""
        return context.farewell

    async def show_menu(self, options: Options) -> list[str]:
        front, table = self._front, NewTable(self._front, options)
        notes = [front.say.failure(problem) for problem in file_problems(self._preferences)]
        while item := await _choose_item(front, self._games, self._preferences, "\n".join(notes)):
            try:
                notes = await self._open(item, table)
            except Failure as failure:
                notes = [front.say.failure(failure)]
        return []

    async def _open(self, item: MenuItem | SavedSeat, table: NewTable) -> list[str]:
        match item:
            case "standings" | "challenge" | "profile":
                from revolver_noir.menu.on_a_server import open_item

                return await self.run(table.options, partial(open_item, item=item, table=table))
            case "settings":
                return await _change_settings(self._front, self._preferences)
        chosen = await _fill_in(self._front, item, table, self._preferences)
        return await self.run(chosen, dispatch.play) if chosen else []


async def _choose_item(
    front: FrontEnd, games: GameList, preferences: Preferences, note: str
) -> MenuItem | SavedSeat | None:
    """The first screen: the player's games, and under them the menu."""
    items: dict[str, MenuItem] = {"1": "learn", "2": "practice", "3": "host", "4": "join", "5": "watch"}
    is_known_somewhere = any(not player.is_own_server for player in saved_players.saved_players())
    if _has_unfinished_game() or any(not row.seat.token and row.state != "finished" for row in games.rows):
        items = {ALL_GAMES_KEY: "resume", **items}
    has_replays = any(replays_folder().glob("*.json"))
    if has_replays or ALL_GAMES_KEY in items or is_known_somewhere:  # a server may bring some
        items["6"] = "replay"
    items["7"] = "standings"
    if is_known_somewhere:
        items |= {"8": "challenge", "9": "profile"}
    if preferences.server:
        items["o"] = "lobby"
    items |= {"e": "second_lesson", "s": "settings", "l": "language"}
    choices = [
        Choice(key, front.say(f"menu.{name}", address=preferences.server))
        for key, name in {**items, "q": "quit"}.items()
    ]
    chosen = await pick_game_or(front, games, choices, note)
    if isinstance(chosen, SavedSeat):
        return chosen
    return "resume" if chosen == ALL_GAMES_KEY else items.get(chosen or "")


def _has_unfinished_game() -> bool:
    try:
        return bool(saved_seats.saved_seats())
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
        case "learn" | "join" | "watch" | "resume" | "replay":
            return replace(options, command=item)
    return None


async def _change_name(front: FrontEnd, preferences: Preferences) -> list[str]:
    """A new name is the same person's, who keeps their games, or that of someone else at this computer."""
    say, old = front.say, preferences.name
    name = await ask_for_name(front, say("ask.name"), old)
    if not name or name == old:
        return []
    players = saved_players.saved_players()
    own = [player for player in players if name_key(player.called) == name_key(old)]
    is_housemate = any(name_key(each.called) == name_key(name) for each in players if each not in own)
    answers = [Choice("1", say("menu.renamed", name=old)), Choice("2", say("menu.housemate"))]
    key = await front.pick(say("menu.whose_name", name=name), answers) if own and not is_housemate else "2"
    if key:
        preferences.remember(name=name)
    if key != "1":
        return []
    from revolver_noir.friends.profile import rename_everywhere

    return await rename_everywhere(say, own, name)


async def _switch_language(front: FrontEnd, preferences: Preferences) -> None:
    if not streams.can_show("پ"):
        raise Failure("no_persian")
    front.say = Words("en" if front.say.rtl else "fa")
    preferences.remember(lang=front.say.lang)
    if front.say.rtl and not preferences.bidi:
        await _choose_bidi(front, preferences)


async def _change_settings(front: FrontEnd, preferences: Preferences) -> list[str]:
    say = front.say
    choices = [Choice("1", say("menu.name", name=preferences.name)), Choice("2", say("menu.bidi"))]
    if _has_unfinished_game():
        choices.append(Choice("3", say("menu.forget")))
    match await front.pick(say("menu.settings"), choices):
        case "1":
            return await _change_name(front, preferences)
        case "2":
            await _choose_bidi(front, preferences)
        case "3":
            await _forget_a_game(front)
    return []


async def _forget_a_game(front: FrontEnd) -> None:
    say, seats = front.say, saved_seats.saved_seats()
    place = await pick_from(front, say("menu.which_game"), [seat.describe(say) for seat in seats])
    if place is not None and await confirm(front, say("confirm.forget", code=seats[place].code)):
        seat_life.forgotten(seats[place])


async def _choose_bidi(front: FrontEnd, preferences: Preferences) -> None:
    """No terminal can be asked how it treats Persian, so the player is, in English too."""
    persian, before = Words("fa"), front.bidi
    front.bidi = "logical"  # leaves the terminal's own handling on
    samples = [Choice(str(number), persian("bidi.sample"), mode) for number, mode in enumerate(MODES, 1)]
    key = await front.pick(f"{Words('en')('bidi.question')}\n{persian('bidi.question')}", samples)
    front.bidi = MODES[int(key) - 1] if key else before
    preferences.remember(bidi=front.bidi if key else None)
