"""The player's games as a list to choose from. It is shown at once, and kept current."""

from collections.abc import Sequence

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Choice, FrontEnd, Keys, Listing
from revolver_noir.your_games.game_list import GameList
from revolver_noir.your_games.game_row import GameRow
from revolver_noir.your_games.news import take_link_notices
from revolver_shared.failure import Failure

MENU_KEYS = "abcdfgikm"  # none begins an item of the menu, which the line mode takes by its first letters
ALL_GAMES_KEY = "r"
GLANCE_SECONDS = 0.5  # for the servers to tell of other games, before a lone one is resumed


async def pick_game_or(
    front: FrontEnd, games: GameList, menu: Sequence[Choice], note: str
) -> SavedSeat | str | None:
    """The first screen. It has room for as many games as there are keys."""
    games.refresh()
    return await _pick(front, games, Keys(MENU_KEYS), menu=menu, note=note)


async def choose_game(front: FrontEnd, games: GameList, code: str | None = None) -> SavedSeat | None:
    """For `resume`. A lone game is not asked about, and a finished one counts only if there is news of it."""
    seats = [seat for seat in saved_seats.seats_to_list() if code in (None, seat.code)]
    unfinished = [seat for seat in seats if not (seat.is_finished or seat.is_gone)]
    if unfinished and not front.is_interactive:
        return unfinished[0]
    games.refresh()
    with games.attended("choosing"):
        await games.settled(GLANCE_SECONDS if unfinished else None)
    if not (rows := _with_news(games, code)):
        raise next(saved_seats.problems(), Failure("nothing_to_resume"))
    playable = [row for row in rows if not (row.seat.is_finished and row.code == row.seat.code)] or rows
    if not front.is_interactive:  # a script accepts a challenge only by its code
        playable = [row for row in playable if code or row.state != "invited"][:1]
    if not playable:
        raise Failure("nothing_to_resume")
    if len(playable) == 1:
        return playable[0].seat
    chosen = await _pick(front, games, Keys(), code)
    return chosen if isinstance(chosen, SavedSeat) else None


def _with_news(games: GameList, code: str | None) -> list[GameRow]:
    return [row for row in games.rows if (row.code == code if code else row.state != "finished")]


def _name_of(row: GameRow) -> str:
    """What its key is tied to. A token stays the same when the server first says which seat it opens."""
    return row.seat.token or str(row.identity)


async def _pick(
    front: FrontEnd,
    games: GameList,
    keys: Keys,
    code: str | None = None,
    menu: Sequence[Choice] = (),
    note: str = "",
) -> SavedSeat | str | None:
    say, listing, notes = front.say, Listing(), [note]
    shown: dict[str, SavedSeat] = {}

    def update() -> None:
        rows = games.rows if menu else _with_news(games, code)
        fitting = {keys.of(_name_of(row)): row for row in (rows[: len(MENU_KEYS)] if menu else rows)}
        shown.update({key: row.seat for key, row in fitting.items()})
        choices = [row.choice(say, key) for key, row in fitting.items()]
        if others := sum(row.state != "finished" for row in rows[len(fitting) :]):
            has_key = any(item.key == ALL_GAMES_KEY for item in menu)  # the games may have come after it
            choices.append(Choice("" if has_key else ALL_GAMES_KEY, say("menu.other_games", count=others)))
        title = Choice(label=say("games.title" if menu else "menu.which_game"))
        notes.extend(take_link_notices(say, games))
        everything = [title, *choices, *([Choice(), *menu] if menu else ())] if choices else menu
        listing.change(everything, "\n".join(filter(None, notes)))

    update()
    with games.followed(update), games.attended("on_the_list"):
        key = await front.follow(listing)
    return shown.get(key or "", key)
